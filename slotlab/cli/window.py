"""The commands that open the window."""

import os
import sys
from argparse import Namespace

from slotlab.cli.setup import chosen_scenario
from slotlab.model import limits
from slotlab.model.errors import InputError


def run(arguments: Namespace) -> int:
    scenario = chosen_scenario(arguments)
    if scenario:
        scenario.check(limits.GAME, needs_players=arguments.command != "play")
    _require_display()
    try:
        from slotlab.ui.app import run_window
    except ImportError as error:
        raise InputError(
            f"Qt could not be loaded: {error}. On Debian or Ubuntu, scripts/run installs what is missing; "
            "docs/install.md lists the packages."
        ) from None
    return run_window(arguments.command, scenario, getattr(arguments, "open_book", False))


def _require_display() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise InputError(
            "There is no display to open the window on. Start slotlab from a desktop, or connect with 'ssh -X'."
        )
