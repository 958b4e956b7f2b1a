"""Rounds that are over, brought back for the projector."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import wait
from contextlib import closing
from typing import Protocol

from slotlab.classroom.projector.report import ClassReport, Reporter
from slotlab.classroom.rules.heat import Heat, Phase
from slotlab.classroom.rules.room import Admission, Room, Student
from slotlab.classroom.server.outlook_process import OutlookProcess
from slotlab.classroom.server.saving import heat_from, saved_games, students_of
from slotlab.store.classes import load_class
from slotlab.store.library import Library


class Past(Protocol):
    """A saved class, or a folder of homework."""

    @property
    def rounds(self) -> list[int]: ...

    def room(self, number: int, carry_on: Callable[[], object]) -> Room:
        """As it stood after that round. Any thread may ask, and `carry_on` may raise to cancel."""


class PastClass:
    """A class in the library, whose room may still be open."""

    def __init__(self, library: Library, class_id: int) -> None:
        self._library, self._saved = library, load_class(library, class_id)
        self.rounds = [row.number for row in self._saved.heats if row.phase != Phase.LOBBY] or [1]

    def room(self, number: int, carry_on: Callable[[], object]) -> Room:
        def heats(library: Library) -> Iterator[Heat]:
            for row in self._saved.heats[:number]:
                carry_on()
                heat = heat_from(row, library.registry)
                heat.games.update(saved_games(library, self._saved, heat))
                yield heat

        with closing(self._library.another()) as own:
            return room_after(heats(own), students_of(self._saved), Admission(*self._saved.room).typed_names)


def room_after(heats: Iterable[Heat], students: list[Student], typed_names: bool) -> Room:
    """A room to look at, which nobody can join."""
    heats = iter(heats)
    room = Room(Admission("", typed_names), students, next(heats))
    for heat in heats:
        room.follow_with(heat)
    return room


def reports_of(past: Past, number: int, carry_on: Callable[[], object]) -> Iterator[ClassReport]:
    """One round's report, and then the same with its long game, for which the other pages need not wait."""
    room = past.room(number, carry_on)
    reporter = Reporter(room)
    yield reporter.report()
    if room.heat.phase == Phase.REVEALED and room.heat.begun:
        with closing(OutlookProcess()) as process:
            answer = process.ask(room.heat)
            while not wait([answer], 0.05).done:
                carry_on()
            room.heat.outlook = answer.result()
        yield reporter.report()
