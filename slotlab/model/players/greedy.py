"""Greedy: all exploitation. Epsilon-greedy adds exploration that never tapers off."""

from slotlab.model.luck import uniform
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Stats, Turn

EPSILON = Parameter("epsilon", "its chance of pulling at random", 0.1, low=0, high=1, symbol="ε")


def score(machine: Stats, turn: Turn) -> float:
    return machine.mean


def score_or_whim(machine: Stats, turn: Turn, epsilon: float) -> float:
    """With chance ε every machine scores the same, so the tie-break picks any of them."""
    return 0.0 if on_a_whim(turn, epsilon) else machine.mean


def on_a_whim(turn: Turn, epsilon: float) -> bool:
    return uniform(turn.dice) < epsilon


GREEDY = Algorithm(
    "greedy",
    "Greedy",
    "Tries each machine once, then always pulls the best average so far.",
    "Sutton and Barto, Reinforcement Learning (2018), chapter 2",
    score,
    steady=True,
    never_falls=True,
)
EPSILON_GREEDY = Algorithm(
    "epsilon-greedy",
    "ε-greedy",
    "Pulls the best average so far, except that now and then it picks at random.",
    "Sutton and Barto, Reinforcement Learning (2018), chapter 2",
    score_or_whim,
    (EPSILON,),
)
