"""Adds a user's algorithm to a registry. Its code runs only when the user names it."""

import inspect
import re
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.catalog import BUILT_IN
from slotlab.plugins.protocol import Source
from slotlab.text.errors import InputError
from slotlab.text.messages import tr


def registry_with(plugins: Iterable[Any]) -> dict[str, Algorithm]:
    registry = dict(BUILT_IN)
    for plugin in plugins:
        load_plugin(plugin, registry)
    return registry


def load_plugin(given: Any, registry: dict[str, Algorithm]) -> Algorithm:
    """From a file's path, or a function or class. It takes the place of any earlier version of itself."""
    from slotlab.plugins.proxy import Plugin  # only those who have plug-ins wait for the Lab

    path, name, code = _pickled(given) if callable(given) else read_plugin(Path(given).resolve())
    algorithm = Plugin(Source(path, plugin_name(name), code, callable(given), {})).algorithm
    if algorithm.name in BUILT_IN:
        raise InputError(
            tr("{path}: '{name}' is a built-in player. Give yours another name.", path=path, name=algorithm.name)
        )
    if (earlier := registry.get(algorithm.name)) and earlier.source != path:
        message = tr(
            "{path} and {other} would both be called '{name}'. Rename one.",
            path=path,
            other=earlier.source,
            name=algorithm.name,
        )
        raise InputError(message)
    registry[algorithm.name] = algorithm
    return algorithm


def plugin_name(words: str) -> str:
    return re.sub(r"[\W_]+", "-", words.lower()).strip("-") or "plug-in"


def read_plugin(path: Path) -> tuple[Path, str, bytes]:
    try:
        return path, path.stem, path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def _pickled(given: Any) -> tuple[Path, str, bytes]:
    """With a copy of every global that it uses, so that each game can start from those."""
    import cloudpickle

    function, module = getattr(given, "choose", given), inspect.getmodule(given)
    if not (inspect.isfunction(given) or (inspect.isclass(given) and inspect.isfunction(function))):
        raise InputError(tr("A plug-in is a file, a function score(machine, turn), or a class with choose and update."))
    path = Path(function.__code__.co_filename)
    with ExitStack() as undo:
        with suppress(ValueError):  # its module was never imported, so it goes by value anyway
            cloudpickle.register_pickle_by_value(module)
            undo.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return path, given.__name__, cloudpickle.dumps(given)
        except Exception as error:  # pickling can raise anything
            raise InputError(
                tr("{path}: it uses something that cannot be copied: {error}", path=path, error=error)
            ) from None
