"""The booth's finished games in the library."""

import json
from collections.abc import Callable
from datetime import date

import numpy as np

from slotlab.booth.day import Day
from slotlab.booth.visit import Result, Visit
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.reading.worlds import world_table
from slotlab.store.database import LibraryError
from slotlab.store.library import VISIT, Library, write_game
from slotlab.store.tables import Table, from_columns
from slotlab.text.messages import tr

_REGRET = np.dtype("<f8")
_COLUMNS = ", ".join(Result._fields)
_ON_ONE_BOARD = "day = ? AND setup = ?"
_HEADINGS = ("day", "setup", *Result._fields[:-1], "pseudo_regret")


class Visits:
    """Today's board for one set-up. If the library fails, the day goes on, and is saved once it recovers."""

    def __init__(self, library: Library, scenario: Scenario, warn: Callable[[str], object]) -> None:
        self._library, self._scenario, self._warn = library, scenario, warn
        self._setup = f"{scenario.pulls} pulls of {' '.join(machine.spelling for machine in scenario.machines)}"
        if world := world_table(scenario.world):
            self._setup += f" {json.dumps(world)}"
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
            self._warn(tr("{error} Visits are not being saved. Export them before you quit.", error=error))

    def clear_today(self) -> None:
        when = self.today.when
        with self._library.database.transaction(write=True) as sql:
            query = f"DELETE FROM games WHERE id IN (SELECT game FROM visits WHERE {_ON_ONE_BOARD})"
            sql.execute(query, (when.isoformat(), self._setup))
        self._unsaved = [entry for entry in self._unsaved if entry[0] != when]
        self._day = Day(when, self._scenario)

    def table(self) -> Table:
        """A row for each game of every day, with those that could not be saved."""
        self.flush()
        games = [(when.isoformat(), self._setup, result) for when, _, result in self._unsaved]
        rows = [
            (day, setup, *result._replace(rung=result.rung + 1)[:-1], float(result.regrets[0, -1]))
            for day, setup, result in self._read("1") + games
        ]
        if not rows:
            raise LibraryError(tr("There is nothing to export until a visitor finishes a game."))
        return from_columns("Visits", list(zip(_HEADINGS, zip(*rows, strict=True), strict=True)))

    def _load(self) -> Day:
        when = date.today()
        return Day(
            when, self._scenario, (result for *_, result in self._read(_ON_ONE_BOARD, when.isoformat(), self._setup))
        )

    def _read(self, condition: str, *values: str) -> list[tuple[str, str, Result]]:
        try:
            with self._library.database.transaction() as sql:
                query = f"SELECT day, setup, {_COLUMNS} FROM visits WHERE {condition} ORDER BY game"
                rows = sql.execute(query, values).fetchall()
        except LibraryError as error:
            self._warn(str(error))
            return []
        return [
            (day, setup, Result._make([*fields, np.frombuffer(regrets, _REGRET).reshape(2, -1)]))
            for day, setup, *fields, regrets in rows
        ]
