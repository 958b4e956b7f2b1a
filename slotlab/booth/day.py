"""A day at the booth: the leaderboard, the tally against UCB, and the crowd's regret."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from slotlab.booth.visit import Result
from slotlab.display.standings import is_ahead
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario


class Day:
    """The running totals of one day's finished games."""

    def __init__(self, when: date, scenario: Scenario, results: Iterable[Result] = ()) -> None:
        self.when, self.scenario = when, scenario
        self.games = self.wins = self.ties = self.losses = 0
        self.totals: dict[str, float] = {}  # of each visitor's scores, the latest visitor last
        self._regrets = np.zeros((2, 1 if scenario.world.stop_chance else scenario.pulls + 1))
        for result in results:
            self.add(result)

    @property
    def visitors(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def mean_regrets(self) -> Floats:
        """The visitors' row, then UCB's. A game that has ended keeps its last regret."""
        return self._regrets / max(self.visitors, 1)

    def add(self, result: Result) -> None:
        self.games += 1
        self.totals[result.name] = self.totals.pop(result.name, 0) + round(result.score)
        if result.rung == 0:  # later games are played only by winners, and would flatter the crowd
            won, lost = is_ahead(result.coins, result.ucb_coins), is_ahead(result.ucb_coins, result.coins)
            self.wins += won
            self.losses += lost
            self.ties += not (won or lost)
            width = max(self._regrets.shape[1], result.regrets.shape[1])
            self._regrets = _held(self._regrets, width) + _held(result.regrets, width)

    def ranking(self) -> list[tuple[str, int]]:
        """Names and total scores, best first. The newer of two equals leads, so that the top stays in reach."""
        newest_first = [(name, round(score)) for name, score in reversed(self.totals.items())]
        return sorted(newest_first, key=lambda entry: -entry[1])

    def place_of(self, name: str) -> int:
        return 1 + [other for other, _ in self.ranking()].index(name)


def _held(regrets: Floats, width: int) -> Floats:
    return np.pad(regrets, ((0, 0), (0, width - regrets.shape[1])), "edge")
