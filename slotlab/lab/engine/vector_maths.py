"""log, exp, cos and sin as plain arithmetic, which a processor can do for eight runs at once.

A call to the C library would force one run at a time. These agree with it to the last digit or two.
"""

from collections.abc import Callable
from math import copysign, factorial, floor, log, pi, sqrt
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

_LN2 = log(2)
_LN2_HIGH = floor(_LN2 * 2**32) / 2**32  # short enough that its multiples are exact
_LN2_LOW = 1.9082149292705877e-10  # ln 2 − _LN2_HIGH, from more digits than a float holds
_ROOT_HALF = int(np.float64(sqrt(0.5)).view(np.int64))

# Taylor series, lowest power first.
_ATANH = tuple(2 / n for n in range(1, 22, 2))
_EXP = tuple(1 / factorial(n) for n in range(14))
_SINE = tuple((-1) ** (n // 2) / factorial(n) for n in range(1, 22, 2))


def _reinterpret(source: Any, target: Any) -> Callable[..., Any]:
    def typed(typing_context: Any, value: Any) -> Any:
        return target(source), lambda context, builder, _, args: builder.bitcast(
            args[0], context.get_value_type(target)
        )

    function: Callable[..., Any] = intrinsic(typed)
    return function


def _count_bits(typing_context: Any, bits: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, _, args: builder.ctpop(args[0])


def _estrin(typing_context: Any, coefficients: Any, x: Any) -> Any:
    """Adds neighbouring terms in pairs, so that the processor need not wait for one term to start the next."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        terms, power = [builder.extract_value(args[0], n) for n in range(len(coefficients))], args[1]
        while len(terms) > 1:
            pairs = zip(terms[::2], terms[1::2], strict=False)
            sums = [builder.fadd(a, builder.fmul(b, power, flags=["contract"]), flags=["contract"]) for a, b in pairs]
            terms, power = sums + terms[2 * len(sums) :], builder.fmul(power, power)
        return terms[0]

    return types.float64(coefficients, types.float64), emit


_bits_of = _reinterpret(types.float64, types.int64)
_float_of = _reinterpret(types.int64, types.float64)
_polynomial: Callable[[tuple[float, ...], float], float] = intrinsic(_estrin)
count_bits: Callable[[int], int] = intrinsic(_count_bits)


def positive_log(x: float) -> float:
    """For x from 1e-307 up: splits x into m × 2^e with m near 1, where the series is short."""
    bits = _bits_of(x)
    exponent: int = (bits - _ROOT_HALF) >> 52
    m: float = _float_of(bits - (exponent << 52))
    s = (m - 1) / (m + 1)
    return int(np.int32(exponent)) * _LN2 + s * _polynomial(_ATANH, s * s)


def moderate_exp(x: float) -> float:
    """For x within ±700."""
    doublings = float(np.rint(x * (1 / _LN2)))
    power_of_two: float = _float_of((int(np.int32(doublings)) + 1023) << 52)
    return power_of_two * _polynomial(_EXP, x - doublings * _LN2_HIGH - doublings * _LN2_LOW)


def first_turn_cos(x: float) -> float:
    """For x from 0 to 2π."""
    y = abs(x - pi) - pi / 2
    return y * _polynomial(_SINE, y * y)


def first_turn_sin(x: float) -> float:
    """For x from 0 to 2π."""
    y = pi / 2 - abs(abs(x - pi) - pi / 2)
    return copysign(y * _polynomial(_SINE, y * y), pi - x)
