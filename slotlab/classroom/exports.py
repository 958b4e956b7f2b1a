"""A saved class, or any other entry of the library, as a table."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from slotlab.classroom.server.saving import heat_from, saved_games
from slotlab.store import classes
from slotlab.store.classes import SavedClass
from slotlab.store.database import LibraryError
from slotlab.store.game_table import GAME_HEADINGS, HEADINGS, game_table, seat_blocks
from slotlab.store.library import CLASS, Entry, Library
from slotlab.store.tables import Block, Table


def saved_table(library: Library, entry_id: int) -> Table:
    """It reads the pulls only as it is written, on a connection of its own, so any thread can write it."""
    entry, path = library.entry(entry_id), library.database.path
    if entry.kind != CLASS:
        return Table("Pulls", GAME_HEADINGS, entry.rounds * entry.seats, _game_blocks(path, entry))
    saved, headings = classes.load_class(library, entry_id), (*HEADINGS, "class_round", "student", "simulated")
    return Table("Pulls", headings, classes.count_pulls(library, entry_id), _class_blocks(path, saved))


def _game_blocks(path: Path, entry: Entry) -> Iterator[Block]:
    with closing(Library(path)) as library:
        if not entry.finished:
            with suppress(LibraryError):  # a library that cannot be written can still be exported
                library.note_export(entry.id)
        game = library.load(entry.id)
    yield from game_table(game).blocks


def _class_blocks(path: Path, saved: SavedClass) -> Iterator[Block]:
    with closing(Library(path)) as library:
        for heat in map(heat_from, saved.heats):
            for number, game in saved_games(library, saved, heat):
                student = saved.students[number - 1]
                whose = (heat.number, student.name, "yes" if student.simulated else "no")
                for seat in game.seats:
                    for block in seat_blocks(game, seat, game.rounds, student.name):
                        yield [*block, *([cell] * len(block[0]) for cell in whose)]
