"""All regret arithmetic. It works on numbers or on arrays, with machines along the first axis."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def gaps(means: ArrayLike) -> Floats:
    """How far each machine's mean is below the best."""
    values = np.asarray(means, dtype=np.float64)
    best = values.max(axis=0)
    # Equal machines of different kinds can differ in the last bit, as 0.1 × 3 and 0.3 do.
    return np.where(best - values <= 4 * np.spacing(np.abs(best)), 0.0, best - values)


def realised(best_coins: ArrayLike, coins: ArrayLike) -> Floats:
    """Luck included: coins behind what the best machine pays on average. It can be negative."""
    return np.subtract(best_coins, coins, dtype=np.float64)


def by_machine(machine_gaps: Floats, pulls: Sequence[int] | Floats) -> Floats:
    """Luck removed: what each machine's pulls cost. Their sum is the pseudo-regret."""
    return np.multiply(machine_gaps, pulls)


def skill(pseudo_regret: ArrayLike, at_random: ArrayLike) -> Floats:
    """Pseudo-regret on one scale for any machines: 0 for pulling at random, and 100 for always the best."""
    return np.asarray(100 * (1 - np.asarray(pseudo_regret) / np.where(np.greater(at_random, 0), at_random, 1)))


def is_stuck(gap: float, pulls: float, rounds: int) -> bool:
    """Whether this is a worse machine that has had most of the pulls."""
    return gap > 0 and 2 * pulls > rounds


def is_astray(best_pulls: float, rounds: int) -> bool:
    """What being stuck is where machines move: most pulls were not of the best machine of the moment."""
    return 2 * best_pulls < rounds
