"""Writes a user's file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tomli_w

from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import to_table
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.text.numbers import either

PICTURES = (".png", ".svg", ".pdf")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write. It takes the place of `path` only once it is complete."""
    draft = path.parent / f".slotlab-{os.getpid()}-draft{path.suffix}"
    try:
        draft.touch()
        yield draft
        _replace(path, draft)
    except OSError as error:
        raise InputError(tr("Cannot write {path}: {reason}.", path=path, reason=error.strerror)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(path: Path, draft: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:  # Windows will not replace a file that is open
        raise InputError(
            tr(
                "Cannot write {path}: it is open in another program, such as Excel, or it is read-only. "
                "Close it, or choose another name.",
                path=path,
            )
        ) from None


def check_destination(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuses a bad name before any long work is done for it."""
    if path.suffix.lower() not in suffixes:
        raise InputError(
            tr("Cannot write {path}: the name must end in {suffixes}.", path=path, suffixes=either(suffixes))
        )
    if not path.parent.is_dir():
        raise InputError(tr("Cannot write {path}: there is no folder {folder}.", path=path, folder=path.parent))


def write_scenario(scenario: Scenario, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(tomli_w.dumps(to_table(scenario)), encoding="utf-8")
