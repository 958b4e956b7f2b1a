"""Compiles a plug-in so that it raises wherever compiled arithmetic could differ from Python's.

A processor wraps a large whole number, and takes the log of 0 without complaint. Whatever raises here is played again
in the interpreter, which gives the true result or the true error.
"""

import math
import operator
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.core import ir
from numba.core.rewrites import Rewrite, register_rewrite
from numba.extending import overload

from slotlab.lab.engine.purity import REAL_FUNCTIONS, ROUNDING_FUNCTIONS

_EXACT = 2.0**53  # whole numbers below this are the same as floats


def _real(function: Any) -> Any:
    def checked(x: float) -> Any:
        result = function(x)
        if not math.isfinite(result):
            raise ArithmeticError
        return result

    return numba.njit(checked, forceinline=True)


def _rounding(function: Any) -> Any:
    def checked(x: float) -> Any:
        if not abs(x) < _EXACT:
            raise ArithmeticError
        return function(x)

    return numba.njit(checked, forceinline=True)


def _arithmetic(operation: Any) -> Any:
    """A stand-in for a binary operator. It does not compile for the dice, whose 64 bits fit no signed number."""

    def real(a: Any, b: Any) -> Any:
        result = operation(a * 1.0, b * 1.0)
        if math.isnan(result) or (is_power and math.isinf(result)):
            raise ArithmeticError
        return result

    def choose(a: Any, b: Any) -> Any:
        # Two Booleans always raise: they may be numpy's, whose sum is their "or".
        limit = 0.0 if isinstance(a, types.Boolean) and isinstance(b, types.Boolean) else _EXACT

        def whole(a: Any, b: Any) -> Any:
            if not abs(operation(a * 1.0, b * 1.0)) < limit or (is_power and b < 0):
                raise ArithmeticError
            return operation(a, b)

        if all(isinstance(kind, types.Float | types.Boolean) or getattr(kind, "signed", False) for kind in (a, b)):
            return real if isinstance(a, types.Float) or isinstance(b, types.Float) else whole
        return None

    def stand_in(a: Any, b: Any) -> Any:
        raise NotImplementedError  # only its overload is ever run

    is_power = operation is operator.pow
    overload(stand_in, jit_options={"forceinline": True})(choose)
    return numba.njit(lambda a, b: stand_in(a, b), forceinline=True)


_NAMES = ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow")
_OPERATORS = {getattr(operator, name): _arithmetic(getattr(operator, name)) for name in _NAMES}
SWAPS: dict[Any, Any] = {
    **{function: _real(function) for function in REAL_FUNCTIONS},
    **{function: _rounding(function) for function in ROUNDING_FUNCTIONS},
    pow: _OPERATORS[operator.pow],
    math.pow: _OPERATORS[operator.pow],
}


@register_rewrite("before-inference")
class _CheckOperators(Rewrite):  # type: ignore[misc]
    """Turns each of a plug-in's arithmetic operators into a call of its stand-in."""

    def match(self, function: Any, block: Any, typemap: Any, calltypes: Any) -> bool:
        self._block = block
        return hasattr(function.func_id.func, "is_strict") and any(map(_stand_in_for, block.body))

    def apply(self) -> Any:
        block, body = self._block, []
        for statement in block.body:
            if stand_in := _stand_in_for(statement):
                expression, place = statement.value, statement.loc
                callee = block.scope.make_temp(place)
                body.append(ir.Assign(ir.Global("checked", stand_in, place), callee, place))
                statement.value = ir.Expr.call(callee, (expression.lhs, expression.rhs), (), place)
            body.append(statement)
        block.body = body
        return block


def _stand_in_for(statement: Any) -> Any:
    expression: Any = getattr(statement, "value", None)
    if not (isinstance(expression, ir.Expr) and expression.op in ("binop", "inplace_binop")):
        return None
    return _OPERATORS.get(expression.fn if expression.op == "binop" else expression.immutable_fn)


def compile_strictly(function: FunctionType) -> Any:
    vars(function)["is_strict"] = True
    return numba.njit(function, forceinline=True, boundscheck=True, no_cpython_wrapper=True, _nrt=True)


def checking_scores(score: Callable[..., float], by_lot: bool) -> Callable[..., float]:
    """A score must be a number, and one that is used as a chance must be finite and above zero."""

    def checked(machine: Any, turn: Any, *arguments: Any) -> float:
        value = float(score(machine, turn, *arguments))
        if math.isnan(value) or (by_lot and not 0 < value < math.inf):
            raise ArithmeticError
        return value

    return checked
