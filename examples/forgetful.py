"""An algorithm with a memory, written as the built-in ones are. Try it:

slotlab watch --plugin examples/forgetful.py
"""

from math import log, sqrt
from typing import NamedTuple

from slotlab.model.players.algorithm import Algorithm, Explainer, Parameter


class Memory(NamedTuple):
    """A machine's pulls and coins, with old ones counting for less."""

    pulls: float = 0.0
    total: float = 0.0


def update(machine, turn, outcome, keep):
    pulls, total = keep * machine.memory.pulls, keep * machine.memory.total
    return Memory(pulls + 1, total + outcome.reward) if outcome.pulled else Memory(pulls, total)


def score(machine, turn, keep):
    pulls = max(machine.memory.pulls, 1e-9)
    return machine.memory.total / pulls + 2 * turn.sigma * sqrt(2 * log(turn.t) / pulls)


FORGETFUL = Algorithm(
    "forgetful",
    "Forgetful",
    "UCB1 whose evidence fades.",
    "After discounted UCB",
    score,
    (Parameter("keep", "the share of its evidence that outlasts a pull", 0.99, low=0, high=1),),
    memory=Memory(),
    update=update,
    colour=13,
    explainer=Explainer("machine {machine} looked best on what it still remembers: {score}, against {rival}."),
)
