"""A day at the booth: the leaderboard, the tally against UCB, and the crowd's regret."""

from collections.abc import Iterable
from datetime import date

import numpy as np

from slotlab.model.booth.visit import Result
from slotlab.model.regret import Floats
from slotlab.model.standings import is_ahead


class Day:
    def __init__(self, when: date, pulls: int, results: Iterable[Result] = ()) -> None:
        self.when = when
        self.games = self.wins = self.ties = self.losses = 0
        self.best: dict[str, float] = {}  # each visitor's best score, in the order that they were set
        self._regrets = np.zeros((2, pulls + 1))
        for result in results:
            self.add(result)

    @property
    def visitors(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def mean_regrets(self) -> Floats:
        """The visitors' row, then UCB's."""
        return self._regrets / max(self.visitors, 1)

    def add(self, result: Result) -> None:
        self.games += 1
        if result.score >= self.best.get(result.name, 0):
            self.best.pop(result.name, None)
            self.best[result.name] = result.score
        if result.rung == 0:  # later games are played only by winners, and would flatter the crowd
            won, lost = is_ahead(result.coins, result.ucb_coins), is_ahead(result.ucb_coins, result.coins)
            self.wins += won
            self.losses += lost
            self.ties += not (won or lost)
            self._regrets += result.regrets

    def ranking(self) -> list[tuple[str, int]]:
        """Names and whole scores, best first. The newer of two equals leads, so that the top stays in reach."""
        newest_first = [(name, round(score)) for name, score in reversed(self.best.items())]
        return sorted(newest_first, key=lambda entry: -entry[1])

    def place_of(self, name: str) -> int:
        return 1 + [other for other, _ in self.ranking()].index(name)
