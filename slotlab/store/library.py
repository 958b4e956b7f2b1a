"""The library of games. Every pull is stored with its outcome, so opening a game re-runs nothing."""

import json
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slotlab.home import home
from slotlab.model.deal import Deal
from slotlab.model.game import HandOver, HumanGame
from slotlab.model.players.catalog import saved_player
from slotlab.model.scenario_file import from_table, to_table
from slotlab.model.standings import places
from slotlab.store.database import Database, LibraryError

_REWARD = np.dtype("<f8")


class Entry(NamedTuple):
    """One line of History."""

    id: int
    played: float
    title: str
    pulls: int
    rounds: int
    coins: float
    pseudo_regret: float
    skill: float
    place: int
    seats: int
    open_book: bool
    replay: bool
    assisted: bool

    @property
    def finished(self) -> bool:
        return self.rounds == self.pulls

    @property
    def ranked(self) -> bool:
        return self.finished and not (self.open_book or self.replay or self.assisted)


class Bookmark(NamedTuple):
    """How much of a game is in the library."""

    id: int
    rounds: int


class Library:
    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path or home() / "games.sqlite")

    def close(self) -> None:
        self.database.close()

    def entries(self, limit: int = -1) -> list[Entry]:
        """Most recently played first."""
        if not self.database.exists():
            return []
        columns = ", ".join(Entry._fields[:-1])
        query = f"SELECT {columns}, hand_overs != '[]' FROM games ORDER BY played DESC, id DESC LIMIT ?"
        with self.database.transaction() as sql:
            return list(map(Entry._make, sql.execute(query, (limit,))))

    def save(self, game: HumanGame, saved: Bookmark | None) -> Bookmark:
        """Adds the rounds played since `saved`."""
        with self.database.transaction(write=True) as sql:
            # If another copy of the program has continued or deleted the game, ours becomes a new entry.
            if not (saved and sql.execute("SELECT 1 FROM games WHERE id = ? AND rounds = ?", saved).fetchone()):
                saved = Bookmark(_add_game(sql, game), 0)
            machines = np.column_stack([seat.track.machines[saved.rounds :] for seat in game.seats])
            rewards = np.column_stack([seat.track.rewards[saved.rounds :] for seat in game.seats])
            stretch = (*saved, machines.tobytes(), rewards.astype(_REWARD).tobytes())
            sql.execute("INSERT INTO stretches VALUES (?, ?, ?, ?)", stretch)
            sql.execute(
                "UPDATE games SET played = ?, rounds = ?, coins = ?, pseudo_regret = ?, skill = ?, place = ?,"
                " hand_overs = ? WHERE id = ?",
                (
                    time.time(),
                    game.rounds,
                    game.human.coins(game.rounds),
                    float(game.human.pseudo_regret(game.rounds)),
                    game.skill,
                    places(game, game.rounds)[0],
                    json.dumps(game.hand_overs),
                    saved.id,
                ),
            )
        return Bookmark(saved.id, game.rounds)

    def load(self, game_id: int) -> HumanGame:
        with self.database.transaction() as sql:
            row = sql.execute(
                "SELECT scenario, machine_values, machine_order, hand_overs, open_book, replay, rounds"
                " FROM games JOIN setups ON id = game WHERE id = ?",
                (game_id,),
            ).fetchone()
            stretches = sql.execute(
                "SELECT machines, rewards FROM stretches WHERE game = ? ORDER BY rounds_before", (game_id,)
            ).fetchall()
        if row is None:
            raise LibraryError(f"There is no game {game_id} in the library.")
        try:
            return _rebuild(row, stretches)
        except (ValueError, TypeError, LookupError) as error:
            raise LibraryError(f"Game {game_id} is damaged: {error}") from None

    def delete(self, game_ids: Iterable[int]) -> None:
        with self.database.transaction(write=True) as sql:
            sql.executemany("DELETE FROM games WHERE id = ?", [(game_id,) for game_id in game_ids])


def _add_game(sql: sqlite3.Connection, game: HumanGame) -> int:
    scenario = replace(game.scenario, seed=game.seed)
    (game_id,) = sql.execute(
        "INSERT INTO games VALUES (NULL, 0, ?, ?, 0, 0, 0, 0, 0, ?, ?, ?, '[]') RETURNING id",
        (scenario.title, scenario.pulls, len(game.seats), game.open_book, game.replay),
    ).fetchone()
    setup = map(json.dumps, (to_table(scenario), game.deal.values, game.order))
    sql.execute("INSERT INTO setups VALUES (?, ?, ?, ?)", (game_id, *setup))
    return int(game_id)


def _rebuild(row: tuple[str, str, str, str, int, int, int], stretches: list[tuple[bytes, bytes]]) -> HumanGame:
    table, values, order, hand_overs = map(json.loads, row[:4])
    open_book, replay, rounds = row[4:]
    scenario = replace(from_table(table | {"players": []}), players=tuple(map(saved_player, table["players"])))
    deal = Deal(scenario.machines, table["seed"], values)
    game = HumanGame(scenario, deal, open_book=bool(open_book), replay=bool(replay))
    game.order = order
    game.hand_overs = list(map(HandOver._make, hand_overs))
    shape = (rounds, len(game.seats))
    machines = np.frombuffer(b"".join(stretch[0] for stretch in stretches), np.uint8).reshape(shape)
    rewards = np.frombuffer(b"".join(stretch[1] for stretch in stretches), _REWARD).reshape(shape)
    for column, seat in enumerate(game.seats):
        seat.track.restore(machines[:, column], rewards[:, column])
    return game
