"""A heat, which the screen calls a round: one game for every student, all on the same machines."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import cached_property

from slotlab.model import luck, regret
from slotlab.model.deal import Deal
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario


class Phase(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()
    REVEALED = auto()


class Heat:
    def __init__(
        self, number: int, scenario: Scenario, phase: Phase, values: Sequence[Sequence[float]] | None = None
    ) -> None:
        """The scenario has a seed. A saved heat gives the `values` that it drew."""
        assert scenario.seed is not None
        self.number, self.scenario, self.phase = number, scenario, phase
        self.deal = Deal(scenario.machines, scenario.seed, values)
        self.games: dict[int, HumanGame] = {}  # by student

    def game_of(self, student: int) -> HumanGame:
        if student not in self.games:
            self.games[student] = self.deal_game(student)
        return self.games[student]

    def deal_game(self, student: int) -> HumanGame:
        """With the student's own luck, which their opponents share, and their own shuffle."""
        seed = luck.run_seed(self.deal.seed, student)
        return HumanGame(self.scenario, Deal(self.scenario.machines, seed, self.deal.values))

    def drop(self, student: int) -> None:
        self.games.pop(student, None)
        vars(self).pop("ranking", None)

    @property
    def begun(self) -> dict[int, HumanGame]:
        return {student: game for student, game in self.games.items() if game.rounds}

    @cached_property
    def ranking(self) -> "Ranking":
        """Ask only once the pulling is over."""
        return Ranking({student: _score(game) for student, game in self.begun.items()})


class Ranking:
    def __init__(self, scores: dict[int, float]) -> None:
        self.scores = dict(sorted(scores.items(), key=lambda item: -item[1]))  # best first
        self._rising = sorted(scores.values())

    def place(self, student: int) -> int:
        """Equal scores share a place."""
        return 1 + len(self._rising) - bisect_right(self._rising, self.scores[student])


def _score(game: HumanGame) -> float:
    """Skill, with any pulls not made counted as random ones, so that stopping early gains nothing."""
    gaps = game.deal.gaps
    cost = float(game.human.pseudo_regret(game.rounds)) + game.pulls_left * float(gaps.mean())
    return round(regret.skill(cost, gaps, game.scenario.pulls), 9)  # the same pulls in another order must tie
