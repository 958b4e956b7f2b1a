"""Runs a plug-in's file afresh for each game, with its helpers and its random generators as new."""

import inspect
import pickle
import random
import re
import sys
from dataclasses import replace
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from slotlab.model import luck
from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Needs, Plan, Settings, as_floats
from slotlab.model.players.catalog import BUILT_IN
from slotlab.plugins.protocol import Source
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later

_MODULE = "_slotlab_plugin"


class FreshLoader:
    """Gives the plug-in's record again and again, each time with no trace of the last."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._compiled: dict[str, CodeType] = {}
        self._helpers: set[str] = set()
        _seed_new_generators_from_ours()
        if not source.pickled:
            self._import_helpers_from(str(source.path.parent))

    def load(self, seed: int) -> Algorithm:
        key = luck.stream(seed, luck.DICE)
        random.seed(key)
        np.random.seed(divmod(key, 2**32))
        if self.source.pickled:
            return _implied_record(pickle.loads(self.source.code), self.source)
        for name in [name for name in sys.modules if name.partition(".")[0] in self._helpers]:
            del sys.modules[name]
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(self.source.path)
        exec(self._code(module.__file__, self.source.code), vars(module))
        return _record_in(module, self.source)

    def _code(self, path: str, text: bytes) -> CodeType:
        if path not in self._compiled:
            self._compiled[path] = compile(text, path, "exec", dont_inherit=True)
        return self._compiled[path]

    def _import_helpers_from(self, folder: str) -> None:
        fresh, sources = self, self.source.helpers

        class HelperLoader(SourceFileLoader):
            def get_code(self, name: str) -> CodeType:
                """From its text, because Python would reuse its bytecode after a quick edit."""
                fresh._helpers.add(name)
                return fresh._code(self.path, sources.setdefault(self.path, Path(self.path).read_bytes()))

        sys.path.insert(0, folder)
        sys.path_importer_cache[folder] = FileFinder(folder, (HelperLoader, [".py"]))


def _seed_new_generators_from_ours() -> None:
    """random.Random() and np.random.default_rng() would otherwise ask the system."""
    seed = random.Random.seed

    def seed_from_ours(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_from_ours  # type: ignore[method-assign]
    vars(np.random.bit_generator)["randbits"] = random.getrandbits


def _record_in(module: ModuleType, source: Source) -> Algorithm:
    names = vars(module)
    if records := [
        value for value in names.values() if isinstance(value, Algorithm) and value not in BUILT_IN.values()
    ]:
        record = records[-1]
        try:
            memory, start = as_floats(record.memory), as_floats(record.survey_start)
        except (TypeError, ValueError):
            problem = tr("{path}: a memory or a survey must be a float, or a NamedTuple of floats.", path=source.path)
            raise InputError(problem) from None
        name = re.sub(r"[\W_]+", "-", record.name.lower())
        return replace(record, name=name, memory=memory, survey_start=start, needs=Needs(), source=source.path)
    if hasattr(names.get("Player"), "choose"):
        return _implied_record(names["Player"], source)
    if inspect.isfunction(names.get("score")):
        return _implied_record(names["score"], source)
    message = tr_later("{path} has no function score(machine, turn), and no class Player with choose and update.")
    raise InputError(tr(message, path=source.path))


def _implied_record(given: Any, source: Source) -> Algorithm:
    """A bare function or class takes its file's name, its docstring and its defaults. A class stands as its `score`."""
    defaults = {}
    for extra in list(inspect.signature(given).parameters.values())[2:]:
        if not isinstance(extra.default, int | float) or extra.kind is not extra.POSITIONAL_OR_KEYWORD:
            line = (given.__init__ if inspect.isclass(given) else given).__code__.co_firstlineno
            message = tr_later("{path}, line {line}: give '{name}' a number as its default, as in {name}=1.0.")
            raise InputError(tr(message, path=source.path, line=line, name=extra.name))
        defaults[extra.name] = extra.default

    def plan(briefing: Briefing, settings: Settings) -> Plan:
        whole = {name for name, value in settings.items() if isinstance(defaults[name], int) and value.is_integer()}
        arguments = tuple(int(value) if name in whole else value for name, value in settings.items())
        return Plan(briefing, 0 if inspect.isclass(given) else 1, arguments)

    parameters = tuple(_parameter(name, default) for name, default in defaults.items())
    description = (inspect.getdoc(given) or tr_later("An algorithm of your own.")).splitlines()[0]
    label, citation = source.name.capitalize(), source.path.name
    return Algorithm(source.name, label, description, citation, given, parameters, plan, source=source.path)


def _parameter(name: str, default: float) -> Parameter:
    whole_steps = (min(1, default), max(10, 4 * default)) if isinstance(default, int) else None
    return Parameter(name, tr_later("a setting of this plug-in"), float(default), slider=whole_steps)
