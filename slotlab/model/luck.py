"""Randomness with no state: every draw is a pure function of a key and a counter.

That is what gives every player the same luck, in any order, in the window and in the compiled engine.
Saved games continue from these numbers, so they must never change.
"""

from math import cos, log, sqrt, tau

# The independent streams under one seed.
REWARDS, RANGES, SHUFFLE, DICE, RUNS = range(5)


def wrap(number: int) -> int:
    """The low 64 bits, as a processor would keep them."""
    return number & 0xFFFF_FFFF_FFFF_FFFF


def draw(key: int, n: int) -> int:
    """64 random bits: the n-th output of SplitMix64 (Steele, Lea and Flood 2014). They can be a key too."""
    bits = wrap(wrap(key) + wrap(n) * 0x9E3779B97F4A7C15)
    bits = wrap((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9)
    bits = wrap((bits ^ (bits >> 27)) * 0x94D049BB133111EB)
    return bits ^ (bits >> 31)


def stream(seed: int, purpose: int) -> int:
    """The key of one of a seed's streams."""
    return draw(draw(seed, 1), purpose + 1)


def machine_key(seed: int, purpose: int, machine: int) -> int:
    return draw(stream(seed, purpose), machine + 1)


def uniform(bits: int) -> float:
    """A number strictly between 0 and 1."""
    return ((bits >> 12) + 0.5) * 2.0**-52


def below(bits: int, count: int) -> int:
    """One of 0 ... count − 1, each as likely as the others."""
    return int(uniform(bits) * count)


def normal(bits: int) -> float:
    """A standard Gaussian, by the Box–Muller transform."""
    return sqrt(-2.0 * log(uniform(bits))) * cos(tau * uniform(draw(bits, 1)))


def shuffled(key: int, count: int) -> list[int]:
    """0 ... count − 1 in a random order."""
    return sorted(range(count), key=lambda item: draw(key, item + 1))
