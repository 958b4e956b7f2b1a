"""Plays a plug-in in the interpreter, and points at its line when something goes wrong."""

import inspect
import sys
import traceback
from dataclasses import replace
from math import inf, isnan
from numbers import Integral, Real
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from slotlab.model.autoplayer import AutoPlayer, Choice, GameInfo, Reason
from slotlab.model.history import History
from slotlab.model.players.algorithm import Algorithm, Outcome, Stats, Turn, as_floats
from slotlab.model.players.player import Player
from slotlab.plugins.protocol import Source
from slotlab.text.errors import InputError, quoted, unknown_name
from slotlab.text.messages import tr, tr_later

_WHOLE, _REAL = (int, Integral), (float, Real, np.bool_)  # the first of each is much the quickest to check


class ClassPlayer(AutoPlayer):
    """Plays a class with `choose` and `update`. Like any auto-player, it numbers the machines in its own order."""

    def __init__(self, player: Player, info: GameInfo) -> None:
        super().__init__(player, info)
        self._theirs: Any = self.algorithm.score(len(self.turns), info.briefing.horizon, *self.plan.arguments)

    def choose(self) -> Choice:
        number, count = self._theirs.choose(), len(self.turns)
        if not (isinstance(number, _WHOLE) and 0 <= int(number) < count):
            message = tr_later("on pull {t:,}, choose returned {value}, and not a machine from 0 to {last}.")
            problem = tr(message, t=self.seen.rounds + 1, value=quoted(number), last=count - 1)
            code = inspect.unwrap(type(self._theirs).choose).__code__
            raise located(code.co_filename, code.co_firstlineno, problem)
        return Choice(self.turns[int(number)], Reason.UNKNOWN)

    def update(self, pulled: int, reward: float) -> None:
        self.seen.add(pulled, reward)
        self._theirs.update(self.turns.index(pulled), reward)


class Replay:
    """The choices of a player with a state of its own, which must be asked once a round, and in order."""

    def __init__(self, auto: AutoPlayer) -> None:
        self._auto, self._choices = auto, list[Choice]()

    def choice_after(self, history: History, rounds: int) -> Choice:
        while len(self._choices) <= rounds:
            for machine, reward in history.between(self._auto.seen.rounds, len(self._choices)):
                self._auto.update(machine, reward)
            self._choices.append(self._auto.choose())
        return self._choices[rounds]


def checked_player(player: Player, info: GameInfo) -> AutoPlayer:
    if inspect.isclass(player.algorithm.score):
        return ClassPlayer(player, info)
    auto = AutoPlayer(player, info)
    auto.algorithm = _checked(auto.algorithm)
    return auto


def blame(source: Source, error: BaseException) -> InputError:
    """Names the innermost line of the plug-in or its helpers."""
    own = {str(source.path), *source.helpers}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in own]
    if isinstance(error, SyntaxError) and error.filename in own:
        return located(error.filename, error.lineno, f"{error.msg}.")
    problem = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SystemExit):
        problem = tr("it called exit(). A player must return its answer.")
    if isinstance(error, AttributeError) and isinstance(error.obj, Stats | Turn | Outcome):
        problem = str(unknown_name(tr_later("Unknown field {name}."), error.name or "", error.obj._fields))
    return located(frames[-1].filename, frames[-1].lineno, problem) if frames else located(source.path, 1, problem)


def located(path: str | Path, line: int | None, problem: str) -> InputError:
    return InputError(tr("{path}, line {line}: {problem}", path=path, line=line, problem=problem))


def _checked(algorithm: Algorithm) -> Algorithm:
    def score(machine: Stats, turn: Turn, *arguments: Any) -> float:
        value: Any = algorithm.score(machine, turn, *arguments)
        if isinstance(value, _REAL) and not isnan(value) and (not algorithm.by_lot or 0 <= float(value) < inf):
            return float(value)
        message = tr_later("the score of machine {machine} on pull {t} is {value}, which is not a usable number.")
        problem = tr(message, machine=machine.number + 1, t=turn.t, value=quoted(value).replace("nan", "NaN"))
        raise _at_return(algorithm.score, (machine, turn, *arguments), problem)

    def shaped_like(start: Any, function: Any) -> Any:
        def call(*arguments: Any) -> Any:
            value = function(*arguments)
            if type(value) is type(start) is not tuple or (np.shape(value) == np.shape(start) and value is not None):
                return as_floats(value)
            problem = tr("it returned {value}, which is not like {start}.", value=quoted(value), start=quoted(start))
            raise _at_return(function, arguments, problem)

        return function and call

    update, survey = (
        shaped_like(algorithm.memory, algorithm.update),
        shaped_like(algorithm.survey_start, algorithm.survey),
    )
    return replace(algorithm, score=score, update=update, survey=survey)


def _at_return(function: Any, arguments: tuple[Any, ...], problem: str) -> InputError:
    """Calls it again, to see which line it returns from."""
    code = inspect.unwrap(function).__code__
    lines = [code.co_firstlineno]

    def note_return(frame: FrameType, event: str, _: object) -> None:
        if event == "return" and frame.f_code is code:
            lines.append(frame.f_lineno)

    sys.setprofile(note_return)
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    return located(code.co_filename, lines[-1], problem)
