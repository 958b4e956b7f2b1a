"""The Gittins index: the price at which a machine is just worth playing."""

from functools import cache

import numpy as np

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm, Explainer, Needs, Plan, Settings, Stats, Turn
from slotlab.model.regret import Floats
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later

LONGEST = 300  # pulls; an index costs the square of the pulls left
_LEAST_STOP_CHANCE, _LONGEST_OPEN = 0.01, 1_000
_FAR = 8  # average lengths of an open-ended game; it lasts longer once in 3,000


def score(machine: Stats, turn: Turn, known: Floats, discount: float) -> float:
    """`known` remembers every index worked out so far, with 0 for the rest."""
    pulls, wins, open_ended = machine.pulls, int(machine.total), discount < 1
    left = int(_FAR / (1 - discount)) if open_ended else turn.horizon - turn.t + 1
    place = pulls * (pulls + 1) // 2 + wins if open_ended else _place(left, pulls, wins)
    if known[place] == 0:
        near = known[_place(left + 1, pulls, wins)] if not open_ended and left + pulls < LONGEST else 0.0
        known[place] = index(left, 1 + wins, 1 + pulls - wins, near, discount)
    return float(known[place])


def index(left: int, a: int, b: int, guess: float = 0.0, discount: float = 1.0) -> float:
    """The best rate of winning that any rule for when to quit can expect, given a Beta(a, b) belief.

    Charge a price for each pull, find the best rule at that price, and make its rate the new price.
    The price stops moving exactly when playing breaks even (Dinkelbach's method).
    """
    price, better = 0.0, _best_rate(left, a, b, guess or a / (a + b), discount)
    while better > price:
        price, better = better, _best_rate(left, a, b, better, discount)
    return price


def _best_rate(left: int, a: int, b: int, price: float, discount: float) -> float:
    # Working back from the last pull: the wins and pulls still to come, by the number of wins on the way.
    wins, pulls = np.zeros(left + 1), np.zeros(left + 1)
    successes = np.arange(a, a + left) * 1.0
    for made in range(left - 1, 0, -1):
        p = successes[: made + 1] / (a + b + made)
        wins, pulls = _one_pull_earlier(p, wins, p), _one_pull_earlier(p, pulls, 1.0)
        worthwhile = (wins > price * pulls) * discount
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
def _known_indexes(discount: float) -> Floats:
    return np.zeros(_place(LONGEST + 1, 0, 0) if discount == 1 else (_LONGEST_OPEN + 1) ** 2 // 2)


def plan(briefing: Briefing, settings: Settings) -> Plan:
    if not briefing.win_or_lose:
        raise InputError(tr("It plays only machines that pay one coin or nothing."))
    if briefing.stop_chance and (briefing.stop_chance < _LEAST_STOP_CHANCE or briefing.longest > _LONGEST_OPEN):
        message = tr_later("It needs a stop chance of at least {least}, and at most {limit:,} pulls.")
        raise InputError(tr(message, least=_LEAST_STOP_CHANCE, limit=_LONGEST_OPEN))
    if briefing.horizon > LONGEST:
        message = tr_later("It plans to the end of the game, so its limit is {limit} pulls, not {pulls:,}.")
        raise InputError(tr(message, limit=LONGEST, pulls=briefing.horizon))
    discount = 1.0 - briefing.stop_chance
    return Plan(briefing, warm_up=0, arguments=(_known_indexes(discount), discount))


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
