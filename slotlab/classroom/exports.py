"""A saved class, or any other entry of the library, as a table."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from slotlab.classroom.keeper import heat_from, saved_games
from slotlab.store import classes
from slotlab.store.classes import SavedClass
from slotlab.store.game_table import HEADINGS, game_table, seat_blocks
from slotlab.store.library import CLASS, Library
from slotlab.store.tables import Block, Table


def saved_table(library: Library, entry_id: int) -> Table:
    return _class_table(library, entry_id) if library.kind_of(entry_id) == CLASS else game_table(library.load(entry_id))


def _class_table(library: Library, class_id: int) -> Table:
    """Every pull of every round. It reads as it goes, on a connection of its own, so any thread can write it."""
    saved = classes.load_class(library, class_id)
    headings = (*HEADINGS, "class_round", "student", "simulated")
    return Table("Pulls", headings, classes.count_pulls(library, class_id), _blocks(library.database.path, saved))


def _blocks(path: Path, saved: SavedClass) -> Iterator[Block]:
    with closing(Library(path)) as library:
        for heat in map(heat_from, saved.heats):
            for number, game in saved_games(library, saved, heat):
                student = saved.students[number - 1]
                whose = (heat.number, student.name, "yes" if student.simulated else "no")
                for seat in game.seats:
                    for block in seat_blocks(game, seat, game.rounds, student.name):
                        yield [*block, *([cell] * len(block[0]) for cell in whose)]
