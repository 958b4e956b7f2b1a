"""Finds the entries in a folder, as a course site unpacks it, and names them. It reads files, and runs none."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from slotlab.model import limits
from slotlab.model.players.catalog import BUILT_IN
from slotlab.plugins.loading import plugin_name
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.text.names import distinct, tidy

# Patterns, and not a parser, so that a file with a syntax error is still known for an entry.
_PLAYER = re.compile(r"^(def score|score *=|class Player|[ \t]+def choose)\b|\bAlgorithm\(", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)
_SUPPORT = re.compile(r"helpers?|utils?|common|setup|conftest|tests?|__\w+__", re.IGNORECASE)
_LITTER = re.compile(r"\..*|__MACOSX|__pycache__|site-packages|venv")
_MOODLE = re.compile(r"_\d+_assignsubmission_file_?")
_MISTAKEN = (".zip", ".ipynb")  # handed in for a Python file


class Entry(NamedTuple):
    """One student's plug-in."""

    path: Path
    file: str  # its path within the contest's folder
    name: str  # no other entry's, and no built-in player's
    label: str  # on screen


class Folder(NamedTuple):
    """What a contest's folder holds."""

    path: Path
    entries: list[Entry]
    left_out: list[str]  # files that may have been meant as entries


class _Script(NamedTuple):
    path: Path
    has_player: bool
    imports: set[str]


def find_entries(folder: Path, pause: Callable[[], None] = lambda: None) -> Folder:
    """`pause` is called in each folder, and may raise to cancel."""
    if not folder.is_dir():
        raise InputError(tr("There is no folder {folder}.", folder=folder))
    root, paths, left_out = folder.resolve(), list[Path](), list[Path]()
    for path, is_entry in _sorted_files(root, pause):
        (paths if is_entry else left_out).append(path)
        if len(paths) > limits.ENTRIES:
            message = tr(
                "{folder} has more than {limit} entries, which is the limit.", folder=folder, limit=limits.ENTRIES
            )
            raise InputError(message)
    if not paths:
        raise InputError(
            tr("{folder} has no entries. Each is a Python file; unpack any zip files first.", folder=folder)
        )
    return Folder(root, _named(root, paths), [_within(root, path) for path in left_out])


def _sorted_files(root: Path, pause: Callable[[], None]) -> Iterator[tuple[Path, bool]]:
    """Each file that is not plainly a helper, and whether it is an entry.

    A folder with one player is a student's own, and its other scripts are left out. In a folder that students share,
    a script with no player is an entry, so that its author hears what is wrong with it.
    """
    own_folders: set[Path] = set()
    for place, folders, names in os.walk(root):
        pause()
        here = Path(place)
        files = [here / name for name in sorted(names) if not _LITTER.fullmatch(name) and (here / name).is_file()]
        scripts = [_read(path) for path in files if path.suffix.lower() == ".py" and not _SUPPORT.fullmatch(path.stem)]
        players = [script for script in scripts if script.has_player]
        mains = [script for script in players if script.path.stem not in _imported(players)]
        imported = _imported(scripts)
        if here != root and len(mains) == 1:
            own_folders.add(here)
        shared = own_folders.isdisjoint([here, *here.parents])
        for script in scripts:
            is_helper = script.path.stem in imported
            if (script.has_player or not is_helper) if shared else script in mains:
                yield script.path, True
            elif not is_helper:
                yield script.path, False
        yield from ((path, False) for path in files if path.suffix.lower() in _MISTAKEN)
        folders[:] = sorted(name for name in folders if not (_LITTER.fullmatch(name) or name in imported))


def _read(path: Path) -> _Script:
    text = ""
    with suppress(OSError), path.open("rb") as file:  # its row will say why it cannot be read
        text = file.read(limits.FILE_BYTES).replace(b"\0", b"").decode("utf-8-sig", "ignore")
    imports = {name for statement in _IMPORT.findall(text) for name in re.findall(r"\w+", " ".join(statement))}
    return _Script(path, bool(_PLAYER.search(text)), imports - {path.stem})


def _imported(scripts: list[_Script]) -> set[str]:
    return {name for script in scripts for name in script.imports}


def _named(root: Path, paths: list[Path]) -> list[Entry]:
    """An entry is labelled by the first folder that is its alone, which a course site names after the student."""
    within = Counter(folder for path in paths for folder in path.parents)
    stems = Counter(plugin_name(path.stem) for path in paths)
    entries: list[Entry] = []
    for path in paths:
        own = [folder for folder in path.parents if within[folder] == 1 and root in folder.parents]
        is_unique = stems[plugin_name(path.stem)] == 1
        if own:
            label = own[-1].name
        else:
            label = path.stem if is_unique or path.parent == root else f"{path.parent.name}/{path.stem}"
        label = tidy(_MOODLE.sub(" ", label)) or "?"
        if plugin_name(label) in BUILT_IN:
            label += path.suffix
        label = distinct(label, {entry.label for entry in entries})
        name = plugin_name(path.stem if is_unique and plugin_name(path.stem) not in BUILT_IN else label)
        taken = {each.replace("-", " ") for each in (*BUILT_IN, *(entry.name for entry in entries))}
        entries.append(Entry(path, _within(root, path), plugin_name(distinct(name.replace("-", " "), taken)), label))
    return entries


def _within(root: Path, path: Path) -> str:
    return tidy(path.relative_to(root).as_posix())
