"""What Windows and macOS do differently with files."""

import errno
import sys
from contextlib import closing
from pathlib import Path

import pytest

from slotlab.store.database import Database
from slotlab.store.files import replacing
from slotlab.text.errors import InputError


def test_a_file_that_is_open_elsewhere_is_kept_and_the_message_says_to_close_it(tmp_path, monkeypatch):
    def refuse(draft, path):
        raise PermissionError(errno.EACCES, "Access is denied")

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refuse)
    (path := tmp_path / "marks.csv").write_text("old")
    with path.open(), pytest.raises(InputError, match=r"marks\.csv.*Excel.*Close it"), replacing(path) as draft:
        draft.write_text("new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("durable", [True, False])
def test_every_connection_asks_a_mac_to_flush_the_drive(tmp_path, durable):
    with closing(Database(tmp_path / "games.sqlite", durable)) as database, database.transaction() as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
