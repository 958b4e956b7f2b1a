"""log and exp as plain arithmetic, for scores that take them of each machine's statistics.

The engine can work these out for many runs at once, which it cannot do with the C library's. They round alike there and
here, down to the last bit, and that bit decides between machines whose averages are all but equal. Out of range they
give NaN.
"""

from math import factorial, frexp, inf, ldexp, nan, sqrt

ROOT_HALF = sqrt(0.5)
_LN2 = 0.6931471805599453
_LN2_HIGH = int(_LN2 * 2**32) / 2**32  # short enough that its multiples are exact
_LN2_LOW = 1.9082149292705877e-10  # ln 2 − _LN2_HIGH, from more digits than a float holds
_NO_FRACTIONS = 1.5 * 2**52  # floats this large are whole numbers, so adding it rounds
_EXP_SERIES = tuple(1 / factorial(n) for n in reversed(range(14)))


def log(x: float) -> float:
    return unchecked_log(x) if 1e-307 <= x < inf else nan


def unchecked_log(x: float) -> float:
    """Near 1, ln m = 2s + 2s³/3 + 2s⁵/5 + … with a small s."""
    m, doublings = near_one(x)
    s = (m - 1) / (m + 1)
    s2 = s * s
    s4 = s2 * s2
    s8 = s4 * s4
    # In groups, so that the processor need not wait for one term to start the next.
    first = 2 + s2 * (2 / 3) + s4 * (2 / 5 + s2 * (2 / 7))
    second = 2 / 9 + s2 * (2 / 11) + s4 * (2 / 13 + s2 * (2 / 15))
    third = 2 / 17 + s2 * (2 / 19)
    return doublings * _LN2 + s * (first + s8 * (second + s8 * third))


def exp(x: float) -> float:
    if not abs(x) <= 700:
        return nan
    doublings = x * (1 / _LN2) + _NO_FRACTIONS - _NO_FRACTIONS
    rest, total = x - doublings * _LN2_HIGH - doublings * _LN2_LOW, 0.0
    for term in _EXP_SERIES:
        total = total * rest + term
    return two_to(doublings) * total


def near_one(x: float) -> tuple[float, int]:
    """m from √½ up to √2, and n, such that x = m × 2ⁿ."""
    m, n = frexp(x)
    return (2 * m, n - 1) if m < ROOT_HALF else (m, n)


def two_to(whole: float) -> float:
    return ldexp(1.0, int(whole))
