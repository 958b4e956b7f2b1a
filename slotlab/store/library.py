"""The library of games. Every pull is stored with its outcome, so opening a game re-runs nothing."""

import json
import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from slotlab.display.standings import places
from slotlab.home import home
from slotlab.model.deal import Deal
from slotlab.model.game import HandOver, HumanGame
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.reading.scenario_file import pack_scenario, unpack_scenario
from slotlab.store.database import Database, LibraryError
from slotlab.store.packing import Stretch, pack_pulls, unpack_pulls
from slotlab.text.messages import tr, tr_n

GAME, CLASS, VISIT = KINDS = ("game", "class", "visit")


class Entry(NamedTuple):
    """One line of History. Of a class, `rounds` counts its heats and `seats` its students."""

    id: int
    kind: str
    played: float
    title: str
    pulls: int  # 0 while an open-ended game goes on
    rounds: int
    coins: float
    pseudo_regret: float
    skill: float
    place: int
    seats: int
    open_book: bool
    replay: bool
    exported: bool
    assisted: bool

    @property
    def finished(self) -> bool:
        return self.rounds == self.pulls

    @property
    def ranked(self) -> bool:
        return (
            self.kind == GAME
            and self.finished
            and not (self.open_book or self.replay or self.exported or self.assisted)
        )


_ENTRIES = f"SELECT {', '.join(Entry._fields[:-1])}, hand_overs != '[]' FROM games"
_NOTE_SEEN = "INSERT OR IGNORE INTO seen_deals VALUES (?, ?)"


class Bookmark(NamedTuple):
    """How much of a game is in the library."""

    id: int
    rounds: int


class Library:
    """The saved games, classes and visits that History lists."""

    def __init__(self, path: Path | None = None, durable: bool = False, registry: Registry = BUILT_IN) -> None:
        """`registry` has the plug-ins that its games may go on with."""
        self.registry = registry
        self.database = Database(path or home() / "games.sqlite", durable)

    def another(self) -> "Library":
        """A connection of its own to the same file, for another thread."""
        return Library(self.database.path, registry=self.registry)

    def close(self) -> None:
        self.database.close()

    def entries(self, limit: int = -1, kinds: Sequence[str] = KINDS) -> list[Entry]:
        """Most recently played first."""
        if not self.database.exists():
            return []
        query = f"{_ENTRIES} WHERE kind IN ({', '.join('?' * len(kinds))}) ORDER BY played DESC, id DESC LIMIT ?"
        with self.database.transaction() as sql:
            return list(map(Entry._make, sql.execute(query, (*kinds, limit))))

    def entry(self, entry_id: int) -> Entry:
        with self.database.transaction() as sql:
            row = sql.execute(f"{_ENTRIES} WHERE id = ?", (entry_id,)).fetchone()
        if row is None:
            raise LibraryError(tr("There is no game {number} in the library.", number=entry_id))
        return Entry._make(row)

    def save(self, game: HumanGame, saved: Bookmark | None) -> Bookmark:
        """Adds the rounds played since `saved`."""
        with self.database.transaction(write=True) as sql:
            return write_game(sql, game, saved, GAME)

    def load(self, game_id: int) -> HumanGame:
        with self.database.transaction() as sql:
            row = sql.execute(
                "SELECT scenario, machine_values, machine_order, hand_overs,"
                " open_book, replay, exported, secret_turns, rounds"
                " FROM games JOIN setups ON id = game WHERE id = ?",
                (game_id,),
            ).fetchone()
            stretches = sql.execute(
                "SELECT machines, rewards FROM stretches WHERE game = ? ORDER BY rounds_before", (game_id,)
            ).fetchall()
        if row is None:
            raise LibraryError(tr("There is no game {number} in the library.", number=game_id))
        try:
            return _rebuild(row, stretches, self.registry)
        except (ValueError, TypeError, LookupError) as error:
            raise LibraryError(tr("Game {number} is damaged: {error}", number=game_id, error=error)) from None

    def has_seen(self, deal: Deal) -> bool:
        """Whether these machines and this luck have been played or shown before, even in a game since deleted."""
        with self.database.transaction() as sql:
            query = "SELECT 1 FROM seen_deals WHERE seed = ? AND machine_values = ?"
            return bool(sql.execute(query, _identity(deal)).fetchone())

    def note_seen(self, deal: Deal) -> None:
        with self.database.transaction(write=True) as sql:
            sql.execute(_NOTE_SEEN, _identity(deal))

    def note_export(self, game_id: int) -> None:
        """An export shows the odds, so it takes an unfinished game out of the rankings."""
        with self.database.transaction(write=True) as sql:
            sql.execute("UPDATE games SET exported = 1 WHERE id = ?", (game_id,))

    def delete(self, game_ids: Iterable[int]) -> None:
        with self.database.transaction(write=True) as sql:
            sql.executemany("DELETE FROM games WHERE id = ?", [(game_id,) for game_id in game_ids])


