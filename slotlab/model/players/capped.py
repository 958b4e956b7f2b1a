"""Capped, also called explore-then-commit: explore for a fixed time, then exploit for good."""

from collections.abc import Iterator
from math import ceil, erfc, log, sqrt

import numpy as np

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Plan, Settings, TheoryCurve, Truth
from slotlab.model.players.greedy import AVERAGES_ONLY, BY_AVERAGE, average
from slotlab.model.regret import Floats
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import amount

_EXACT = tr_later("{player} exact")


def largest_cap(briefing: Briefing) -> int:
    return max(1, briefing.horizon // briefing.machines)


def default_cap(briefing: Briefing) -> int:
    """An M that guards against the worst gap, since the player does not know the real one."""
    k = briefing.machines
    cap: int = ceil(0.5 * (briefing.horizon / (k - 1)) ** (2 / 3) * log(k) ** (1 / 3))
    return min(cap, largest_cap(briefing))


def plan(briefing: Briefing, settings: Settings) -> Plan:
    cap, most = int(settings.get("m", default_cap(briefing))), largest_cap(briefing)
    if "gap" in settings:
        cap = min(most, best_cap(settings["gap"], briefing.sigma, briefing.horizon))
    if cap > most:
        message = tr_later(
            "m={m} is too large. With {pulls:,} pulls and {machines} machines, m can be at most {most:,}."
        )
        raise InputError(tr(message, m=cap, pulls=briefing.horizon, machines=briefing.machines, most=most))
    return Plan(briefing, warm_up=cap, arguments=())


def exact_regret(gap: float, sd: float, m: int, t: float) -> float:
    """Expected, on two Gaussians, once t ≥ 2m."""
    wrong = erfc(gap * sqrt(m) / (2 * sd)) / 2
    return m * gap + (t - 2 * m) * gap * wrong


def best_cap(gap: float, sd: float, horizon: int) -> int:
    """The M with the least exact regret on two Gaussians. That regret falls and then rises with M."""
    low, high = 1, max(1, horizon // 2)
    while low < high:
        middle = (low + high) // 2
        rising = exact_regret(gap, sd, middle + 1, horizon) >= exact_regret(gap, sd, middle, horizon)
        low, high = (low, middle) if rising else (middle + 1, high)
    return low


def cap_from_bound(gap: float, sigma: float, horizon: int) -> int:
    """The M that minimises the bound on two machines."""
    scale = 4 * sigma**2 / gap**2
    return max(1, ceil(scale * log(horizon / scale)))


def theory(plan: Plan, truth: Truth, t: Floats) -> Iterator[TheoryCurve]:
    (gaps, sigma, sd), m = truth, plan.warm_up
    late = t[t >= len(gaps) * m]
    if sd and len(gaps) == 2:
        yield TheoryCurve("exact", _EXACT, late, np.array([exact_regret(gaps.max(), sd, m, each) for each in late]))
    bound = m * gaps.sum() + (late - len(gaps) * m) * (gaps * np.exp(-m * gaps**2 / (4 * sigma**2))).sum()
    yield TheoryCurve("bound-on-the-average", tr_later("{player} bound on the average"), late, bound, bound=True)


def best_setting(briefing: Briefing, truth: Truth, caps: Floats) -> tuple[str, TheoryCurve] | None:
    gap, sd, horizon = truth.gaps.max(), truth.sd, briefing.horizon
    if not (sd and gap and len(truth.gaps) == 2):
        return None
    best = best_cap(gap, sd, horizon)
    sentence = tr(
        "The best M is {best:,}, with regret {regret}. The usual bound suggests {usual:,}. "
        "Both need the gap to be known.",
        best=best,
        regret=amount(exact_regret(gap, sd, best, horizon)),
        usual=cap_from_bound(gap, sd, horizon),
    )
    return sentence, TheoryCurve("exact", _EXACT, caps, np.array([exact_regret(gap, sd, m, horizon) for m in caps]))


CAP = Parameter(
    "m",
    tr_later("pulls of each machine before it commits; by default to suit the game"),
    low=1,
    whole=True,
    symbol="M",
    tuned=default_cap,
    most=largest_cap,
)
GAP = Parameter(
    "gap",
    tr_later("the gap that it is told, from which it works out M"),
    symbol="Δ",
    low=0,
    above_low=True,
    replaces=(CAP.name,),
    follows_gap=True,
)
CAPPED = Algorithm(
    "capped",
    tr_later("Capped"),
    tr_later("Tries every machine a set number of times, then sticks with the best so far for good."),
    "Lattimore and Szepesvári, Bandit Algorithms (2020), chapter 6",
    average,
    (CAP, GAP),
    plan=plan,
    commits=True,
    needs=AVERAGES_ONLY,
    colour=1,
    explainer=BY_AVERAGE,
    theory=theory,
    best_setting=best_setting,
)
