"""Where compiled players are kept. This imports no numba, so it answers at once."""

import hashlib
import os
import re
import shutil
import sys
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from slotlab.home import home
from slotlab.model.players.algorithm import Algorithm

_RELEASE = re.compile(r"cpython-\d+-[\d.]+-[0-9a-f]+")
_PLUGINS_KEPT = 50  # each edit of one leaves a kernel behind


@cache
def release_folder() -> Path:
    """Its name changes with Python, numba or any source file that is compiled, so nothing in it is ever stale."""
    root = Path(__file__).parents[2]
    sources = sorted([*root.glob("model/**/*.py"), *root.glob("lab/engine/*.py"), root / "lab" / "batch.py"])
    stamp = _digest([(path, path.stat().st_mtime_ns) for path in sources])
    release = f"{sys.implementation.cache_tag}-{version('numba')}-{stamp}"
    return Path(os.environ.get("SLOTLAB_CACHE") or home() / "cache").absolute() / release


def kernel_name(algorithm: Algorithm) -> str:
    """Built-in algorithms that differ only in their plans, as capped and greedy do, share a kernel."""
    functions = [f and (f.__module__, f.__qualname__) for f in (algorithm.score, algorithm.update, algorithm.survey)]
    traits = (
        algorithm.needs,
        algorithm.peeks,
        algorithm.by_lot,
        algorithm.windowed,
        algorithm.memory,
        algorithm.survey_start,
    )
    return _digest([functions, traits])


def plugin_kernel_name(fingerprint: str) -> str:
    return f"plugin_{_digest(fingerprint)}"


def is_on_disk(name: str) -> bool:
    files = list((release_folder() / name).glob("*/*.nb[ic]"))
    return len(files) > 1 and all(file.stat().st_size for file in files)


def discard(name: str) -> None:
    shutil.rmtree(release_folder() / name, ignore_errors=True)


def prune() -> None:
    """Deletes other releases' kernels, and those of long-replaced plug-ins."""
    ours = release_folder()
    with suppress(OSError):  # there may be no cache yet, or another copy of the program may be pruning it
        old = [folder for folder in ours.parent.iterdir() if folder != ours and _RELEASE.fullmatch(folder.name)]
        for folder in old + sorted(ours.glob("plugin_*"), key=os.path.getmtime)[:-_PLUGINS_KEPT]:
            shutil.rmtree(folder, ignore_errors=True)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]
