"""The instructor's orders. They arrive as lines on standard input, and never over the network."""

import json

from slotlab.classroom.rules.room import MOVES, Room
from slotlab.model import limits
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.reading.scenario_file import from_table
from slotlab.reading.spelling import whole_number
from slotlab.text.errors import unknown_name
from slotlab.text.messages import tr, tr_later

ORDERS = (*MOVES, "again", "lock", "unlock", "remove", "rehearse", "dismiss")
TAKE_A_NUMBER = ("remove", "rehearse")


def obey(room: Room, line: str, registry: Registry = BUILT_IN) -> None:
    word, _, rest = line.strip().partition(" ")
    match word := word.lower():
        case _ if word in MOVES:
            room.move(word)
        case "again":
            room.play_again()
        case "lock" | "unlock":
            room.admission = room.admission._replace(locked=word == "lock")
        case "remove":
            room.remove(whole_number(rest, tr("The student's number"), 1, limits.SEED))
        case "rehearse":
            room.add_simulated(whole_number(rest, tr("The number of students"), 1, limits.STUDENTS))
        case "dismiss":
            for number in [number for number in room.present if room.students[number].simulated]:
                room.remove(number)
        case "scenario" if rest.startswith("{"):  # from the window, as JSON
            room.set_up(from_table(json.loads(rest), registry))
        case _:
            raise unknown_name(tr_later("Unknown order {name}."), word, ORDERS)
