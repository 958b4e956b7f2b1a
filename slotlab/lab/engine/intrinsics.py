"""Small operations written as compiler instructions, so that the loops around them can take many runs at a time."""

from collections.abc import Callable
from math import copysign, factorial, pi
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from slotlab.lab.engine.lanes import ROW
from slotlab.model.portable import ROOT_HALF

_ROOT_HALF_BITS = int(np.float64(ROOT_HALF).view(np.int64))
_SINE = tuple((-1) ** (n // 2) / factorial(n) for n in range(1, 22, 2))  # its Taylor series, lowest power first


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


def _cells(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """Pointers to one lane's cell in as many rows as the third argument has numbers."""
    array_type, _, value_type = signature.args
    data = context.make_array(array_type)(context, builder, args[0]).data
    rows = range(len(value_type) if isinstance(value_type, types.BaseTuple) else 1)
    return [builder.gep(data, [builder.add(args[1], args[1].type(row * ROW))], inbounds=True) for row in rows]


def _read_down(typing_context: Any, array: Any, start: Any, like: Any) -> Any:
    """Reads a float, or a tuple of floats like this one, from one lane's cell in successive rows."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = [builder.load(pointer) for pointer in _cells(context, builder, signature, args)]
        return context.make_tuple(builder, like, values) if isinstance(like, types.BaseTuple) else values[0]

    return like(array, start, like), emit


def _write_down(typing_context: Any, array: Any, start: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_tuple = isinstance(value, types.BaseTuple)
        for row, pointer in enumerate(_cells(context, builder, signature, args)):
            number, kind = (builder.extract_value(args[2], row), value[row]) if is_tuple else (args[2], value)
            builder.store(context.cast(builder, number, kind, types.float64), pointer)
        return context.get_dummy_value()

    return types.none(array, start, value), emit


read_down: Callable[[Any, int, Any], Any] = intrinsic(_read_down)
write_down: Callable[[Any, int, Any], None] = intrinsic(_write_down)
_bits_of = _reinterpret(types.float64, types.int64)
_float_of = _reinterpret(types.int64, types.float64)
_polynomial: Callable[[tuple[float, ...], float], float] = intrinsic(_estrin)
count_bits: Callable[[int], int] = intrinsic(_count_bits)


def near_one(x: float) -> tuple[float, int]:
    """Exactly `portable.near_one`, by moving the bits of the exponent."""
    bits = _bits_of(x)
    exponent = (bits - _ROOT_HALF_BITS) >> 52
    return _float_of(bits - (exponent << 52)), int(np.int32(exponent))


def two_to(whole: float) -> float:
    power: float = _float_of((int(np.int32(whole)) + 1023) << 52)
    return power


def first_turn_cos(x: float) -> float:
    """For x from 0 to 2π."""
    y = abs(x - pi) - pi / 2
    return y * _polynomial(_SINE, y * y)


def first_turn_sin(x: float) -> float:
    """For x from 0 to 2π."""
    y = pi / 2 - abs(abs(x - pi) - pi / 2)
    return copysign(y * _polynomial(_SINE, y * y), pi - x)
