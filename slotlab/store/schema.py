"""The library's tables. docs/saved-games.md describes them."""

import sqlite3

APPLICATION_ID = 0x534C4F54  # "SLOT"

# Step n takes a library from version n to n + 1. Add steps; never edit a released one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            played REAL NOT NULL,
            title TEXT NOT NULL,
            pulls INTEGER NOT NULL,
            rounds INTEGER NOT NULL DEFAULT 0,
            coins REAL NOT NULL DEFAULT 0,
            pseudo_regret REAL NOT NULL DEFAULT 0,
            skill REAL NOT NULL DEFAULT 0,
            place INTEGER NOT NULL DEFAULT 0,
            seats INTEGER NOT NULL DEFAULT 0,
            open_book INTEGER NOT NULL DEFAULT 0,
            replay INTEGER NOT NULL DEFAULT 0,
            hand_overs TEXT NOT NULL DEFAULT '[]'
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
        """CREATE TABLE rooms (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            secret TEXT NOT NULL,
            typed_names INTEGER NOT NULL,
            locked INTEGER NOT NULL,
            port INTEGER NOT NULL
        )""",
        """CREATE TABLE students (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            token_hash TEXT NOT NULL,
            alias TEXT NOT NULL,
            typed_name TEXT NOT NULL,
            simulated INTEGER NOT NULL,
            removed INTEGER NOT NULL,
            PRIMARY KEY (game, number)
        )""",
        """CREATE TABLE heats (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,
            scenario TEXT NOT NULL,
            machine_values TEXT NOT NULL,
            phase TEXT NOT NULL,
            PRIMARY KEY (game, number)
        )""",
        """CREATE TABLE class_stretches (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            heat INTEGER NOT NULL,
            student INTEGER NOT NULL,
            rounds_before INTEGER NOT NULL,
            machines BLOB NOT NULL,
            rewards BLOB NOT NULL,
            PRIMARY KEY (game, heat, student, rounds_before)
        ) WITHOUT ROWID""",
        """CREATE TABLE visits (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            day TEXT NOT NULL,
            setup TEXT NOT NULL,
            name TEXT NOT NULL,
            rung INTEGER NOT NULL,
            opponent TEXT NOT NULL,
            score REAL NOT NULL,
            coins REAL NOT NULL,
            opponent_coins REAL NOT NULL,
            ucb_coins REAL NOT NULL,
            regrets BLOB NOT NULL
        )""",
        "CREATE INDEX visits_by_day ON visits (day)",
    ),
    (
        "ALTER TABLE games ADD exported INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE setups ADD secret_turns INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE heats ADD secret_turns INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE seen_deals (seed INTEGER, machine_values TEXT, PRIMARY KEY (seed, machine_values)) WITHOUT ROWID",
        """INSERT OR IGNORE INTO seen_deals
            SELECT json_extract(scenario, '$.seed'), machine_values FROM setups WHERE json_valid(scenario)""",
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
