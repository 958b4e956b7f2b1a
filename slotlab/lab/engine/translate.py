"""Turns a plain function, and every function that it calls, into one that numba can compile."""

import builtins
import math
from collections.abc import Callable, Mapping
from functools import cache
from types import CellType, FunctionType, ModuleType
from typing import Any
from uuid import uuid4

import numba
import numpy as np
from numba.extending import register_jitable

from slotlab.lab.engine import intrinsics, strict
from slotlab.lab.engine.purity import is_ours, names_loaded
from slotlab.model import luck, portable
from slotlab.model.players import algorithm

Swaps = tuple[tuple[Callable[..., Any], Callable[..., Any]], ...]  # a function, and the one to call in its place

# The swaps within a module. Those of log, sin and cos move a continuous draw in its last digits; the rest are exact.
_OWN_SWAPS: dict[str, Mapping[Any, Any]] = {
    algorithm.__name__: {luck.wrap: np.uint64},
    luck.__name__: {
        luck.wrap: np.uint64,
        math.log: portable.unchecked_log,
        math.sin: intrinsics.first_turn_sin,
        math.cos: intrinsics.first_turn_cos,
    },
    portable.__name__: {portable.near_one: intrinsics.near_one, portable.two_to: intrinsics.two_to},
}
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def inlined(function: Any, swaps: Swaps = ()) -> Any:
    """For other compiled functions to call.

    None may stay a call: the process that compiles would bind it to an early copy, made before vectorising, which runs
    five times slower.
    """
    copy = _rebound(function, swaps, uuid4().hex)
    if not is_ours(function):
        return strict.compile_strictly(copy)
    if function.__module__.startswith("slotlab.lab.engine"):
        # Unlike njit, this is not compiled again for each constant passed in; but a plug-in could not hold it in a
        # variable. The engine makes no arrays, so it is spared the slow counting of references to them.
        return register_jitable(**_OPTIONS, forceinline=True, _nrt=False)(copy)
    return numba.njit(copy, **_OPTIONS, forceinline=True, no_cpython_wrapper=True, _nrt=True)


def outermost(function: Any, name: str) -> Any:
    """For Python to call. numba files it on disk under this name."""
    return numba.njit(_rebound(function, (), name), **_OPTIONS, nogil=True, _nrt=False)


def _rebound(function: FunctionType, swaps: Swaps, name: str) -> FunctionType:
    """A copy whose globals and closure hold compiled functions in place of plain ones."""
    own_swaps = _OWN_SWAPS.get(function.__module__, {}) if is_ours(function) else strict.SWAPS
    in_force, code = {**own_swaps, **dict(swaps)}, function.__code__

    def resolved(value: Any) -> Any:
        if isinstance(value, ModuleType) and not is_ours(function):  # as in math.log(x), or helper.bonus(x)
            stand_in, used = ModuleType(f"{value.__name__}_{name}"), names_loaded(code, "LOAD_ATTR", "LOAD_METHOD")
            vars(stand_in).update({key: resolved(vars(value)[key]) for key in used & vars(value).keys()})
            return stand_in
        value = in_force.get(value, value) if callable(value) else value
        return inlined(value, swaps) if isinstance(value, FunctionType) else value

    visible = vars(builtins) | function.__globals__
    scope = function.__globals__ | {key: resolved(visible[key]) for key in names_loaded(code, "LOAD_GLOBAL")}
    cells = tuple(CellType(resolved(cell.cell_contents)) for cell in function.__closure__ or ())
    copy = FunctionType(code, scope, function.__name__, function.__defaults__, cells)
    copy.__qualname__ = f"{function.__name__}_{name}"
    return copy
