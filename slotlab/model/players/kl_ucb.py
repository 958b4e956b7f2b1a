"""KL-UCB: optimism that fits the shape of the rewards."""

from dataclasses import replace
from math import sqrt

from slotlab.model.players.algorithm import SIGMA, Algorithm, Needs, Stats, Turn
from slotlab.model.players.ucb import BY_BONUS
from slotlab.model.portable import exp, log
from slotlab.text.messages import tr_later

_TINY = 2.0**-53  # keeps logarithms finite at 0 and 1


def score(machine: Stats, turn: Turn) -> float:
    """The largest mean q with pulls × kl(average, q) ≤ ln t."""
    if not turn.bounded:
        return machine.mean + machine.error * sqrt(2 * log(turn.t))
    width = turn.high - turn.low
    return turn.low + width * largest_plausible((machine.mean - turn.low) / width, log(turn.t) / machine.pulls)


def kl(p: float, q: float) -> float:
    """How easily a coin that wins with chance p is told from one that wins with chance q."""
    return _log_likelihood(p, p) - _log_likelihood(p, q)


def largest_plausible(p: float, budget: float) -> float:
    """Solves kl(p, q) = budget for q ≥ p. A fixed number of steps lets many runs take them side by side."""
    lose, target = max(1 - p, _TINY), _log_likelihood(p, p) - budget
    q = min(  # bounds from above, each tight somewhere
        p + sqrt(budget * min(0.5, 2 * lose)),
        p + budget + sqrt(budget * (budget + 2 * p)),
        1 - exp(max(target / lose, -40.0)),
    )
    q = _halley_step(p, target, q)
    q = _halley_step(p, target, q)
    return _halley_step(p, target, q)  # now only rounding error is left


def _halley_step(p: float, target: float, q: float) -> float:
    """Triples the number of correct digits in the q whose log-likelihood is the target."""
    excess, ahead, variance = target - _log_likelihood(p, q), q - p, q * (1 - q)
    bend = ahead * ahead + p * (1 - p)
    return min(1.0, q - excess * ahead * variance / max(ahead * ahead - excess * bend / 2, _TINY**2))


def _log_likelihood(p: float, q: float) -> float:
    return p * log(max(q, _TINY)) + (1 - p) * log(max(1 - q, _TINY))


KL_UCB = Algorithm(
    "kl-ucb",
    tr_later("KL-UCB"),
    tr_later("Gives less-tried machines the benefit of the doubt, but no more than it must."),
    "Garivier and Cappé (2011)",
    score,
    (replace(SIGMA, matters=lambda briefing: not briefing.bounded),),
    needs=Needs(squares=False, dice=False),
    colour=8,
    explainer=BY_BONUS,
)
