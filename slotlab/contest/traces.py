"""Keeps one entry's traces from the next, in a process that they take turns to use."""

import gc
import os
import sys
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from operator import is_
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from slotlab.plugins.fresh import MODULE

_ABSENT = object()


@contextmanager
def put_back(folder: Path, essential: set[str]) -> Iterator[None]:
    """Undoes what is usual for a script in this folder to do: importing its helpers, and changing settings.

    Meanwhile a helper may take the name of any library that an earlier entry imported, but not an `essential` one's.
    """
    path, environment, depth = sys.path.copy(), os.environ.copy(), sys.getrecursionlimit()
    beside = {file.stem for file in folder.glob("*.py")} - essential
    hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in beside}
    before = set(sys.modules)
    try:
        with chdir(os.curdir), warnings.catch_warnings(), np.errstate(), np.printoptions():
            yield
    finally:
        for name in [name for name in sys.modules.keys() - before if not _is_library(name, path)]:
            del sys.modules[name]
        sys.modules.update(hidden)
        for added in {str(folder), *sys.path} - set(path):
            sys.path_importer_cache.pop(added, None)
        sys.path[:] = path
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
        sys.setrecursionlimit(depth)
        gc.enable()


def _is_library(name: str, path: list[str]) -> bool:
    """Whether its package was found on this import path, and not in some folder that an entry added."""
    package = name.partition(".")[0]
    spec = getattr(sys.modules.get(package), "__spec__", None)
    if spec is None:
        return False
    places = [*(spec.submodule_search_locations or ()), *([spec.origin] if spec.has_location else [])]
    return package in sys.stdlib_module_names if not places else str(Path(places[0]).parent) in path


class Snapshot:
    """What every loaded module holds, so that a change which cannot be undone is at least noticed."""

    def __init__(self) -> None:
        modules = {name: each for name, each in sys.modules.items() if type(each) is ModuleType and each.__spec__}
        rules = (module for name, module in modules.items() if name.partition(".")[0] in ("random", "slotlab"))
        classes = {value for module in rules for value in vars(module).values() if isinstance(value, type)}
        self._copies = [(names, dict(names)) for names in map(vars, (*modules.values(), *classes))]
        self._modules, self._threads = sys.modules.copy(), threading.active_count()

    def is_intact(self) -> bool:
        newcomers = [getattr(sys.modules[name], "__dict__", {}) for name in sys.modules.keys() - self._modules.keys()]
        return (
            threading.active_count() <= self._threads
            and not any(type(f) is FunctionType and f.__module__ == MODULE for new in newcomers for f in new.values())
            and all(sys.modules.get(name) is module for name, module in self._modules.items())
            and all(_is_unchanged(*pair) for pair in self._copies)
        )


def _is_unchanged(names: Mapping[str, Any], copy: dict[str, Any]) -> bool:
    if len(names) == len(copy) and all(map(is_, names.values(), copy.values())):
        return True
    changed = (name for name, value in names.items() if copy.get(name, _ABSENT) is not value)
    return copy.keys() <= names.keys() and all(_is_harmless(n, copy.get(n, _ABSENT), names[n]) for n in changed)


def _is_harmless(name: str, old: Any, new: object) -> bool:
    """What importing a large library does: it adds submodules, fills private caches, and sets a constant again."""
    if old is _ABSENT:
        return name.startswith("__") or isinstance(new, ModuleType)
    if type(old).__name__ == "lazy_import":  # Python 3.15 puts the real thing in its place, on first use
        return old.resolve() is new
    return (old is None and name.startswith("_")) or (type(old) is tuple and repr(old) == repr(new))
