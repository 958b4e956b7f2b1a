"""The library's tables. docs/saved-games.md describes them."""

import sqlite3

APPLICATION_ID = 0x534C4F54  # "SLOT"

# Step n takes a library from version n to n + 1. Add steps; never edit a released one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            played REAL NOT NULL,
            title TEXT NOT NULL,
            pulls INTEGER NOT NULL,
            rounds INTEGER NOT NULL,
            coins REAL NOT NULL,
            pseudo_regret REAL NOT NULL,
            skill REAL NOT NULL,
            place INTEGER NOT NULL,
            seats INTEGER NOT NULL,
            open_book INTEGER NOT NULL,
            replay INTEGER NOT NULL,
            hand_overs TEXT NOT NULL
        )""",
        "CREATE INDEX games_by_time ON games (played)",
        """CREATE TABLE setups (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            scenario TEXT NOT NULL,
            machine_values TEXT NOT NULL,
            machine_order TEXT NOT NULL
        )""",
        """CREATE TABLE stretches (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            rounds_before INTEGER NOT NULL,
            machines BLOB NOT NULL,
            rewards BLOB NOT NULL,
            PRIMARY KEY (game, rounds_before)
        )""",
    ),
)
VERSION = len(MIGRATIONS)


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def is_foreign(database: sqlite3.Connection) -> bool:
    """True of a database that some other program made."""
    query = "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
    owner, tables = database.execute(query).fetchone()
    return bool(owner != APPLICATION_ID and tables)


def migrate(database: sqlite3.Connection) -> None:
    with database:
        database.execute("BEGIN IMMEDIATE")  # another copy of the program may be starting too
        for step in MIGRATIONS[version_of(database) :]:
            for statement in step:
                database.execute(statement)
        database.execute(f"PRAGMA user_version = {VERSION}")
