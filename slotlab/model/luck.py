"""Randomness with no state: every draw is a pure function of a key and a counter.

That is what gives every player the same luck, in any order, in the window and in the compiled engine.
Saved games continue from these numbers, so they must never change.
"""

from math import cos, inf, isnan, log, nan, sin, sqrt, tau
from typing import Any

import numpy as np

# The independent streams under one seed.
REWARDS, RANGES, SHUFFLE, DICE, RUNS, TURNS, CHANGES, DRIFT, ENDING = range(9)


def wrap(number: int) -> int:
    """The low 64 bits, as a processor would keep them."""
    return number & 0xFFFF_FFFF_FFFF_FFFF


def draw(key: int, n: int) -> int:
    """64 random bits: the n-th output of SplitMix64 (Steele, Lea and Flood 2014). They can be a key too."""
    bits = wrap(wrap(key) + wrap(wrap(n) * 0x9E3779B97F4A7C15))
    bits = wrap((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9)
    bits = wrap((bits ^ (bits >> 27)) * 0x94D049BB133111EB)
    return bits ^ (bits >> 31)


def stream(seed: int, purpose: int) -> int:
    """The key of one of a seed's streams."""
    return draw(draw(seed, 1), purpose + 1)


def draw_for(key: int, machine: int, n: int) -> int:
    """The n-th draw for one machine. Each machine has its own 2³² places in the stream."""
    return draw(key, (machine << 32) + n)


def run_seed(seed: int, run: int) -> int:
    """The seed of one of many runs. Run 0 is the game with this very seed; other seeds share no runs with it."""
    return (draw(stream(seed, RUNS), run) >> 1) ^ (draw(stream(seed, RUNS), 0) >> 1) ^ seed


def uniform(bits: int) -> float:
    """A number strictly between 0 and 1."""
    return ((bits >> 12) + 0.5) * 2.0**-52


def below(bits: int, count: int) -> int:
    """One of 0 ... count − 1, each as likely as the others."""
    return int(uniform(bits) * count)


def normal(bits: int) -> float:
    return normal_pair(bits)[0]


def normal_pair(bits: int) -> tuple[float, float]:
    """Two independent standard Gaussians, by the Box–Muller transform."""
    radius, angle = sqrt(-2.0 * log(uniform(bits))), tau * uniform(draw(bits, 1))
    return radius * cos(angle), radius * sin(angle)


def normals(bits: Any) -> Any:
    """`normal`, of each in an array."""
    return np.sqrt(-2.0 * np.log(uniform(bits))) * np.cos(tau * uniform(draw(bits, 1)))


def beta(bits: int, a: float, b: float) -> float:
    """A draw from Beta(a, b), for a and b of at least 1. Anything else gives NaN."""
    if not (1 <= a < inf and 1 <= b < inf):
        return nan
    value = try_beta(bits, a, b)
    while isnan(value):
        bits = draw(bits, 3)
        value = try_beta(bits, a, b)
    return value


def try_beta(bits: int, a: float, b: float) -> float:
    """One Gamma's share of the sum of two. A few attempts in a hundred are rejected, and give NaN."""
    first, second = normal_pair(bits)
    x, log_keep_x = _propose_gamma(first, a)
    y, log_keep_y = _propose_gamma(second, b)
    return x / (x + y) if log(uniform(draw(bits, 2))) < log_keep_x + log_keep_y else nan


def _propose_gamma(z: float, shape: float) -> tuple[float, float]:
    """A cubed Gaussian, and the log of the chance of keeping it that makes it a Gamma (Marsaglia and Tsang 2000)."""
    centre = shape - 1 / 3
    root = 1 + z / sqrt(9 * centre)
    cube = max(root * root * root, 1e-300)
    return centre * cube, z * z / 2 + centre * (1 - cube + log(cube))


def shuffled(key: int, count: int) -> list[int]:
    """0 ... count − 1 in a random order."""
    return sorted(range(count), key=lambda item: draw(key, item + 1))
