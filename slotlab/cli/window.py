"""The commands that open the window."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from slotlab.cli.setup import chosen_scenario
from slotlab.model import limits
from slotlab.model.errors import InputError


def run(arguments: Namespace) -> int:
    scenario = chosen_scenario(arguments)
    if scenario:
        scenario.check(limits.LAB if arguments.command == "lab" else limits.GAME, arguments.command != "play")
    _require_display()
    with qt_imports():
        from slotlab.ui.app import run_window
    return run_window(arguments.command, scenario, getattr(arguments, "open_book", False))


@contextmanager
def qt_imports() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise InputError(
            f"Qt could not be loaded: {error}. On Debian or Ubuntu, scripts/run installs what is missing; "
            "docs/install.md lists the packages."
        ) from None


def _require_display() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            "There is no display to open the window on. Start slotlab from a desktop, or connect with 'ssh -X'."
        )
