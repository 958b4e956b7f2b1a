"""`slotlab export`."""

from argparse import Namespace
from contextlib import closing

from slotlab.classroom.exports import class_table
from slotlab.cli.progress import progress_bar
from slotlab.model import limits
from slotlab.reading.spelling import whole_number
from slotlab.store.files import check_destination
from slotlab.store.game_table import saved_game_table
from slotlab.store.library import CLASS, GAME, Library
from slotlab.store.tables import SUFFIXES, write_table
from slotlab.text.errors import InputError


def run(arguments: Namespace) -> int:
    check_destination(arguments.output, SUFFIXES)
    with closing(Library()) as library:
        latest = library.entries(1, [GAME, CLASS]) or library.entries(1)
        if not latest:
            raise InputError(f"There are no saved games in {library.database.path.parent}.")
        game_id = whole_number(arguments.game or latest[0].id, "GAME", 1, limits.SEED)
        kind = library.entry(game_id).kind
        table = (class_table if kind == CLASS else saved_game_table)(library, game_id)
    with progress_bar("Writing") as progress:
        write_table(table, arguments.output, progress)
    print(f"Wrote {table.rows:,} pulls of {kind} {game_id} to {arguments.output}")
    return 0
