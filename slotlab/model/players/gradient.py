"""The gradient bandit: it keeps a preference for each machine, and nudges them all after every pull."""

from math import inf
from typing import NamedTuple

from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Explainer, Needs, Outcome, Stats, Turn, straight_in
from slotlab.model.portable import exp
from slotlab.text.messages import tr_later

STEP = Parameter("step", tr_later("how far each reward moves its preferences"), 0.1, low=0, above_low=True, symbol="α")
BASELINE = Parameter("baseline", tr_later("whether it judges a reward against its average"), 1, choices=("no", "yes"))


class Survey(NamedTuple):
    """What the softmax needs to know of all the machines. Preferences are taken from the top one, so none overflows."""

    top: float = -inf
    weights: float = 0.0  # the sum of exp(preference − top)
    coins: float = 0.0


def weight(below_top: float) -> float:
    return exp(max(below_top, -700.0))


def survey(machine: Stats, turn: Turn, step: float, baseline: float) -> Survey:
    (top, weights, coins), preference = turn.survey, machine.memory
    ratio = weight(-abs(preference - top))
    weights = weights * ratio + 1 if preference > top else weights + ratio
    return Survey(max(top, preference), weights, coins + machine.total)


def score(machine: Stats, turn: Turn, step: float, baseline: float) -> float:
    """The chance of pulling it: the softmax of the preferences."""
    return float(weight(machine.memory - turn.survey.top) / turn.survey.weights)


def update(machine: Stats, turn: Turn, outcome: Outcome, step: float, baseline: float) -> float:
    """H ← H + α(r − r̄)(1[pulled] − π)"""
    usual = (turn.survey.coins + outcome.reward) / turn.t if baseline else 0.0
    surprise = outcome.pulled - score(machine, turn, step, baseline)
    return float(machine.memory + step * (outcome.reward - usual) * surprise)


GRADIENT = Algorithm(
    "gradient",
    tr_later("Gradient"),
    tr_later("Picks at random, and makes a machine likelier whenever it pays better than usual."),
    "Sutton and Barto, Reinforcement Learning (2018), chapter 2",
    score,
    (STEP, BASELINE),
    plan=straight_in,
    memory=0.0,
    update=update,
    survey_start=Survey(),
    survey=survey,
    by_lot=True,
    needs=Needs(error=False, squares=False),
    colour=12,
    explainer=Explainer(
        tr_later("machine {machine} was drawn by lot, where its chance was {score}."), "chance", tr_later("chance")
    ),
)
