"""Points at the line of a plug-in that went wrong."""

import sys
import traceback
from collections.abc import Callable
from math import isnan
from numbers import Real
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from slotlab.model.players.algorithm import Stats, Turn
from slotlab.text.errors import InputError, quoted, unknown_name
from slotlab.text.messages import tr_later


def checked_score(score: Callable[..., Any], source: Path, arguments: tuple[Any, ...]) -> float:
    try:
        value = score(*arguments)
    except Exception as error:
        raise blame_error(source, error, score.__code__.co_firstlineno) from None
    if isinstance(value, Real | np.bool_) and not isnan(value):
        return float(value)
    machine, turn = arguments[:2]
    raise InputError(
        f"{source}, line {_returning_line(score, arguments)}: the score of machine {machine.number + 1} "
        f"on pull {turn.t} is {quoted(value).replace('nan', 'NaN')}, which is not a number."
    )


def blame_error(source: Path, error: BaseException, otherwise: int = 1) -> InputError:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(source)]
    if isinstance(error, SyntaxError) and not lines:
        return InputError(f"{source}, line {error.lineno}: {error.msg}.")
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, AttributeError) and isinstance(error.obj, Stats | Turn):
        what = str(unknown_name(tr_later("Unknown field {name}."), error.name or "", error.obj._fields))
    return InputError(f"{source}, line {lines[-1] if lines else otherwise}: {what}")


def _returning_line(score: Callable[..., Any], arguments: tuple[Any, ...]) -> int:
    lines = [score.__code__.co_firstlineno]

    def note_return(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is score.__code__:
            lines.append(frame.f_lineno)

    earlier = sys.getprofile()
    sys.setprofile(note_return)
    try:
        score(*arguments)
    finally:
        sys.setprofile(earlier)
    return lines[-1]
