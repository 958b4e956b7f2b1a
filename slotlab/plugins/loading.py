"""A user's own algorithm: a Python file with a `score` function. It runs only when the user names it."""

import inspect
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.catalog import BUILT_IN
from slotlab.plugins.blame import blame_error
from slotlab.text.errors import InputError


def registry_with(plugins: Iterable[Path]) -> dict[str, Algorithm]:
    registry = dict(BUILT_IN)
    for plugin in plugins:
        load_plugin(plugin, registry)
    return registry


def load_plugin(path: Path, registry: dict[str, Algorithm]) -> Algorithm:
    """Adds it to the registry, in place of any earlier version of itself."""
    path = path.absolute()
    name = re.sub(r"[\W_]+", "-", path.stem.lower()).strip("-") or "plug-in"
    module = _run(path, f"_slotlab_plugin_{name}")
    records = [
        value for value in vars(module).values() if isinstance(value, Algorithm) and value not in BUILT_IN.values()
    ]
    algorithm = replace(records[-1] if records else _describe(module, name, path), source=path)
    if algorithm.name in BUILT_IN:
        raise InputError(f"{path}: '{algorithm.name}' is a built-in player. Give yours another name.")
    registry[algorithm.name] = algorithm
    return algorithm


def _run(path: Path, name: str) -> ModuleType:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))  # an import might reuse stale bytecode
    except (Exception, SystemExit) as error:
        raise blame_error(path, error) from None
    return module


def _describe(module: ModuleType, name: str, path: Path) -> Algorithm:
    """The record that a bare function implies: its file's name, its docstring and its defaults."""
    score = vars(module).get("score")
    if not inspect.isfunction(score):
        raise InputError(f"{path} has no function score(machine, turn).")
    parameters = []
    for extra in list(inspect.signature(score).parameters.values())[2:]:
        if not isinstance(extra.default, int | float) or extra.kind is not extra.POSITIONAL_OR_KEYWORD:
            where = f"{path}, line {score.__code__.co_firstlineno}"
            raise InputError(f"{where}: give '{extra.name}' a number as its default, as in {extra.name}=1.0.")
        parameters.append(Parameter(extra.name, "a setting of this plug-in", float(extra.default)))
    description = (inspect.getdoc(score) or "An algorithm of your own.").splitlines()[0]
    return Algorithm(name, name.capitalize(), description, path.name, score, tuple(parameters))
