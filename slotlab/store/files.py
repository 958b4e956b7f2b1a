"""Writes a user's file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import tomli_w

from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import to_table
from slotlab.text.errors import InputError

PICTURES = (".png", ".svg", ".pdf")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write. It takes the place of `path` only once it is complete."""
    draft = path.parent / f".slotlab-{os.getpid()}-draft{path.suffix}"
    try:
        draft.touch()
        yield draft
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_destination(path: Path, suffixes: tuple[str, ...]) -> None:
    """Refuses a bad name before any long work is done for it."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot write {path}: the name must end in {', '.join(suffixes[:-1])} or {suffixes[-1]}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


def write_scenario(scenario: Scenario, path: Path) -> None:
    with replacing(path) as draft:
        draft.write_text(tomli_w.dumps(to_table(scenario)), encoding="utf-8")
