"""Final regret as one dial turns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from slotlab.lab.best_coins import best_coins
from slotlab.lab.dials import SWEEP_POINTS, Dial
from slotlab.lab.results import Results
from slotlab.lab.simulation import SKETCH_SCORES, OnProgress, Progress, run_scenario, sketch
from slotlab.model.players.player import Player, player_of
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario


@dataclass(frozen=True)
class Sweep:
    """Each player's mean final regret at each value of a dial."""

    scenario: Scenario
    dial: Dial
    runs: int  # the fewest behind any point
    values: Floats
    regret: Floats  # players × values; NaN where a player does not suit
    stderr: Floats

    def as_reward(self) -> tuple[Floats, Floats]:
        """The average reward of a pull, in place of regret, and the standard error that the regret gives it."""
        games = [self.dial.turn(self.scenario, value) for value in self.values.tolist()]
        pulls = np.array([game.pulls for game in games])
        dealt = games[:1] if self.dial.player is not None else games
        best = [best_coins(game, game.seed or 0, max(1, self.runs), np.array([game.pulls]))[0][0] for game in dealt]
        return (best - self.regret) / pulls, self.stderr / pulls


def run_sweep(scenario: Scenario, dial: Dial, runs: int, report: OnProgress = lambda _: None) -> Sweep:
    """Give the scenario a seed, so that every point meets the same luck and the curve comes out smooth."""

    def simulate(turned: Scenario, done: float, share: float) -> Results:
        def relay(progress: Progress) -> None:
            report(progress._replace(share=done + share * progress.share, so_far=None))

        return run_scenario(turned, runs, report=relay)

    return _sweep(scenario, dial, simulate)


def sketch_sweep(scenario: Scenario, dial: Dial) -> Sweep:
    """From a game or two at each point that the interpreter can afford."""
    return _sweep(scenario, dial, lambda turned, done, share: sketch(turned, 8, SKETCH_SCORES // 8))


def _sweep(scenario: Scenario, dial: Dial, simulate: Callable[[Scenario, float, float], Results]) -> Sweep:
    if dial.key == "pulls":
        scenario = replace(scenario, players=tuple(map(_retuned, scenario.players)))
    usable = [value for value in dial.values if value > 0 or not dial.log]
    values = np.array(usable)[np.unique(np.linspace(0, len(usable) - 1, SWEEP_POINTS).round().astype(int))]
    work = values / values.sum() if dial.key == "pulls" else np.full(len(values), 1 / len(values))
    (regret, stderr), runs = np.full((2, len(scenario.players), len(values)), np.nan), []
    for point, value in enumerate(values):
        turned = dial.turn(scenario, float(value))
        # Another player's parameter changes nothing for the rest, who are played once.
        who = [dial.player] if point and dial.player is not None else range(len(turned.players))
        for index in (index for index in who if not turned.players[index].refusal(turned.briefing)):
            share = work[point] / len(who)
            results = simulate(
                replace(turned, players=(turned.players[index],)), work[:point].sum() + share * who.index(index), share
            )
            if results.rounds[-1] == turned.pulls:
                columns = slice(None) if dial.player not in (None, index) else slice(point, point + 1)
                regret[index, columns], stderr[index, columns] = results.players[0].regret, results.players[0].stderr
                runs.append(results.runs)
    return Sweep(scenario, dial, min(runs, default=0), values, regret, stderr)


def _retuned(player: Player) -> Player:
    """With any setting that follows the length of the game left to do so."""
    kept = {parameter: value for parameter, value in player.chosen.items() if not parameter.tuned}
    return player if kept == player.chosen else player_of(player.algorithm, kept)
