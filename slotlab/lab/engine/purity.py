"""Decides whether a plug-in's functions are plain arithmetic. Only those can be compiled, or asked about any round."""

import builtins
import dis
import inspect
import math
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from slotlab.text.messages import tr

# What plain arithmetic may call. strict.py checks the first two groups.
REAL_FUNCTIONS = (
    *(
        getattr(math, name)
        for name in [
            "sqrt",
            "log",
            "log2",
            "log10",
            "log1p",
            "exp",
            "expm1",
            "sin",
            "cos",
            "tan",
            "atan",
            "tanh",
            "erf",
            "erfc",
            "lgamma",
        ]
    ),
    *(getattr(np, name) for name in ["sqrt", "log", "log2", "log10", "log1p", "exp", "expm1", "sin", "cos", "tanh"]),
)
ROUNDING_FUNCTIONS = (int, round, math.floor, math.ceil)
_OTHER_FUNCTIONS = (
    abs,
    bool,
    float,
    len,
    max,
    min,
    pow,
    range,
    math.pow,
    math.fabs,
    math.isinf,
    math.isnan,
    math.isfinite,
    np.abs,
    np.maximum,
    np.minimum,
)
_OUR_MATHS = ("slotlab.model.luck", "slotlab.model.portable", "slotlab.model.players")
_CHANGES_STATE = {
    "STORE_GLOBAL",
    "DELETE_GLOBAL",
    "DELETE_FAST",
    "STORE_DEREF",
    "STORE_ATTR",
    "STORE_SUBSCR",
    "IMPORT_NAME",
}
_BIT_OPERATORS = {"<<", ">>", "&", "|", "^"}  # compiled, they keep only 64 bits
_NEVER_FALLS_THROUGH = ("RETURN_VALUE", "RETURN_CONST", "RAISE_VARARGS", "JUMP_FORWARD", "JUMP_BACKWARD")


class Impure(Exception):
    """It uses something that may have a state, or that numba treats differently. The argument is that thing's name."""


def is_ours(function: Any) -> bool:
    return str(function.__module__).startswith("slotlab.")


def names_loaded(code: CodeType, *opnames: str) -> set[str]:
    return {step.argval for block in _blocks(code) for step in dis.get_instructions(block) if step.opname in opnames}


def fingerprint(value: Any, name: str, within: tuple[Any, ...] = ()) -> str:
    """All the code and constants that the value stands for, as text that is the same in every process."""
    if value is None or isinstance(value, bool | int | float | str):
        return repr(value)
    if isinstance(value, tuple):
        return repr([getattr(value, "_fields", ()), *(fingerprint(item, name, within) for item in value)])
    if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
        return repr((value._fields, fingerprint(value.__new__.__defaults__, name)))
    if any(value is known for known in (*REAL_FUNCTIONS, *ROUNDING_FUNCTIONS, *_OTHER_FUNCTIONS)):
        return repr(value)
    if isinstance(value, FunctionType) and str(value.__module__).startswith(_OUR_MATHS):
        return f"{value.__module__}.{value.__qualname__}"
    if isinstance(value, FunctionType) and value not in within and not vars(value):
        return repr(list(_ingredients(value, (*within, value))))
    raise Impure(name)


def _ingredients(function: FunctionType, within: tuple[Any, ...]) -> Iterator[object]:
    code, visible = function.__code__, vars(builtins) | function.__globals__
    yield fingerprint((function.__defaults__, *(function.__kwdefaults__ or {}).values()), function.__name__)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        yield fingerprint(cell.cell_contents, name, within)
    for block in _blocks(code):
        yield block.co_code, block.co_names, [repr(item) for item in block.co_consts if not isinstance(item, CodeType)]
        if block.co_exceptiontable:  # it would catch what strict.py raises
            raise Impure("try")
        _check_assigned(block)
        for step, following in pairwise(dis.get_instructions(block)):
            if step.opname == "UNARY_INVERT":
                raise Impure("~")
            if step.opname == "BINARY_OP" and step.argrepr.removesuffix("=") in _BIT_OPERATORS:
                raise Impure(step.argrepr)
            if step.opname in _CHANGES_STATE:
                raise Impure(step.argval or f"{function.__name__}: [...] =")
            if step.opname == "LOAD_GLOBAL":
                name, value = step.argval, visible.get(step.argval, NotImplemented)
                if isinstance(value, ModuleType) and following.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                    name, value = f"{name}.{following.argval}", vars(value).get(following.argval, NotImplemented)
                yield fingerprint(value, name, within)


def _check_assigned(code: CodeType) -> None:
    """Follows every path. Compiled code reads an unassigned local as some number, where Python raises."""
    steps = list(dis.get_instructions(code))
    places = {step.offset: place for place, step in enumerate(steps)}
    arguments, *starred = inspect.getargs(code)
    pending, seen = [(0, name) for name in code.co_varnames if name not in (*arguments, *starred)], set()
    while pending:
        place, name = visit = pending.pop()
        step = steps[place]
        named = name in (step.argval if isinstance(step.argval, tuple) else (step.argval,))
        if visit in seen or (named and "STORE_FAST" in step.opname):
            continue
        if named and step.opname in ("LOAD_FAST", "LOAD_FAST_CHECK"):
            raise Impure(tr("{name}, which may be unassigned", name=name))
        seen.add(visit)
        if step.opcode in dis.hasjrel:
            pending.append((places[step.argval], name))
        if step.opname not in _NEVER_FALLS_THROUGH:
            pending.append((place + 1, name))


def _blocks(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _blocks(constant)
