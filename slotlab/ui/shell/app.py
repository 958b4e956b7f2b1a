"""Opens the window, and catches the errors that reach it."""

import signal
import sys
from collections.abc import Callable
from functools import partial
from types import TracebackType

from PySide6.QtCore import QTimer

from slotlab.model.players.catalog import Registry
from slotlab.text.errors import InputError
from slotlab.ui.kit.application import application
from slotlab.ui.shell.window import Window

_SETTLED_MS = 500  # after the first paint


def run_window(registry: Registry, begin: Callable[[Window], None]) -> int:
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every pull is saved already, so Ctrl-C may end us at once
    window = Window(registry)
    begin(window)
    sys.excepthook = partial(show_error, window)
    window.show()
    QTimer.singleShot(_SETTLED_MS, _compile_usual_players)
    return app.exec()


def _compile_usual_players() -> None:
    from slotlab.lab.engine.precompile import precompile_usual

    precompile_usual()


def show_error(window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Handles whatever a click, a key or a timer raised. It never raises."""
    if not isinstance(error, InputError):
        sys.__excepthook__(kind, error, trace)
    try:
        window.current.recover(error)
    except Exception as second:
        sys.__excepthook__(type(second), second, second.__traceback__)
