"""A game as a table with one row for each pull."""

from collections.abc import Iterator

import numpy as np

from slotlab.model.game import Game, HandOver, HumanGame, Seat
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
    "assisted_by",
)
_BLOCK_ROWS = 2_000


def game_table(game: Game, rounds: int | None = None) -> Table:
    """The rounds played so far. The game may go on while the table is written."""
    rounds = game.rounds if rounds is None else rounds
    hand_overs = list(game.hand_overs) if isinstance(game, HumanGame) else []
    blocks = (block for seat in game.seats for block in _blocks(game, seat, rounds, hand_overs))
    return Table("Pulls", HEADINGS, rounds * len(game.seats), blocks)


def _blocks(game: Game, seat: Seat, rounds: int, hand_overs: list[HandOver]) -> Iterator[Block]:
    name, kind = (seat.player.spelling, "auto") if seat.player else (seat.label, "human")
    numbers, means = np.argsort(game.order) + 1, np.array(game.deal.means)
    helpers = np.full(rounds, "", dtype=object)
    for player, first, last in hand_overs if seat.player is None else ():
        helpers[first - 1 : last] = player
    for start in range(0, rounds, _BLOCK_ROWS):
        rows = np.arange(start, min(start + _BLOCK_ROWS, rounds))
        machines = seat.track.machines[rows]
        columns = (
            rows + 1,
            numbers[machines],
            seat.track.rewards[rows],
            means[machines],
            seat.track.realised_regret(rows + 1),
            seat.track.pseudo_regret(rows + 1),
            helpers[rows],
        )
        yield [[name] * len(rows), [kind] * len(rows), *(column.tolist() for column in columns)]
