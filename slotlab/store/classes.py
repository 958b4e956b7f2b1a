"""Classes in the library, as plain rows."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from slotlab.store.database import LibraryError
from slotlab.store.library import CLASS, Library
from slotlab.store.packing import Stretch
from slotlab.text.messages import tr

Row = tuple[Any, ...]  # a table's columns after the class's id


class ClassGone(LibraryError):
    """The class was deleted, or another server has saved it since, so trying again cannot help."""


class HeatRow(NamedTuple):
    """A heat as stored, with its scenario and its machines' values in JSON."""

    number: int
    scenario: str
    machine_values: str
    phase: str
    secret_turns: bool


class Changes(NamedTuple):
    """What has happened in a room since it was last saved."""

    summary: tuple[str, int, int, int]  # title, pulls, heats and students, for History
    room: Row
    students: Sequence[Row]
    heats: Sequence[HeatRow]
    stretches: Sequence[tuple[int, int, int, bytes, bytes]]  # heat, student, rounds before, machines, rewards


class Receipt(NamedTuple):
    """A class, and when it was last saved."""

    id: int
    played: float


class SavedClass(NamedTuple):
    """A class's rows, but for its pulls."""

    receipt: Receipt
    room: Row
    students: list[Row]
    heats: list[HeatRow]


def save_class(library: Library, before: Receipt | None, changes: Changes) -> Receipt:
    now = time.time()
    with library.database.transaction(write=True) as sql:
        if before is None:
            query = "INSERT INTO games (kind, played, title, pulls) VALUES (?, 0, '', 0) RETURNING id, played"
            before = Receipt(*sql.execute(query, (CLASS,)).fetchone())
        query = "UPDATE games SET played = ?, title = ?, pulls = ?, rounds = ?, seats = ? WHERE id = ? AND played = ?"
        if not sql.execute(query, (now, *changes.summary, *before)).rowcount:
            raise ClassGone(tr("This class has been deleted from History, or opened somewhere else."))
        for statement, rows in (
            ("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)", [changes.room]),
            ("REPLACE INTO students VALUES (?, ?, ?, ?, ?, ?, ?)", changes.students),
            ("REPLACE INTO heats VALUES (?, ?, ?, ?, ?, ?)", changes.heats),
            ("INSERT INTO class_stretches VALUES (?, ?, ?, ?, ?, ?)", changes.stretches),
        ):
            sql.executemany(statement, [(before.id, *row) for row in rows])
    return Receipt(before.id, now)


def load_class(library: Library, class_id: int) -> SavedClass:
    with library.database.transaction() as sql:
        receipt = sql.execute("SELECT id, played FROM games WHERE id = ?", (class_id,)).fetchone()
        rooms, students, heats = (
            [row[1:] for row in sql.execute(f"SELECT * FROM {table} WHERE game = ? ORDER BY 2", (class_id,))]
            for table in ("rooms", "students", "heats")
        )
    if not (rooms and heats):
        raise LibraryError(tr("There is no class {number} in the library.", number=class_id))
    return SavedClass(Receipt(*receipt), rooms[0], students, list(map(HeatRow._make, heats)))


def count_pulls(library: Library, class_id: int) -> int:
    """Of the students who were not removed, and of their opponents."""
    query = (
        "SELECT total(length(machines)) FROM class_stretches WHERE game = ?1"
        " AND student NOT IN (SELECT number FROM students WHERE game = ?1 AND removed)"
    )
    with library.database.transaction() as sql:
        return int(sql.execute(query, (class_id,)).fetchone()[0])


def load_stretches(library: Library, class_id: int, heat: int) -> dict[int, list[Stretch]]:
    """By student."""
    found = defaultdict(list)
    query = "SELECT student, machines, rewards FROM class_stretches WHERE game = ? AND heat = ?"
    with library.database.transaction() as sql:
        for student, machines, rewards in sql.execute(f"{query} ORDER BY student, rounds_before", (class_id, heat)):
            found[student].append((machines, rewards))
    return found
