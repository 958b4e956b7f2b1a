"""Turns a plain function, and every function that it calls, into one that numba can compile."""

import hashlib
import math
import pickle
from collections.abc import Callable, Iterator, Mapping
from inspect import ismodule
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from slotlab.lab.engine import vector_maths
from slotlab.model import luck, portable
from slotlab.model.players import algorithm

Swaps = Mapping[Callable[..., Any], Callable[..., Any]]

# The swaps within a module. Those of log, sin and cos move a continuous draw in its last digits; the rest are exact.
_OWN_SWAPS: dict[str, Swaps] = {
    algorithm.__name__: {luck.wrap: np.uint64},
    luck.__name__: {
        luck.wrap: np.uint64,
        math.log: portable.unchecked_log,
        math.sin: vector_maths.first_turn_sin,
        math.cos: vector_maths.first_turn_cos,
    },
    portable.__name__: {portable.near_one: vector_maths.near_one, portable.two_to: vector_maths.two_to},
}
_translated: dict[str, "Translation"] = {}


class Translation(NamedTuple):
    compiled: Any
    fingerprint: str  # of all the code and constants that went into it
    words: frozenset[str]  # the names and strings in that code


def translate(
    function: Any, swaps: Swaps | None = None, bindings: Mapping[str, Any] | None = None, **options: Any
) -> Translation:
    """`swaps` replaces functions wherever they are called. `bindings` replaces the engine's global names.
    `options` go to numba; without any, the function is inlined into its callers.

    numba's disk cache notices a change only in the outermost function's own file. It is keyed by
    name, though, so each name here carries a fingerprint of everything below it.
    """
    in_force = {**_OWN_SWAPS.get(function.__module__, {}), **(swaps or {})}
    scope, ingredients = dict(function.__globals__), [_code_ingredients(function.__code__), repr(options)]
    ingredients += [
        repr(function.__defaults__),
        *(_describe(cell.cell_contents, set()) for cell in function.__closure__ or ()),
    ]
    words = set(_words(function.__code__))
    for name in sorted(words & set(scope)):
        value = (bindings or {}).get(name, scope[name])
        if callable(value) and not isinstance(value, Translation):
            value = in_force.get(value, value)
        if isinstance(value, FunctionType) and not (value.__module__ or "").startswith(("numpy", "numba")):
            value = translate(
                value, swaps, bindings if (value.__module__ or "").startswith("slotlab.lab.engine") else None
            )
        if isinstance(value, Translation):
            scope[name] = value.compiled
            ingredients.append(value.fingerprint)
            words |= value.words
        else:
            scope[name] = value
            ingredients.append(_describe(value, words))

    fingerprint = hashlib.sha256(repr(ingredients).encode()).hexdigest()[:16]
    if fingerprint not in _translated:
        copy = FunctionType(function.__code__, scope, function.__name__, function.__defaults__, function.__closure__)
        copy.__qualname__ = f"{function.__name__}_{fingerprint}"
        _translated[fingerprint] = Translation(_compile(copy, options), fingerprint, frozenset(words))
    return _translated[fingerprint]


def _compile(function: FunctionType, options: Mapping[str, Any]) -> Any:
    always = {"error_model": "numpy", "no_cfunc_wrapper": True}
    if options:
        return numba.njit(function, **always, **options)
    if function.__module__.startswith("slotlab.lab.engine"):
        # Unlike njit, this is not compiled again for each constant passed in; but a plug-in could not hold it in a
        # variable. The engine makes no arrays, so it is spared the slow counting of references to them.
        return register_jitable(**always, forceinline=True, _nrt=False)(function)
    return numba.njit(function, **always, forceinline=True, no_cpython_wrapper=True, _nrt=True)


def _words(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _words(constant)
        elif isinstance(constant, str):
            yield constant


def _code_ingredients(code: CodeType) -> str:
    constants = [_code_ingredients(item) if isinstance(item, CodeType) else repr(item) for item in code.co_consts]
    return repr((code.co_name, code.co_code, code.co_names, code.co_varnames, code.co_argcount, constants))


def _describe(value: Any, words: set[str]) -> str:
    """The same text in every process for the same value. Of a module, the parts that the code might name count."""
    if isinstance(value, ModuleType):
        parts = [vars(value)[word] for word in sorted(words & set(vars(value)))]
        return repr([value.__name__, *(_describe(part, set()) for part in parts if not ismodule(part))])
    if hasattr(value, "py_func"):  # the user's own numba function
        return translate(value.py_func).fingerprint
    if isinstance(value, np.ndarray):
        return hashlib.sha256(pickle.dumps(value)).hexdigest()
    if callable(value):
        return f"{getattr(value, '__name__', '')} {getattr(value, '_fields', '')}"
    return repr(value)
