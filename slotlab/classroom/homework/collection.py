"""Checked hand-ins as a class, whose round n is every student's n-th game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from slotlab.classroom.exports import Played, workbook
from slotlab.classroom.homework.hand_in import HandedGame
from slotlab.classroom.past import room_after
from slotlab.classroom.rules.heat import Heat, Phase
from slotlab.classroom.rules.room import Room, Student
from slotlab.model.scenario import Scenario
from slotlab.store.tables import Table, from_columns


class Author(NamedTuple):
    """A student whose hand-in counts."""

    seat: int  # from 1
    name: str
    alias: str  # for the projector
    file: str
    games: list[HandedGame]


class LeftOut(NamedTuple):
    """A file that does not count, and why."""

    file: str
    reason: str


@dataclass(frozen=True)
class Homework:
    """A folder of hand-ins. A marked game is in its workbook, but never in its reveal."""

    scenario: Scenario
    authors: list[Author]
    left_out: list[LeftOut]

    @property
    def rounds(self) -> list[int]:
        """Those in which some game is unmarked."""
        return sorted({n for author in self.authors for n, game in enumerate(author.games, start=1) if not game.marks})

    def room(self, number: int, carry_on: Callable[[], object]) -> Room:
        students = [Student(author.seat, "", author.alias, author.name) for author in self.authors]
        alone = replace(self.scenario, players=())  # of earlier rounds, the reveal needs only the students' own pulls
        heats = (self._heat(n, self.scenario if n == number else alone, carry_on) for n in range(1, number + 1))
        return room_after(heats, students, typed_names=True)

    def table(self) -> Table:
        pulls = sum(len(game.machines) for author in self.authors for game in author.games)
        table = workbook(self._played, ("marks", "seed", "file"), pulls * (1 + len(self.scenario.players)))
        if not self.left_out:
            return table
        files, reasons = zip(*self.left_out, strict=True)
        return table._replace(front=[*table.front, from_columns("Left out", [("file", files), ("reason", reasons)])])

    def _heat(self, number: int, scenario: Scenario, carry_on: Callable[[], object]) -> Heat:
        heat = Heat(number, replace(scenario, seed=0), Phase.REVEALED)  # each game brings its own deal
        for author in self.authors:
            carry_on()
            if len(author.games) >= number and not (game := author.games[number - 1]).marks:
                heat.games[author.seat] = game.played_again(scenario)
        heat.length = max((game.length for game in heat.games.values()), default=heat.length)
        return heat

    def _played(self) -> Iterator[Played]:
        for author in self.authors:
            for number, game in enumerate(author.games, start=1):
                more = (", ".join(game.marks), str(game.seed), author.file)  # a spreadsheet would round a long seed
                yield Played(number, author.seat, author.name, game.played_again(self.scenario), more)
