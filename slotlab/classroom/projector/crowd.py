"""The whole room's regret as a few curves."""

from collections.abc import Callable, Mapping
from statistics import median_high
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from slotlab.model.game import HumanGame
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.model.track import Track

_POINTS = 50
_QUORUM = 0.25  # a curve goes only as far as this share of the players have; the fastest few are not the room


class Curves(TypedDict):
    """The lines and the band of the room's plot."""

    rounds: list[int]
    means: list[list[float]]  # the students', then each auto-player's
    band: list[list[float]]  # the students' lower and upper quartiles


def furthest_half(games: Mapping[int, HumanGame]) -> tuple[dict[int, HumanGame], int]:
    """The most pulls that half of these students made, and everyone who made them."""
    rounds = median_high([game.rounds for game in games.values()] or [0])
    return {student: game for student, game in games.items() if game.rounds >= rounds}, rounds


def revealed_curves(scenario: Scenario, games: Mapping[int, HumanGame]) -> Curves:
    """Luck removed. Every point is over the same students, so that no curve can fall as the slow drop out."""
    group, rounds = furthest_half(games)
    return Crowd(max(rounds, 1), len(scenario.players), Track.pseudo_regret).curves(group)


class Crowd:
    """The running means of a room's games.

    Like with like: a point at pull t is over the students who have made t pulls, and over their own opponents.
    """

    def __init__(self, pulls: int, opponents: int, measure: Callable[[Track, ArrayLike], Floats]) -> None:
        self._pulls, self._measure = pulls, measure
        self._rounds = np.unique(np.linspace(0, pulls, _POINTS + 1).round().astype(int))
        self._points_within = np.searchsorted(self._rounds, np.arange(pulls + 1), "right").tolist()
        # Seats × points × students. Infinity marks a point not yet reached, and sorts last.
        self._marks = np.empty((1 + opponents, len(self._rounds), 0))
        self._noted: dict[int, tuple[int, int]] = {}  # each student's column, and how many points are in it

    def curves(self, games: Mapping[int, HumanGame]) -> Curves:
        """Only what is new since the last call is read from the games."""
        if not self._noted.keys() <= games.keys():  # someone was removed
            self._noted, self._marks = {}, self._marks[:, :, :0]
        if (short := len(games) - self._marks.shape[2]) > 0:
            self._marks = np.pad(self._marks, ((0, 0), (0, 0), (0, short + 64)), constant_values=np.inf)
        for student, game in games.items():
            self._note(student, game)
        counts = np.isfinite(self._marks[0]).sum(axis=1)
        counts = counts[counts >= max(1, _QUORUM * len(games))]
        marks = self._marks[:, : len(counts)]
        means, ordered = marks.sum(axis=2, where=np.isfinite(marks)) / counts, np.sort(marks[0], axis=1)

        def quantile(level: float) -> Floats:
            points, at = np.arange(len(counts)), (counts - 1) * level
            below, above = (ordered[points, side(at).astype(int)].astype(float) for side in (np.floor, np.ceil))
            return np.asarray(below + (above - below) * (at % 1))

        band = [quantile(level).tolist() for level in (0.25, 0.75)]
        return Curves(rounds=self._rounds[: len(counts)].tolist(), means=means.tolist(), band=band)

    def _note(self, student: int, game: HumanGame) -> None:
        column, noted = self._noted.get(student, (len(self._noted), 0))
        if (reached := self._points_within[min(game.rounds, self._pulls)]) > noted:
            rounds = self._rounds[noted:reached]
            self._marks[:, noted:reached, column] = [self._measure(seat.track, rounds) for seat in game.seats]
            self._noted[student] = (column, reached)
