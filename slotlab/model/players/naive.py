"""Naive: all exploration. It never looks at a reward."""

from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Stats, Turn, straight_in

ORDER = Parameter("order", "one pull each in turn, or each machine's share in a row", 0, choices=("turns", "blocks"))


def score(machine: Stats, turn: Turn, in_blocks: float) -> float:
    """1 for the machine whose turn it is."""
    return 1.0 if machine.number == due(turn, in_blocks) else 0.0


def due(turn: Turn, in_blocks: float) -> int:
    played, last = turn.t - 1, turn.machines - 1
    if not in_blocks:
        return played % turn.machines
    share = turn.horizon // turn.machines
    return min(played // share, last) if share else last


NAIVE = Algorithm(
    "naive",
    "Naive",
    "Pulls every machine equally often, whatever they pay.",
    "Uniform allocation",
    score,
    (ORDER,),
    plan=straight_in,
    blind=True,
)
