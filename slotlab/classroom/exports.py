"""A saved class as a table with one row for each pull."""

from collections.abc import Iterator
from contextlib import closing

from slotlab.classroom.server.saving import heat_from, saved_games, students_of
from slotlab.store import classes
from slotlab.store.classes import SavedClass
from slotlab.store.game_table import HEADINGS, seat_blocks
from slotlab.store.library import Library
from slotlab.store.tables import Block, Table


def class_table(library: Library, class_id: int) -> Table:
    """It reads the pulls only as it is written, on a connection of its own, so any thread can write it."""
    saved, headings = classes.load_class(library, class_id), (*HEADINGS, "class_round", "student", "simulated")
    return Table("Pulls", headings, classes.count_pulls(library, class_id), _class_blocks(library, saved))


def _class_blocks(library: Library, saved: SavedClass) -> Iterator[Block]:
    students = students_of(saved)
    with closing(library.another()) as own:
        for heat in map(heat_from, saved.heats):
            for number, game in saved_games(own, saved, heat):
                student = students[number - 1]
                whose = (heat.number, student.name, "yes" if student.simulated else "no")
                for seat in game.seats:
                    for block in seat_blocks(game, seat, game.rounds, student.name):
                        yield [*block, *([cell] * len(block[0]) for cell in whose)]
