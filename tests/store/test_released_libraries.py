"""Every release must open the libraries of earlier ones. Beside each is what the release that wrote it exported."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest
from support import read_csv, scenario

from slotlab.classroom.exports import class_table
from slotlab.store import schema
from slotlab.store.game_table import saved_game_table
from slotlab.store.library import CLASS, Library
from slotlab.store.tables import write_table
from slotlab.store.visits import Visits

FOLDER = Path(__file__).parent.parent / "libraries"


@pytest.fixture(params=range(1, schema.VERSION + 1))
def old(request, tmp_path):
    folder = FOLDER / f"format-{request.param}"
    with closing(Library(Path(shutil.copy(folder / "games.sqlite", tmp_path)))) as library:
        yield library, folder


def holds(table, expected, tmp_path):
    """Later releases may add columns."""
    write_table(table, tmp_path / "now.csv")
    pairs = zip(read_csv(tmp_path / "now.csv"), read_csv(expected), strict=True)
    return all(now[key] == value for now, then in pairs for key, value in then.items())


def test_every_game_class_and_visit_is_whole(old, tmp_path):
    library, folder = old
    assert sorted(entry.kind for entry in library.entries()) == ["class", "game", "game", "visit"]
    for entry in library.entries():
        table_of = class_table if entry.kind == CLASS else saved_game_table
        assert holds(table_of(library, entry.id), folder / f"{entry.id}.csv", tmp_path)
    assert holds(Visits(library, scenario(), pytest.fail).table(), folder / "visits.csv", tmp_path)


def test_its_deals_count_as_seen(old):
    library, _ = old
    assert library.has_seen(library.load(1).deal)


def test_an_unfinished_game_goes_on_with_the_same_luck(old):
    library, folder = old
    game = library.load(2)
    while not game.finished:
        game.pull(0)
    rewards = [reward for seat in game.seats for reward in seat.track.rewards.tolist()]
    assert rewards == pytest.approx([float(row["reward"]) for row in read_csv(folder / "2-finished.csv")], rel=1e-12)


@pytest.mark.parametrize("number", [1, 2, 3], ids=["a change", "drift", "an ending"])
def test_an_unfinished_game_goes_on_in_the_same_world(number, tmp_path):
    folder = FOLDER / "format-2" / "worlds"
    with closing(Library(Path(shutil.copy(folder / "games.sqlite", tmp_path)))) as library:
        game = library.load(number)
    while not game.finished:
        game.pull(0)
    means = [mean for seat in game.seats for mean in game.deal.means_of(seat.track.machines).tolist()]
    assert means == pytest.approx([float(row["machine_mean"]) for row in read_csv(folder / f"{number}-finished.csv")])
