"""The booth's finished games in the library."""

from collections.abc import Callable
from datetime import date

import numpy as np

from slotlab.model.booth.day import Day
from slotlab.model.booth.visit import Result, Visit
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.store.database import LibraryError
from slotlab.store.library import VISIT, Library, write_game
from slotlab.store.tables import Table, from_columns

_REGRET = np.dtype("<f8")
_COLUMNS = ", ".join(Result._fields)
_ON_ONE_BOARD = "day = ? AND setup = ?"
_EXPORTED = {
    "game": "game",
    "time": "datetime(played, 'unixepoch', 'localtime')",
    "name": "name",
    "rung": "rung + 1",
    "opponent": "opponent",
    "score": "score",
    "coins": "visits.coins",
    "opponent_coins": "opponent_coins",
    "ucb_coins": "ucb_coins",
    "pseudo_regret": "pseudo_regret",
    "pulls": "pulls",
    "setup": "setup",
}


class Visits:
    """Today's board for one set-up. If the library fails, the day goes on, and is saved once it recovers."""

    def __init__(self, library: Library, scenario: Scenario, warn: Callable[[str], object]) -> None:
        self._library, self._pulls, self._warn = library, scenario.pulls, warn
        self._setup = f"{scenario.pulls} pulls of {' '.join(machine.spelling for machine in scenario.machines)}"
        self._unsaved: list[tuple[date, HumanGame, Result]] = []
        self._day = self._load()

    @property
    def today(self) -> Day:
        if self._day.when != date.today():
            self._day = self._load()
        return self._day

    def add(self, visit: Visit) -> Result:
        day, result = self.today, visit.result()
        day.add(result)
        self._unsaved.append((day.when, visit.game, result))
        self.flush()
        return result

    def flush(self) -> None:
        if not self._unsaved:
            return
        try:
            with self._library.database.transaction(write=True) as sql:
                for when, game, result in self._unsaved:
                    row = (write_game(sql, game, None, VISIT).id, when.isoformat(), self._setup, *result[:-1])
                    sql.execute(
                        f"INSERT INTO visits (game, day, setup, {_COLUMNS}) VALUES ({'?, ' * len(row)} ?)",
                        (*row, result.regrets.astype(_REGRET).tobytes()),
                    )
            self._unsaved.clear()
        except LibraryError as error:
            self._warn(f"{error} Visits are not being saved.")

    def clear_today(self) -> None:
        when = self.today.when
        with self._library.database.transaction(write=True) as sql:
            query = f"DELETE FROM games WHERE id IN (SELECT game FROM visits WHERE {_ON_ONE_BOARD})"
            sql.execute(query, (when.isoformat(), self._setup))
        self._unsaved = [entry for entry in self._unsaved if entry[0] != when]
        self._day = Day(when, self._pulls)

    def _load(self) -> Day:
        when, rows = date.today(), []
        try:
            with self._library.database.transaction() as sql:
                query = f"SELECT {_COLUMNS} FROM visits WHERE {_ON_ONE_BOARD} ORDER BY game"
                rows = sql.execute(query, (when.isoformat(), self._setup)).fetchall()
        except LibraryError as error:
            self._warn(str(error))
        results = (Result._make([*row[:-1], np.frombuffer(row[-1], _REGRET).reshape(2, -1)]) for row in rows)
        return Day(when, self._pulls, results)


def visits_table(library: Library) -> Table:
    """A row for each game, of every day."""
    with library.database.transaction() as sql:
        query = f"SELECT {', '.join(_EXPORTED.values())} FROM visits JOIN games ON id = game ORDER BY game"
        rows = sql.execute(query).fetchall()
    if not rows:
        raise LibraryError("There is nothing to export until a visitor finishes a game.")
    return from_columns("Visits", list(zip(_EXPORTED, zip(*rows, strict=True), strict=True)))
