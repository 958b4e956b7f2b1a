"""MOSS: a bonus that runs out once a machine has had its fair share of the pulls."""

from math import sqrt

from slotlab.model.players.algorithm import SIGMA, Algorithm, Needs, Stats, Turn
from slotlab.model.players.ucb import BY_BONUS
from slotlab.model.portable import log
from slotlab.text.messages import tr_later


def score(machine: Stats, turn: Turn) -> float:
    fair_share = turn.horizon / turn.machines
    return machine.mean + 2 * turn.sigma * sqrt(max(0.0, log(fair_share / machine.pulls)) / machine.pulls)


MOSS = Algorithm(
    "moss",
    tr_later("MOSS"),
    tr_later("UCB that knows the game's length, and stops doubting a machine that has had its share."),
    "Audibert and Bubeck (2009)",
    score,
    (SIGMA,),
    needs=Needs(error=False, squares=False, dice=False, rescoring=False),
    colour=10,
    explainer=BY_BONUS,
)
