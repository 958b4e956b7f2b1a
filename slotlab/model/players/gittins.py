"""The finite-horizon Gittins index: the price at which a machine is just worth playing."""

from functools import cache

import numpy as np

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm, Explainer, Needs, Plan, Settings, Stats, Turn
from slotlab.model.regret import Floats
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later

LONGEST = 300  # pulls; an index costs the square of the pulls left


def score(machine: Stats, turn: Turn, known: Floats) -> float:
    """`known` remembers every index worked out so far, with 0 for the rest."""
    left, wins = turn.horizon - turn.t + 1, int(machine.total)
    place = _place(left, machine.pulls, wins)
    if known[place] == 0:
        near = known[_place(left + 1, machine.pulls, wins)] if left + machine.pulls < LONGEST else 0.0
        known[place] = index(left, 1 + wins, 1 + machine.pulls - wins, near)
    return float(known[place])


def index(left: int, a: int, b: int, guess: float = 0.0) -> float:
    """The best rate of winning that any rule for when to quit can expect, given a Beta(a, b) belief.

    Charge a price for each pull, find the best rule at that price, and make its rate the new price.
    The price stops moving exactly when playing breaks even (Dinkelbach's method).
    """
    price, better = 0.0, _best_rate(left, a, b, guess or a / (a + b))
    while better > price:
        price, better = better, _best_rate(left, a, b, better)
    return price


def _best_rate(left: int, a: int, b: int, price: float) -> float:
    # Working back from the last pull: the wins and pulls still to come, by the number of wins on the way.
    wins, pulls = np.zeros(left + 1), np.zeros(left + 1)
    successes = np.arange(a, a + left) * 1.0
    for made in range(left - 1, 0, -1):
        p = successes[: made + 1] / (a + b + made)
        wins, pulls = _one_pull_earlier(p, wins, p), _one_pull_earlier(p, pulls, 1.0)
        worthwhile = wins > price * pulls
        wins *= worthwhile
        pulls *= worthwhile
    first = successes[:1] / (a + b)  # the first pull is made at any price
    return float(_one_pull_earlier(first, wins, first)[0] / _one_pull_earlier(first, pulls, 1.0)[0])


def _one_pull_earlier(p: Floats, later: Floats, gain: Floats | float) -> Floats:
    after_loss = later[:-1]
    return gain + after_loss + p * (later[1:] - after_loss)


def _place(left: int, pulls: int, wins: int) -> int:
    """Packs wins ≤ pulls < left + pulls ≤ LONGEST into one number."""
    depth = left + pulls - 1
    return depth * (depth + 1) * (depth + 2) // 6 + pulls * (pulls + 1) // 2 + wins


@cache
def _known_indexes() -> Floats:
    return np.zeros(_place(LONGEST + 1, 0, 0))


def plan(briefing: Briefing, settings: Settings) -> Plan:
    if not briefing.win_or_lose:
        raise InputError(tr("It plays only machines that pay one coin or nothing."))
    if briefing.horizon > LONGEST:
        message = tr_later("It plans to the end of the game, so its limit is {limit} pulls, not {pulls:,}.")
        raise InputError(tr(message, limit=LONGEST, pulls=briefing.horizon))
    return Plan(briefing, warm_up=0, arguments=(_known_indexes(),))


GITTINS = Algorithm(
    "gittins",
    tr_later("Gittins"),
    tr_later("Works out what each machine is worth, counting what a pull would teach it for the pulls left."),
    "Gittins (1979); Niño-Mora (2011) for a finite horizon",
    score,
    plan=plan,
    needs=Needs(error=False, squares=False, dice=False),
    colour=11,
    explainer=Explainer(
        tr_later("machine {machine} was worth most, counting what it could teach: {score}, against {rival}."),
        "belief",
        tr_later("index"),
    ),
)
