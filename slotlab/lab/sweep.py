"""Final regret as one dial turns."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from slotlab.lab.dials import Dial
from slotlab.lab.simulation import Progress, run_scenario
from slotlab.model.players.capped import CAP
from slotlab.model.players.player import Player, player_of
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

_POINTS = 20


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    dial: Dial
    runs: int
    values: Floats
    regret: Floats  # players × values; NaN where a player does not suit
    stderr: Floats


def run_sweep(scenario: Scenario, dial: Dial, runs: int, report: Callable[[Progress], None] = lambda _: None) -> Sweep:
    """Give the scenario a seed, so that every point meets the same luck and the curve comes out smooth."""
    if dial.key == "pulls":
        scenario = replace(scenario, players=tuple(map(_retuned, scenario.players)))
    usable = [value for value in dial.values if value > 0 or not dial.log]
    values = np.array(usable)[np.unique(np.linspace(0, len(usable) - 1, _POINTS).round().astype(int))]
    work = values / values.sum() if dial.key == "pulls" else np.full(len(values), 1 / len(values))
    regret, stderr = np.full((2, len(scenario.players), len(values)), np.nan)
    for point, value in enumerate(values):
        turned = dial.turn(scenario, float(value))
        # Another player's parameter changes nothing for the rest, who are played once.
        who = [dial.player] if point and dial.player is not None else range(len(turned.players))
        suited = turned.playable()[0].players
        who = [index for index in who if turned.players[index] in suited]
        if not who:
            continue

        def relay(progress: Progress, point: int = point) -> None:
            report(Progress(progress.stage, work[:point].sum() + work[point] * progress.share))

        results = run_scenario(replace(turned, players=tuple(turned.players[i] for i in who)), runs, report=relay)
        for index, result in zip(who, results.players, strict=True):
            columns = slice(None) if dial.player not in (None, index) else slice(point, point + 1)
            regret[index, columns], stderr[index, columns] = result.regret, result.stderr
    return Sweep(scenario, dial, runs, values, regret, stderr)


def _retuned(player: Player) -> Player:
    """Capped with its M left to suit each length of game."""
    return player_of(player.algorithm) if CAP in player.chosen else player
