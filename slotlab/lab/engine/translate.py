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
from slotlab.model import luck

Swaps = Mapping[Callable[..., Any], Callable[..., Any]]

# Only slotlab's own functions get these: it knows that their arguments stay in range.
_OWN_SWAPS: Swaps = {
    luck.wrap: np.uint64,
    math.log: vector_maths.positive_log,
    math.exp: vector_maths.moderate_exp,
    math.sin: vector_maths.first_turn_sin,
    math.cos: vector_maths.first_turn_cos,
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

    numba's disk cache notices a change only in the outermost function's own file. It is keyed by
    name, though, so each name here carries a fingerprint of everything below it.
    """
    in_force = {**(_OWN_SWAPS if function.__module__.startswith("slotlab.") else {}), **(swaps or {})}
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
        # Counting references to arrays is slow, and only the model's functions ever make one.
        allocates = not function.__module__.startswith("slotlab.lab.engine")
        inlined = {"forceinline": True, "no_cpython_wrapper": True, "_nrt": allocates}
        if options:
            compiled = numba.njit(copy, error_model="numpy", no_cfunc_wrapper=True, **options)
        else:
            compiled = register_jitable(error_model="numpy", no_cfunc_wrapper=True, **inlined)(copy)
        _translated[fingerprint] = Translation(compiled, fingerprint, frozenset(words))
    return _translated[fingerprint]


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
