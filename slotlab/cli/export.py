"""`slotlab export`."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from slotlab.classroom.exports import class_table
from slotlab.classroom.homework.folder import read_folder
from slotlab.cli.progress import progress_bar
from slotlab.model import limits
from slotlab.reading.spelling import whole_number
from slotlab.store.files import check_destination
from slotlab.store.game_table import saved_game_table
from slotlab.store.library import CLASS, GAME, Library
from slotlab.store.tables import SUFFIXES, write_table
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_n


def run(arguments: Namespace) -> int:
    check_destination(arguments.output, SUFFIXES)
    if arguments.game and not arguments.game.isdecimal() and Path(arguments.game).is_dir():
        return _export_homework(Path(arguments.game), arguments.output)
    with closing(Library()) as library:
        latest = library.entries(1, [GAME, CLASS]) or library.entries(1)
        if not latest:
            raise InputError(tr("There are no saved games in {folder}.", folder=library.database.path.parent))
        game_id = whole_number(arguments.game or latest[0].id, "GAME", 1, limits.SEED)
        kind = library.entry(game_id).kind
        table = (class_table if kind == CLASS else saved_game_table)(library, game_id)
    with progress_bar(tr("Writing")) as progress:
        write_table(table, arguments.output, progress)
    count, number, path = table.rows, game_id, arguments.output
    if kind == CLASS:
        print(
            tr_n(
                "Wrote {count:,} pull of class {number} to {path}",
                "Wrote {count:,} pulls of class {number} to {path}",
                count,
                number=number,
                path=path,
            )
        )
    elif kind == GAME:
        print(
            tr_n(
                "Wrote {count:,} pull of game {number} to {path}",
                "Wrote {count:,} pulls of game {number} to {path}",
                count,
                number=number,
                path=path,
            )
        )
    else:
        print(
            tr_n(
                "Wrote {count:,} pull of visit {number} to {path}",
                "Wrote {count:,} pulls of visit {number} to {path}",
                count,
                number=number,
                path=path,
            )
        )
    return 0


def _export_homework(folder: Path, path: Path) -> int:
    homework = read_folder(folder)
    for file, reason in homework.left_out:
        print(tr("Left out {file}: {reason}", file=file, reason=reason))
    if not homework.authors:
        raise InputError(tr("That folder has no hand-in to show."))
    with progress_bar(tr("Writing")) as progress:
        write_table(homework.table(), path, progress)
    count = len(homework.authors)
    print(tr_n("Wrote {count:,} hand-in to {path}", "Wrote {count:,} hand-ins to {path}", count, path=path))
    return 0
