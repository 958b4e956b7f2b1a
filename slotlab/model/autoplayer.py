"""Turns a player's scores into a pull."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from slotlab.model import luck
from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Stats, Turn, make_turn, stats_from, tie_break
from slotlab.model.players.player import Player
from slotlab.model.tally import Tally
from slotlab.plugins.blame import checked_score


class Reason(Enum):
    WARM_UP = auto()  # it has not had its first pulls yet
    SCORE = auto()
    COMMITTED = auto()


class Choice(NamedTuple):
    machine: int
    reason: Reason
    scores: Sequence[float] = ()  # one for each machine, when the reason is SCORE


class AutoPlayer:
    def __init__(
        self,
        player: Player,
        briefing: Briefing,
        seed: int,
        true_means: Sequence[float],
        turns: Sequence[int] = (),
        joined: int = 0,
    ) -> None:
        """It tries the machines in the order `turns`. `joined` is how many rounds someone else played first."""
        self.player = player
        self.plan = player.plan(briefing)
        self._true_means = true_means if player.algorithm.peeks else None
        self._dice_key = luck.stream(seed, luck.DICE)
        self._turns = turns or range(briefing.machines)
        self._numbers = [self._turns.index(machine) for machine in range(briefing.machines)]
        self._joined = joined

    def choose(self, seen: Tally) -> Choice:
        """The next pull. It depends on the tally alone, so any round can be asked about again."""
        _, warm_up, arguments = self.plan
        if min(seen.pulls) < warm_up:
            return Choice(min(self._turns, key=seen.pulls.__getitem__), Reason.WARM_UP)
        algorithm, last = self.player.algorithm, seen.last
        if algorithm.commits and last is not None and seen.rounds > self._joined and seen.pulls[last] > warm_up:
            return Choice(last, Reason.COMMITTED)

        turn = self.turn(seen.rounds + 1)
        if source := algorithm.source:
            scores = [checked_score(algorithm.score, source, (stats, turn, *arguments)) for stats in self.stats(seen)]
        else:
            scores = [algorithm.score(stats, turn, *arguments) for stats in self.stats(seen)]
        top = max(scores)
        leaders = [index for index, score in enumerate(scores) if score == top]
        chosen = leaders[tie_break(turn.dice, len(leaders))] if len(leaders) > 1 else leaders[0]
        return Choice(chosen, Reason.SCORE, scores)

    def turn(self, t: int) -> Turn:
        return make_turn(self.plan.briefing, t, luck.draw(self._dice_key, t))

    def stats(self, seen: Tally) -> list[Stats]:
        sigma = self.plan.briefing.sigma
        stats = [
            stats_from(*row, sigma) for row in zip(self._numbers, seen.pulls, seen.totals, seen.squares, strict=True)
        ]
        if self._true_means is None:
            return stats
        return [machine._replace(mean=mean) for machine, mean in zip(stats, self._true_means, strict=True)]
