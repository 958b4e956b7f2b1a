"""Epsilon-greedy: greedy, with random pulls mixed in."""

from dataclasses import replace
from math import isnan, nan

from slotlab.model.briefing import Briefing
from slotlab.model.luck import uniform
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Needs, Outcome, Plan, Settings, Stats, Turn
from slotlab.model.players.greedy import BY_AVERAGE
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import amount

EPSILON = Parameter("epsilon", tr_later("its chance of pulling at random"), 0.1, low=0, high=1, symbol="ε")
STEP = Parameter(
    "step", tr_later("how far each reward moves its estimate; 0 keeps the plain average"), 0, low=0, high=1, symbol="α"
)
INITIAL = Parameter("initial", tr_later("where every estimate starts, in place of one try of each"), symbol="Q₁")


def chance_to_explore(t: int, epsilon: float, decaying: float) -> float:
    return min(1.0, epsilon + decaying / t)


def explores(turn: Turn, epsilon: float, decaying: float) -> bool:
    return uniform(turn.dice) < chance_to_explore(turn.t, epsilon, decaying)


def score(machine: Stats, turn: Turn, epsilon: float, decaying: float) -> float:
    """When it explores every machine scores the same, so the tie-break picks any of them."""
    return 0.0 if explores(turn, epsilon, decaying) else machine.mean


def score_by_estimate(
    machine: Stats, turn: Turn, epsilon: float, decaying: float, step: float, initial: float
) -> float:
    estimate = machine.memory if machine.pulls else initial
    return 0.0 if explores(turn, epsilon, decaying) else estimate


def update(
    machine: Stats, turn: Turn, outcome: Outcome, epsilon: float, decaying: float, step: float, initial: float
) -> float:
    """Q ← Q + α(r − Q). With no `initial`, Q starts at the machine's first reward."""
    before = machine.memory if machine.pulls > 1 else outcome.reward if isnan(initial) else initial
    after = before + step * (outcome.reward - before) if step else machine.mean
    return after if outcome.pulled else float(machine.memory)


def keeps_estimates(settings: Settings) -> bool:
    return bool(settings["step"]) or "initial" in settings


def plan(briefing: Briefing, settings: Settings) -> Plan:
    for_estimates = (settings["step"], settings.get("initial", nan)) if keeps_estimates(settings) else ()
    return Plan(briefing, 0 if "initial" in settings else 1, (settings["epsilon"], 0.0, *for_estimates))


def random_pull(machine: int, turn: Turn, epsilon: float, decaying: float, *for_estimates: float) -> str:
    if not explores(turn, epsilon, decaying):
        return ""
    chance = amount(chance_to_explore(turn.t, epsilon, decaying))
    return tr(
        "machine {machine} was picked at random, as happens with chance ε = {chance}.", machine=machine, chance=chance
    )


EPSILON_GREEDY = Algorithm(
    "epsilon-greedy",
    tr_later("ε-greedy"),
    tr_later("Pulls the best average so far, except that now and then it picks at random."),
    "Sutton and Barto, Reinforcement Learning (2018), chapter 2",
    score,
    (EPSILON, STEP, INITIAL),
    plan=plan,
    variant=lambda settings: _WITH_ESTIMATES if keeps_estimates(settings) else None,
    needs=Needs(error=False, squares=False, storage=False),
    colour=6,
    explainer=BY_AVERAGE._replace(unscored=random_pull),
)
_WITH_ESTIMATES: Algorithm = replace(
    EPSILON_GREEDY,
    score=score_by_estimate,
    memory=0.0,
    update=update,
    needs=EPSILON_GREEDY.needs._replace(updating=False),
    explainer=EPSILON_GREEDY.explainer._replace(
        why=tr_later("machine {machine} had the best estimate, {score}, against {rival}."),
        score_name=tr_later("estimate"),
    ),
)
