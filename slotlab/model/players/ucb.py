"""Upper confidence bounds: be optimistic about what you do not know. docs/algorithms.md gives the theory."""

from collections.abc import Iterator
from dataclasses import replace
from math import log, pi, sqrt

import numpy as np

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import (
    SIGMA,
    Algorithm,
    Explainer,
    Needs,
    Plan,
    Settings,
    Stats,
    TheoryCurve,
    Truth,
    Turn,
)
from slotlab.model.regret import Floats
from slotlab.text.messages import tr_later

DELTA = Parameter(
    "delta",
    tr_later("the risk it accepts; smaller explores more"),
    0.05,
    low=0,
    high=1,
    above_low=True,
    symbol="δ",
    slider=(0.0001, 1),
)
WEIGHT = Parameter(
    "c",
    tr_later("makes the bonus c√(ln t / n), as Sutton and Barto write it"),
    low=0,
    above_low=True,
    slider=(0.05, 5),
    replaces=(DELTA.name, SIGMA.name),
)
BY_BONUS = Explainer(
    tr_later("machine {machine} scored highest, with average {average} + bonus {bonus} = {score}, against {rival}."),
    picture="bonus",
)


def score(machine: Stats, turn: Turn, delta: float) -> float:
    """Average so far, plus how much better the machine could still plausibly be."""
    return machine.mean + machine.error * confidence_width(turn.t, delta)


def confidence_width(t: int, delta: float) -> float:
    """The radius 2σ√(ln(t²/δ)/n), in units of the error σ/√n."""
    return 2 * sqrt(2 * log(t) - log(delta))


def plan(briefing: Briefing, settings: Settings) -> Plan:
    """c√(ln t / n) is the radius with δ = 1 and σ = c/√8."""
    if "c" in settings:
        return Plan(briefing._replace(sigma=settings["c"] / sqrt(8)), warm_up=1, arguments=(1.0,))
    return Plan(briefing, warm_up=1, arguments=(settings.get("delta", 1.0),))


def good_event_fails(plan: Plan, true_sigma: float) -> float | None:
    """At most how often one of its confidence bounds ever fails. None where nothing is proved."""
    assumed, delta = plan.briefing.sigma, float(plan.arguments[0])
    if assumed >= true_sigma:
        return delta**2 / (3 * plan.briefing.machines**2)
    return delta if assumed >= true_sigma / sqrt(2) and delta < 1 else None


def bound_on_good_event(plan: Plan, gaps: Floats, t: Floats) -> Floats:
    """Above the pseudo-regret of every run in which the confidence bounds hold, once t ≥ K."""
    count = plan.briefing.machines
    whatever_the_gaps = 2 * np.sqrt(_squared_radius(plan, t) * (count - 1) * (t - count))
    return np.asarray(gaps.sum() + np.minimum(whatever_the_gaps, _these_gaps(plan, gaps, t)))


def bound_on_widths(plan: Plan, gaps: Floats, t: Floats) -> Floats:
    """Above the first pulls' gaps plus the sum of 2r over every later pull, as Σ 1/√n ≤ 2√N."""
    return np.asarray(gaps.sum() + 4 * np.sqrt(_squared_radius(plan, t) * plan.briefing.machines * t))


def theory(plan: Plan, truth: Truth, t: Floats) -> Iterator[TheoryCurve]:
    told, gaps, (delta,) = plan.briefing, truth.gaps, plan.arguments
    late = t[t >= told.machines]
    if told.sigma >= truth.sigma:
        bound = _these_gaps(plan, gaps, late) + (1 + delta**2 * pi**2 / 3) * gaps.sum()
        yield TheoryCurve("bound-on-the-average", tr_later("{player} bound on the average"), late, bound, True)
    if good_event_fails(plan, truth.sigma) is not None:
        bound = bound_on_good_event(plan, gaps, late)
        yield TheoryCurve("bound-on-good-games", tr_later("{player} bound on good games"), late, bound, True)
    if (told.low, told.high, told.sigma, told.bounded) == (0, 1, 0.5, True) and 2 * told.machines * delta < 1:
        bound = 4 * np.sqrt(_squared_radius(plan, late) / 2 * late * told.machines)
        yield TheoryCurve("bound-as-taught", tr_later("{player} bound as taught"), late, bound, True)


def _squared_radius(plan: Plan, t: Floats) -> Floats:
    """L = 4σ² ln(t²/δ)"""
    return np.asarray(4 * plan.briefing.sigma**2 * (2 * np.log(t) - log(plan.arguments[0])))


def _these_gaps(plan: Plan, gaps: Floats, t: Floats) -> Floats:
    """4L Σ 1/Δ"""
    return 4 * _squared_radius(plan, t) * float((1 / gaps[gaps > 0]).sum())


UCB = Algorithm(
    "ucb",
    tr_later("UCB"),
    tr_later("Pulls the machine that might be best, and gives less-tried ones the benefit of the doubt."),
    "After Auer, Cesa-Bianchi and Fischer (2002), with a confidence level δ",
    score,
    (DELTA, SIGMA, WEIGHT),
    plan=plan,
    needs=Needs(squares=False, dice=False, storage=False),
    colour=2,
    explainer=BY_BONUS,
    theory=theory,
    proof=True,
)
UCB1 = replace(
    UCB,
    name="ucb1",
    label=tr_later("UCB1"),
    description=tr_later("Gives less-tried machines the benefit of the doubt, in UCB's classic form."),
    citation="Auer, Cesa-Bianchi and Fischer (2002)",
    parameters=(SIGMA, WEIGHT),
    colour=3,
)
