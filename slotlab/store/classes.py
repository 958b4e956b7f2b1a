"""Classes in the library, as plain rows."""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from slotlab.store.database import LibraryError
from slotlab.store.library import CLASS, Library
from slotlab.store.packing import Stretch


class Door(NamedTuple):
    """How students get in."""

    secret: str  # its first letters are the room code
    typed_names: bool
    locked: bool = False
    port: int = 0


class Student(NamedTuple):
    number: int  # from 1
    token_hash: str
    alias: str
    typed_name: str = ""
    simulated: bool = False
    removed: bool = False

    @property
    def name(self) -> str:
        return self.typed_name or self.alias


class HeatRow(NamedTuple):
    number: int
    scenario: str
    machine_values: str
    phase: str


class Changes(NamedTuple):
    """What has happened in a room since it was last saved."""

    summary: tuple[str, int, int, int]  # title, pulls, heats and students, for History
    door: Door
    students: Sequence[Student]
    heats: Sequence[HeatRow]
    stretches: Sequence[tuple[int, int, int, bytes, bytes]]  # heat, student, rounds before, machines, rewards


class SavedClass(NamedTuple):
    door: Door
    students: list[Student]
    heats: list[HeatRow]


def save_class(library: Library, class_id: int | None, changes: Changes) -> int:
    with library.database.transaction(write=True) as sql:
        if class_id is None:
            query = "INSERT INTO games (kind, played, title, pulls) VALUES (?, 0, '', 0) RETURNING id"
            class_id = int(sql.execute(query, (CLASS,)).fetchone()[0])
        query = "UPDATE games SET played = ?, title = ?, pulls = ?, rounds = ?, seats = ? WHERE id = ?"
        if not sql.execute(query, (time.time(), *changes.summary, class_id)).rowcount:
            raise LibraryError("This class has been deleted from History.")
        for statement, rows in (
            ("REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)", [changes.door]),
            ("REPLACE INTO students VALUES (?, ?, ?, ?, ?, ?, ?)", changes.students),
            ("REPLACE INTO heats VALUES (?, ?, ?, ?, ?)", changes.heats),
            ("INSERT INTO class_stretches VALUES (?, ?, ?, ?, ?, ?)", changes.stretches),
        ):
            sql.executemany(statement, [(class_id, *row) for row in rows])
    return class_id


def load_class(library: Library, class_id: int) -> SavedClass:
    with library.database.transaction() as sql:
        doors, students, heats = (
            [row[1:] for row in sql.execute(f"SELECT * FROM {table} WHERE game = ? ORDER BY 2", (class_id,))]
            for table in ("rooms", "students", "heats")
        )
    if not (doors and heats):
        raise LibraryError(f"There is no class {class_id} in the library.")
    return SavedClass(Door(*doors[0]), list(map(Student._make, students)), list(map(HeatRow._make, heats)))


def load_stretches(library: Library, class_id: int, heat: int) -> dict[int, list[Stretch]]:
    """By student."""
    found = defaultdict(list)
    query = "SELECT student, machines, rewards FROM class_stretches WHERE game = ? AND heat = ?"
    with library.database.transaction() as sql:
        for student, machines, rewards in sql.execute(f"{query} ORDER BY student, rounds_before", (class_id, heat)):
            found[student].append((machines, rewards))
    return found
