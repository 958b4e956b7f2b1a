"""A heat, which the screen calls a round: one game for every student, all on the same machines."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto

from slotlab.classroom.rules.outlook import Outlook
from slotlab.model import luck
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.model.score import score


class Phase(StrEnum):
    """How far a heat has got. The values are stored and sent to phones, and never shown."""

    LOBBY = auto()
    PLAYING = auto()
    PAUSED = auto()
    ENDED = auto()
    REVEALED = auto()


class Heat:
    """One round of a class: its machines, its phase, and each student's game."""

    def __init__(
        self,
        number: int,
        scenario: Scenario,
        phase: Phase,
        values: Sequence[Sequence[float]] | None = None,
        secret_turns: bool = True,
    ) -> None:
        """The scenario has a seed. A saved heat gives the `values` that it drew."""
        assert scenario.seed is not None
        self.number, self.scenario, self.phase, self.secret_turns = number, scenario, phase, secret_turns
        self.deal = scenario.deal(scenario.seed, values)
        self.length = int(scenario.world.length(scenario.seed, scenario.pulls))  # a secret, if the game may stop
        self.games: dict[int, HumanGame] = {}  # by student
        self.set_aside: dict[int, HumanGame] = {}  # those of removed students, who may be restored
        self.outlook: Outlook | None = None  # never before the reveal

    def game_of(self, student: int) -> HumanGame:
        if student not in self.games:
            self.games[student] = self.deal_game(student)
        return self.games[student]

    def deal_game(self, student: int) -> HumanGame:
        """With the student's own luck, which their opponents share, and their own shuffles."""
        deal = self.deal.with_luck(luck.run_seed(self.deal.seed, student))
        return HumanGame(self.scenario, deal, secret_turns=self.secret_turns)

    @property
    def begun(self) -> dict[int, HumanGame]:
        return {student: game for student, game in self.games.items() if game.rounds}

    def scores(self) -> dict[int, int]:
        """Of each student who pulled."""
        return scores_of(self.games)


def scores_of(games: Mapping[int, HumanGame]) -> dict[int, int]:
    return {student: round(score(game, game.human)) for student, game in games.items() if game.rounds}


class Ranking:
    """The students in order of their scores."""

    def __init__(self, scores: Mapping[int, int]) -> None:
        self.scores = dict(sorted(scores.items(), key=lambda item: -item[1]))  # best first
        self._rising = sorted(scores.values())

    def place(self, student: int) -> int:
        """Equal scores share a place."""
        return 1 + len(self._rising) - bisect_right(self._rising, self.scores[student])

    def is_shared(self, student: int) -> bool:
        mine = self.scores[student]
        return bisect_right(self._rising, mine) - bisect_left(self._rising, mine) > 1
