"""Runs a plug-in's file afresh for each game, with its helpers and its random generators as new."""

import inspect
import pickle
import random
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
from slotlab.plugins.checked import located
from slotlab.plugins.protocol import Source
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later

MODULE = "_slotlab_plugin"
_METHODS = {"__init__": ("self", "machines", "pulls"), "choose": ("self",), "update": ("self", "machine", "reward")}


class FreshLoader:
    """Gives the plug-in's record again and again, each time with no trace of the last."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._compiled: dict[str, CodeType] = {}
        self._helpers: set[str] = set()
        if not source.pickled:
            self._import_helpers_from(str(source.path.parent))

    def load(self, seed: int) -> Algorithm:
        key = luck.stream(seed, luck.DICE)
        random.seed(key)
        np.random.seed(divmod(key, 2**32))
        if self.source.pickled:
            from cloudpickle import cloudpickle

            cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()  # or it would reuse the last game's class
            return _implied_record(pickle.loads(self.source.code), self.source)
        self._forget_helpers()
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = str(self.source.path)
        exec(self._code(module.__file__, self.source.code), vars(module))
        helpers = [vars(sys.modules[name]) for name in self._helpers & sys.modules.keys()]
        return _record_in(module, self.source, {id(value) for names in helpers for value in names.values()})

    @contextmanager
    def folder_hidden(self) -> Iterator[None]:
        """For our own late imports, which a stray timeit.py beside the plug-in must not answer."""
        finders, folder = sys.path_importer_cache, str(self.source.path.parent)
        if self.source.pickled:
            yield
            return
        self._forget_helpers()
        finder, finders[folder] = finders[folder], FileFinder(folder)
        try:
            yield
        finally:
            finders[folder] = finder

    def _forget_helpers(self) -> None:
        for name in [name for name in sys.modules if name.partition(".")[0] in self._helpers]:
            del sys.modules[name]

    def _code(self, path: str, text: bytes) -> CodeType:
        if path not in self._compiled:
            if b"\0" in text:
                raise InputError(tr("{path} is not UTF-8 text. Save it as UTF-8.", path=path))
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


def seed_new_generators_from_ours() -> None:
    """random.Random() and np.random.default_rng() would otherwise ask the system."""
    seed = random.Random.seed

    def seed_from_ours(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, random.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_from_ours  # type: ignore[method-assign]
    vars(np.random.bit_generator)["randbits"] = random.getrandbits


def _record_in(module: ModuleType, source: Source, imported: set[int]) -> Algorithm:
    """What the file itself defines comes before what it imports. `imported` has the ids of its helpers' values."""
    names = vars(module)
    records = [value for value in names.values() if isinstance(value, Algorithm) and value not in BUILT_IN.values()]
    players = {
        name: value
        for name, value in names.items()
        if (inspect.isclass(value) and hasattr(value, "choose")) or (name == "score" and inspect.isfunction(value))
    }
    own = {name: value for name, value in players.items() if value.__module__ == MODULE}
    if records := [record for record in records if id(record) not in imported] or ([] if own else records):
        return _declared_record(records[-1], source)
    if len(set(own.values())) > 1 and "Player" not in own:
        message = tr_later("{path} has several players: {names}. Keep one, or call one class Player.")
        raise InputError(tr(message, path=source.path, names=", ".join(own)))
    if given := own.get("Player") or next(iter(own.values()), None) or players.get("Player") or players.get("score"):
        return _implied_record(given, source)
    message = tr_later("{path} has no function score(machine, turn), and no class Player with choose and update.")
    raise InputError(tr(message, path=source.path))


def _declared_record(record: Algorithm, source: Source) -> Algorithm:
    try:
        memory, start = as_floats(record.memory), as_floats(record.survey_start)
    except (TypeError, ValueError):
        problem = tr("{path}: a memory or a survey must be a float, or a NamedTuple of floats.", path=source.path)
        raise InputError(problem) from None
    name = re.sub(r"[\W_]+", "-", record.name.lower())
    return replace(record, name=name, memory=memory, survey_start=start, needs=Needs(), source=source.path)


def _check_signatures(given: Any, extras: list[inspect.Parameter]) -> None:
    is_class = inspect.isclass(given)
    if bare := [extra.name for extra in extras if extra.default is extra.empty]:
        problem = tr("give '{name}' a default, as in {name}=1.0.", name=bare[0])
        raise _at_definition(given.__init__ if is_class else given, given, problem)
    for name, arguments in _METHODS.items() if is_class else [("score", ("machine", "turn"))]:
        function = inspect.getattr_static(given, name, None) if is_class else given
        try:
            if function in (None, object.__init__) or inspect.isfunction(function):
                inspect.signature(function if inspect.isfunction(function) else lambda: 0).bind(*arguments)
        except TypeError:
            problem = tr("expected {signature}.", signature=f"def {name}({', '.join(arguments)})")
            raise _at_definition(function, given, problem) from None


def _at_definition(function: Any, owner: Any, problem: str) -> InputError:
    """A method that is missing, or that a dataclass wrote, is blamed on its class."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if not code or code.co_filename == "<string>":
        with suppress(OSError, TypeError):  # a notebook's class has no source
            return located(inspect.getfile(owner), inspect.getsourcelines(owner)[1], problem)
        code = getattr(owner, "choose", owner).__code__
    return located(code.co_filename, code.co_firstlineno, problem)


def _implied_record(given: Any, source: Source) -> Algorithm:
    """A bare function or class takes its file's name, its docstring and its defaults. A class stands as its `score`."""
    extras = [p for p in list(inspect.signature(given).parameters.values())[2:] if p.kind is p.POSITIONAL_OR_KEYWORD]
    _check_signatures(given, extras)
    defaults = {extra.name: extra.default for extra in extras if isinstance(extra.default, int | float)}

    def plan(briefing: Briefing, settings: Settings) -> Plan:
        whole = {name: int(x) for name, x in settings.items() if isinstance(defaults[name], int) and x.is_integer()}
        arguments = {extra.name: extra.default for extra in extras} | dict(settings) | whole
        return Plan(briefing, 0 if inspect.isclass(given) else 1, tuple(arguments.values()))

    parameters = tuple(_parameter(name, default) for name, default in defaults.items())
    description = (inspect.getdoc(given) or tr_later("An algorithm of your own.")).splitlines()[0]
    label, citation = source.name.capitalize(), source.path.name
    return Algorithm(source.name, label, description, citation, given, parameters, plan, source=source.path)


def _parameter(name: str, default: float) -> Parameter:
    whole_steps = (min(1, default), max(10, 4 * default)) if isinstance(default, int) else None
    return Parameter(name, tr_later("a setting of this plug-in"), float(default), slider=whole_steps)
