"""The commands that open the window."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from slotlab.cli.progress import progress_bar
from slotlab.cli.setup import chosen_scenario
from slotlab.model import limits
from slotlab.model.players.catalog import Registry
from slotlab.plugins.loading import registry_with
from slotlab.store.files import check_destination
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

if TYPE_CHECKING:
    from slotlab.reading.lesson_file import LessonPage
    from slotlab.ui.shell.window import Window


def run(arguments: Namespace) -> int:
    """Mistakes are reported here, before any window opens."""
    registry = registry_with(getattr(arguments, "plugin", ()))
    if arguments.command == "lesson":
        from slotlab.lab.lessons import read_lesson

        pages = read_lesson(arguments.file)
        if arguments.output:
            return _write_handout(pages, arguments.output)
        return _open(registry, lambda window: window.give_lesson(arguments.file))
    scenario = chosen_scenario(arguments, registry)
    if scenario:
        scenario.check(limits.OF_SCREEN[arguments.command])
    if arguments.command == "class" and arguments.public_url:
        from slotlab.classroom.server.network import public_address

        url = public_address(arguments.public_url)
        return _open(registry, lambda window: window.begin_class(scenario, url))
    return _open(
        registry, lambda window: window.begin(arguments.command, scenario, getattr(arguments, "open_book", False))
    )


def _write_handout(pages: "list[LessonPage]", path: Path) -> int:
    check_destination(path, (".pdf",))
    with qt_imports():
        from slotlab.ui.lesson.handout import write_handout
    with progress_bar(tr("Simulating")) as progress:
        write_handout(pages, path, progress)
    return 0


def _open(registry: Registry, begin: Callable[["Window"], None]) -> int:
    _require_display()
    with qt_imports():
        from slotlab.ui.shell.app import run_window
    return run_window(registry, begin)


@contextmanager
def qt_imports() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(
            tr(
                "Qt could not be loaded: {error}. On Debian or Ubuntu, scripts/run installs what is missing; "
                "docs/install.md lists the packages.",
                error=error,
            )
        ) from None


def _require_display() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            tr("There is no display to open the window on. Start slotlab from a desktop, or connect with 'ssh -X'.")
        )
