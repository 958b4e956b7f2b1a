"""Upper confidence bounds: be optimistic about what you do not know."""

from math import log, sqrt

from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import SIGMA, Algorithm, Plan, Stats, Turn

DELTA = Parameter(
    "delta", "the risk it accepts; smaller explores more", 0.05, low=0, high=1, above_low=True, symbol="δ"
)


def score(machine: Stats, turn: Turn, delta: float) -> float:
    """Average so far, plus how much better the machine could still plausibly be."""
    return machine.mean + machine.error * errors_of_doubt(turn.t, delta)


def errors_of_doubt(t: int, delta: float) -> float:
    """The radius 2σ√(ln(t²/δ)/n), in units of the error σ/√n."""
    return 2 * sqrt(2 * log(t) - log(delta))


UCB = Algorithm(
    "ucb",
    "UCB",
    "Pulls the machine that could plausibly be best: its average plus a bonus for doubt.",
    "After Auer, Cesa-Bianchi and Fischer (2002), with a confidence level δ",
    score,
    (DELTA, SIGMA),
    never_falls=True,
)
UCB1 = Algorithm(
    "ucb1",
    "UCB1",
    "The classic UCB, with δ = 1.",
    "Auer, Cesa-Bianchi and Fischer (2002)",
    score,
    (SIGMA,),
    plan=lambda briefing, settings: Plan(briefing, warm_up=1, arguments=(1.0,)),
    never_falls=True,
)


PROVED = (UCB, UCB1)
