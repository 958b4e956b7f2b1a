"""Capped, also called explore-then-commit: explore for a fixed time, then exploit for good."""

from collections.abc import Mapping
from math import ceil, log

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Plan, Stats, Turn
from slotlab.text.errors import InputError

CAP = Parameter(
    "m", "pulls of each machine before it commits; by default to suit the game", low=1, whole=True, symbol="M"
)


def score(machine: Stats, turn: Turn) -> float:
    return machine.mean


def largest_cap(briefing: Briefing) -> int:
    return max(1, briefing.horizon // briefing.machines)


def default_cap(briefing: Briefing) -> int:
    """An M that guards against the worst gap, since the player does not know the real one."""
    k = briefing.machines
    cap: int = ceil(0.5 * (briefing.horizon / (k - 1)) ** (2 / 3) * log(k) ** (1 / 3))
    return min(cap, largest_cap(briefing))


def plan(briefing: Briefing, settings: Mapping[str, float]) -> Plan:
    cap = int(settings.get("m", default_cap(briefing)))
    if cap > largest_cap(briefing):
        raise InputError(
            f"m={cap} is too large. With {briefing.horizon:,} pulls and {briefing.machines} machines, "
            f"m can be at most {largest_cap(briefing):,}."
        )
    return Plan(briefing, warm_up=cap, arguments=())


CAPPED = Algorithm(
    "capped",
    "Capped",
    "Tries every machine M times, then sticks with the best average for good.",
    "Lattimore and Szepesvári, Bandit Algorithms (2020), chapter 6",
    score,
    (CAP,),
    plan=plan,
    commits=True,
    steady=True,
    never_falls=True,
)
