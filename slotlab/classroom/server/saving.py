"""Keeps a room in the library, and brings one back from it."""

import json
from collections.abc import Iterator

from slotlab.classroom.rules.heat import Heat, Phase
from slotlab.classroom.rules.room import Admission, Room, Student
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.reading.scenario_file import pack_scenario, unpack_scenario
from slotlab.store import classes
from slotlab.store.classes import Changes, HeatRow, Receipt, SavedClass
from slotlab.store.database import LibraryError
from slotlab.store.library import CLASS, Entry, Library
from slotlab.store.packing import pack_pulls, unpack_pulls
from slotlab.text.messages import tr


class RoomSaver:
    """Writes a room's changes to the library, and reopens a room from it."""

    def __init__(self, library: Library, room: Room, receipt: Receipt | None = None) -> None:
        self.library, self.room, self.receipt = library, room, receipt
        self._saved_admission = room.admission if receipt else None

    @classmethod
    def reopen(cls, library: Library, class_id: int) -> "RoomSaver":
        saved = classes.load_class(library, class_id)
        first, *later = (heat_from(row, library.registry) for row in saved.heats)
        room = Room(Admission(*saved.room), students_of(saved), first)
        _load_games(library, saved, room)
        while later:
            room.follow_with(later.pop(0))
            _load_games(library, saved, room)
        return cls(library, room, saved.receipt)

    def save(self) -> None:
        """Everything new, in one commit. If that fails, it is all still there for the next try."""
        room = self.room
        if not (room.new_pulls or room.new_students or room.new_heats or room.admission != self._saved_admission):
            return
        scenario = room.heat.scenario
        changes = Changes(
            (scenario.title, scenario.pulls, room.heat.number, len(room.present)),
            room.admission,
            list(room.new_students.values()),
            [_row(heat) for heat in room.new_heats.values()],
            [
                (heat.number, student, before, *pack_pulls(heat.games.get(student) or heat.set_aside[student], before))
                for (heat, student), before in room.new_pulls.items()
            ],
        )
        self.receipt, self._saved_admission = classes.save_class(self.library, self.receipt, changes), room.admission
        for news in (room.new_pulls, room.new_students, room.new_heats):
            news.clear()


def class_to_resume(library: Library) -> Entry | None:
    """The latest, passing over any that nobody joined: those were probably opened by mistake."""
    entries = library.entries(kinds=[CLASS])
    return next((entry for entry in entries if entry.seats), entries[0] if entries else None)


def _row(heat: Heat) -> HeatRow:
    return HeatRow(
        heat.number, pack_scenario(heat.scenario), json.dumps(heat.deal.values), heat.phase, heat.secret_turns
    )


def students_of(saved: SavedClass) -> list[Student]:
    return list(map(Student._make, saved.students))


def heat_from(row: HeatRow, registry: Registry = BUILT_IN) -> Heat:
    try:
        scenario, values = unpack_scenario(row.scenario, registry), json.loads(row.machine_values)
        return Heat(row.number, scenario, Phase(row.phase), values, bool(row.secret_turns))
    except (ValueError, TypeError, LookupError) as error:
        raise LibraryError(
            tr("Round {number} of this class is damaged: {error}", number=row.number, error=error)
        ) from None


def saved_games(
    library: Library, saved: SavedClass, heat: Heat, removed: bool = False
) -> Iterator[tuple[int, HumanGame]]:
    """Of the students who are in the room, or else of the `removed`."""
    wanted = {student.number for student in students_of(saved) if student.removed == removed}
    for number, stretches in classes.load_stretches(library, saved.receipt.id, heat.number).items():
        if number in wanted:
            unpack_pulls(game := heat.deal_game(number), stretches)
            yield number, game


def _load_games(library: Library, saved: SavedClass, room: Room) -> None:
    room.heat.games.update(saved_games(library, saved, room.heat))
    if len(room.present) < len(room.students):
        room.heat.set_aside.update(saved_games(library, saved, room.heat, removed=True))
