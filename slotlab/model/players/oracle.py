"""The oracle: the only player that is told the true means."""

from slotlab.model.players.algorithm import Algorithm, Stats, Turn, straight_in


def score(machine: Stats, turn: Turn) -> float:
    return machine.mean


ORACLE = Algorithm(
    "oracle",
    "Oracle",
    "Knows the true odds, and always pulls a best machine.",
    "The offline optimum",
    score,
    plan=straight_in,
    steady=True,
    peeks=True,
)
