"""The instructor's orders. They arrive as lines on standard input, and never over the network."""

import json

from slotlab.classroom.rules.room import MOVES, Room, Student
from slotlab.model import limits
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.reading.scenario_file import from_table
from slotlab.reading.spelling import whole_number
from slotlab.text.errors import unknown_name
from slotlab.text.messages import tr, tr_later, tr_n

ORDERS = (*MOVES, "again", "lock", "unlock", "students", "remove", "restore", "rehearse", "dismiss")
TAKE_A_NUMBER = ("remove", "restore", "rehearse")
_DONE = {
    "start": tr_later("Round {number} is under way."),
    "pause": tr_later("Round {number} is paused."),
    "end": tr_later("Round {number} has ended."),
    "reveal": tr_later("Round {number} is revealed."),
    "again": tr_later("Round {number} is ready to start."),
    "scenario": tr_later("The game is set."),
    "lock": tr_later("The room is locked."),
    "unlock": tr_later("The room is open to new students."),
}


def obey(room: Room, line: str, registry: Registry = BUILT_IN) -> str:
    """Carries out one order, and says what came of it."""
    word, _, rest = line.strip().partition(" ")
    match word := word.lower():
        case _ if word in MOVES:
            room.move(word)
        case "again":
            room.play_again()
        case "lock" | "unlock":
            room.admission = room.admission._replace(locked=word == "lock")
        case "scenario" if rest.startswith("{"):  # from the window, as JSON
            room.set_up(from_table(json.loads(rest), registry))
        case "students":
            return "\n".join(_listed(room, each) for each in room.students.values()) or tr("Nobody has joined yet.")
        case "remove":
            room.remove(number := _student_number(rest))
            name = room.students[number].name
            return tr("{name} is removed. To undo that, type: {order}", name=name, order=f"restore {number}")
        case "restore":
            room.restore(number := _student_number(rest))
            return tr("{name} is back in the room.", name=room.students[number].name)
        case "rehearse":
            room.add_simulated(count := whole_number(rest, tr("The number of students"), 1, limits.STUDENTS))
            return tr_n("{count:,} simulated student has joined.", "{count:,} simulated students have joined.", count)
        case "dismiss":
            for number in (gone := [number for number in room.present if room.students[number].simulated]):
                room.remove(number)
            return tr_n("{count:,} simulated student has left.", "{count:,} simulated students have left.", len(gone))
        case _:
            raise unknown_name(tr_later("Unknown order {name}."), word, ORDERS)
    return tr(_DONE[word], number=room.heat.number)


def _student_number(text: str) -> int:
    return whole_number(text, tr("The student's number"), 1, limits.SEED)


def _listed(room: Room, student: Student) -> str:
    game = room.heat.games.get(student.number)
    pulls = tr_n("{count:,} pull", "{count:,} pulls", game.rounds if game else 0)
    return f"{student.number:>4}  {student.name:<{limits.NAME_LENGTH}}  {tr('removed') if student.removed else pulls}"