def load_alone(library: Library, game_id: int) -> HumanGame:
    """On a connection of its own, so from any thread."""
    with closing(library.another()) as own:
        return own.load(game_id)


def write_game(sql: sqlite3.Connection, game: HumanGame, saved: Bookmark | None, kind: str) -> Bookmark:
    query = "SELECT rounds, exported FROM games WHERE id = ?"
    rounds, exported = (saved and sql.execute(query, (saved.id,)).fetchone()) or (None, False)
    game.exported |= bool(exported)  # from History, or from the terminal
    # If another copy of the program has continued or deleted the game, ours becomes a new entry.
    if not (saved and saved.rounds == rounds):
        saved = Bookmark(_add_game(sql, game, kind), 0)
    sql.execute("INSERT INTO stretches VALUES (?, ?, ?, ?)", (*saved, *pack_pulls(game, saved.rounds)))
    sql.execute(
        "UPDATE games SET played = ?, pulls = ?, rounds = ?, coins = ?, pseudo_regret = ?, skill = ?, place = ?,"
        " hand_overs = ?, exported = ? WHERE id = ?",
        (
            time.time(),
            game.length if game.finished or not game.scenario.world.stop_chance else 0,
            game.rounds,
            game.human.coins(game.rounds),
            float(game.human.pseudo_regret(game.rounds)),
            game.skill,
            places(game, game.rounds)[0],
            json.dumps(game.hand_overs),
            game.exported,
            saved.id,
        ),
    )
    return Bookmark(saved.id, game.rounds)


def _add_game(sql: sqlite3.Connection, game: HumanGame, kind: str) -> int:
    scenario = replace(game.scenario, seed=game.seed)
    (game_id,) = sql.execute(
        "INSERT INTO games (kind, played, title, pulls, seats, open_book, replay) VALUES (?, 0, ?, ?, ?, ?, ?)"
        " RETURNING id",
        (kind, scenario.title, scenario.pulls, len(game.seats), game.open_book, game.replay),
    ).fetchone()
    setup = (pack_scenario(scenario), json.dumps(game.deal.values), json.dumps(game.order), game.secret_turns)
    sql.execute("INSERT INTO setups VALUES (?, ?, ?, ?, ?)", (game_id, *setup))
    sql.execute(_NOTE_SEEN, _identity(game.deal))
    return int(game_id)


def _identity(deal: Deal) -> tuple[int, str]:
    return deal.seed, json.dumps(deal.values)


def _rebuild(
    row: tuple[str, str, str, str, int, int, int, int, int], stretches: list[Stretch], registry: Registry
) -> HumanGame:
    scenario, (values, order, hand_overs) = unpack_scenario(row[0], registry), map(json.loads, row[1:4])
    open_book, replay, exported, secret_turns, rounds = row[4:]
    deal = scenario.deal(scenario.seed or 0, values)
    game = HumanGame(scenario, deal, open_book=bool(open_book), replay=bool(replay), secret_turns=bool(secret_turns))
    game.order, game.exported = order, bool(exported)
    game.hand_overs = list(map(HandOver._make, hand_overs))
    unpack_pulls(game, stretches)
    if game.rounds != rounds:
        raise ValueError(
            tr_n(
                "{found:,} of its {count:,} round is here.",
                "{found:,} of its {count:,} rounds are here.",
                rounds,
                found=game.rounds,
            )
        )
    return game
