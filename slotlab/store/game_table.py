"""A game as a table with one row for each pull."""

from collections.abc import Iterator
from contextlib import closing, suppress

import numpy as np

from slotlab.model.game import Game, HumanGame, Seat
from slotlab.store.database import LibraryError
from slotlab.store.library import Library
from slotlab.store.tables import Block, Table

HEADINGS = (
    "player",
    "kind",
    "round",
    "machine",
    "reward",
    "machine_mean",
    "realised_regret",
    "pseudo_regret",
)
GAME_HEADINGS = (*HEADINGS, "assisted_by")
_BLOCK_ROWS = 250  # a block holds Python's lock while it is written, and the window needs that lock to paint


def game_table(game: Game, rounds: int | None = None) -> Table:
    """The rounds played so far. The game may go on while the table is written."""
    rounds = game.rounds if rounds is None else rounds
    hand_overs = list(game.hand_overs) if isinstance(game, HumanGame) else []

    def blocks() -> Iterator[Block]:
        for seat in game.seats:
            helpers = [""] * rounds
            for player, first, last in hand_overs if seat.player is None else ():
                helpers[first - 1 : last] = [player] * (last - first + 1)
            for start, block in zip(range(0, rounds, _BLOCK_ROWS), seat_blocks(game, seat, rounds), strict=True):
                yield [*block, helpers[start : start + _BLOCK_ROWS]]

    return Table("Pulls", GAME_HEADINGS, rounds * len(game.seats), blocks())


def saved_game_table(library: Library, game_id: int) -> Table:
    """It reads the pulls only as it is written, on a connection of its own, so any thread can write it."""
    entry = library.entry(game_id)

    def blocks() -> Iterator[Block]:
        with closing(library.another()) as own:
            if not entry.finished:
                with suppress(LibraryError):  # a library that cannot be written can still be exported
                    own.note_export(game_id)
            game = own.load(game_id)
        yield from game_table(game).blocks

    return Table("Pulls", GAME_HEADINGS, entry.rounds * entry.seats, blocks())


def seat_blocks(game: Game, seat: Seat, rounds: int, human: str = "You") -> Iterator[Block]:
    """The columns under HEADINGS."""
    name, kind = (seat.player.spelling, "auto") if seat.player else (human, "human")
    numbers = np.argsort(game.order) + 1
    for start in range(0, rounds, _BLOCK_ROWS):
        rows = np.arange(start, min(start + _BLOCK_ROWS, rounds))
        machines = seat.track.machines[rows]
        columns = (
            rows + 1,
            numbers[machines],
            seat.track.rewards[rows],
            game.deal.means_of(machines, start + 1),
            seat.track.realised_regret(rows + 1),
            seat.track.pseudo_regret(rows + 1),
        )
        yield [[name] * len(rows), [kind] * len(rows), *(column.tolist() for column in columns)]
