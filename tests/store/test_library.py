import sqlite3
from contextlib import closing

import pytest
from support import MIXED, played, pulls_of

from slotlab.model.deal import Deal
from slotlab.reading.scenarios import parse_player
from slotlab.store.autosave import Autosave
from slotlab.store.database import LibraryError
from slotlab.store.library import Library


@pytest.fixture
def library():
    with closing(Library()) as opened:
        yield opened


def play_and_save(library, game, positions):
    warnings = []
    autosave = Autosave(library, warnings.append)
    autosave.follow(game)
    for position in positions:
        game.pull(position)
        autosave.save()
    return autosave, warnings


def test_a_game_opens_whole_without_running_anything(library, monkeypatch):
    game = played([], MIXED, 30, "naive UCB:delta=0.2 capped", seed=2**63 - 1)
    autosave, _ = play_and_save(library, game, [0, 3, 4, 4, 1])
    game.pull_with(game.helper(parse_player("ucb")))
    autosave.save()
    monkeypatch.delattr(Deal, "pay")
    loaded = library.load(1)
    assert pulls_of(loaded) == pulls_of(game)
    assert (loaded.order, loaded.deal.means, loaded.scenario) == (game.order, game.deal.means, game.scenario)
    assert loaded.hand_overs == [("ucb", 6, 6)]
    assert [seat.track.tally for seat in loaded.seats] == [seat.track.tally for seat in game.seats]


def test_a_reopened_game_goes_on_as_if_never_closed(library):
    positions, players = [0, 1, 2, 3, 4] * 8, "naive capped ucb gradient epsilon-greedy:step=0.2"
    play_and_save(library, played([], MIXED, 40, players), positions[:23])
    loaded = library.load(1)
    for position in positions[23:]:
        loaded.pull(position)
    assert pulls_of(loaded) == pulls_of(played(positions, MIXED, 40, players))


def test_two_copies_continuing_one_game_both_keep_their_pulls(library):
    saved = library.save(played([0]), None)
    with closing(Library()) as other:
        mine, theirs = library.load(1), other.load(1)
        mine.pull(1)
        theirs.pull(2)
        first, second = library.save(mine, saved), other.save(theirs, saved)
    assert pulls_of(library.load(first.id)) == pulls_of(mine)
    assert pulls_of(library.load(second.id)) == pulls_of(theirs) != pulls_of(mine)


def test_deleting_removes_one_game_and_its_pulls(library):
    for _ in range(2):
        library.save(played([0, 1]), None)
    library.delete([1])
    assert [entry.id for entry in library.entries()] == [2]
    with library.database.transaction() as sql:
        assert sql.execute("SELECT game FROM stretches").fetchall() == [(2,)]
    with pytest.raises(LibraryError, match="no game 1"):
        library.load(1)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statement)


def scramble_a_page(path):
    content = bytearray(path.read_bytes())
    content[-4096:] = b"\xff" * 4096
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (scramble_a_page, "damaged"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "newer"),
    ],
)
def test_a_damaged_or_newer_library_gives_one_message_and_is_left_alone(library, spoil, cause):
    library.save(played([0]), None)
    library.close()
    spoil(library.database.path)
    before = library.database.path.read_bytes()
    game = played([], pulls=3)
    _, warnings = play_and_save(library, game, [0, 1, 2])
    library.close()
    assert game.finished and len(warnings) == 1 and cause in warnings[0]
    assert library.database.path.read_bytes() == before


def test_an_unusable_folder_gives_one_message(library, home):
    home.write_text("a file where the folder should be")
    _, warnings = play_and_save(library, played([], pulls=2), [0, 1])
    assert len(warnings) == 1 and str(home) in warnings[0]


@pytest.mark.parametrize(
    ("fault", "cure", "cause"),
    [("max_page_count = 1", "max_page_count = 9999", "full"), ("query_only = ON", "query_only = OFF", "read-only")],
)
def test_nothing_is_lost_once_the_disk_recovers(library, fault, cure, cause):
    with library.database.transaction() as sql:
        sql.execute(f"PRAGMA {fault}")
    game = played([], pulls=500)
    autosave, warnings = play_and_save(library, game, [0, 1] * 200)
    assert len(warnings) == 1 and cause in warnings[0]
    sql.execute(f"PRAGMA {cure}")
    autosave.flush()
    assert pulls_of(library.load(1)) == pulls_of(game)


def test_a_game_played_while_the_library_was_locked_is_saved_after_the_next_has_begun(library):
    library.save(played([0]), None)
    with closing(sqlite3.connect(library.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        autosave, warnings = play_and_save(library, played([]), [0, 1, 2])
        autosave.follow(played([0, 1]))
    autosave.flush()
    assert len(warnings) == 1 and [entry.rounds for entry in library.entries()] == [2, 3, 1]
