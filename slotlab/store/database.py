"""Opens the library's file without ever harming it, and puts its failures into plain words."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path

from slotlab.store import schema
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

_CHECKED_BYTES = 8_000_000  # checking a larger file would delay the start; its damage shows when reached
_PATIENCE = 0.5  # seconds to wait for another copy of the program
_NO_ROOM_FOR_INDEX = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)


class LibraryError(InputError):
    """The library cannot be read or written."""


class Database:
    """One connection to the library's SQLite file."""

    def __init__(self, path: Path, durable: bool = False) -> None:
        """Every commit survives a kill. A `durable` one waits for the disk, and survives a power cut too."""
        self.path, self._durable = path, durable
        self._connection: sqlite3.Connection | None = None
        self._damaged = False

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. The file is opened on first use, and a damaged one is never written again."""
        try:
            if write and self._damaged:
                raise self._damage()
            with self._connected(write) as connection, connection:
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except OSError as error:
            raise LibraryError(
                tr("The folder {folder} cannot be used: {reason}.", folder=self.path.parent, reason=error.strerror)
            ) from None
        except sqlite3.Error as error:
            raise self._explain(error) from None

    def exists(self) -> bool:
        return os.access(self.path, os.F_OK)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _connected(self, write: bool) -> AbstractContextManager[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._open()
        except sqlite3.OperationalError as error:
            if write or error.sqlite_errorcode not in _NO_ROOM_FOR_INDEX:
                raise
            return closing(self._open(alone=True))  # so that a full disk can still be read, and exported from
        return nullcontext(self._connection)

    def _open(self, alone: bool = False) -> sqlite3.Connection:
        """A connection that is `alone` locks all others out, and so needs no index file to share with them."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
        try:
            if alone:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            self._inspect(connection)
            _enter_wal_mode(connection)
            connection.execute(f"PRAGMA synchronous = {'FULL' if self._durable else 'NORMAL'}")
            # On a Mac, a plain fsync stops at the drive's cache. Any connection may checkpoint another's commits.
            connection.execute("PRAGMA fullfsync = ON")
            connection.execute("PRAGMA foreign_keys = ON")
            if schema.version_of(connection) < schema.VERSION:
                schema.migrate(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _inspect(self, connection: sqlite3.Connection) -> None:
        if schema.version_of(connection) > schema.VERSION:
            raise LibraryError(
                tr("{path} is from a newer slotlab, and is left as it is. Upgrade to use it.", path=self.path)
            )
        if schema.is_foreign(connection):
            raise self._damage()
        small = self.path.stat().st_size <= _CHECKED_BYTES
        if small and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise self._damage()

    def _damage(self) -> LibraryError:
        self._damaged = True
        return LibraryError(
            tr("{path} is damaged, and is left as it is. Move it away to start a new library.", path=self.path)
        )

    def _explain(self, error: sqlite3.Error) -> LibraryError:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return self._damage()
            case sqlite3.SQLITE_FULL:
                return LibraryError(tr("The disk that holds {path} is full.", path=self.path))
            case sqlite3.SQLITE_IOERR:
                return LibraryError(
                    tr("{path} cannot be used: {error}. Is its disk full?", path=self.path, error=error)
                )
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
                return LibraryError(tr("{path} cannot be opened for writing. Is its folder read-only?", path=self.path))
            case sqlite3.SQLITE_BUSY:
                return LibraryError(tr("Another program has locked {path}.", path=self.path))
        return LibraryError(tr("{path} cannot be used: {error}.", path=self.path, error=error))


def _enter_wal_mode(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for this lock, and two copies that start together both want it.
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
