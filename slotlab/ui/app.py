"""Starts Qt and opens the window."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from slotlab.model.errors import InputError
from slotlab.ui.window import Window

_FONTS = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        qInstallMessageHandler(_explain_failure_to_start)
        app = QApplication(["slotlab"])
        qInstallMessageHandler(None)
    app.setStyle("Fusion")
    app.setFont(QFont(_FONTS))
    return app


def run_window(begin: Callable[[Window], None]) -> int:
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # every pull is saved already, so Ctrl-C may end us at once
    sys.setswitchinterval(0.0005)  # a painting window needs Python often and briefly; a worker must not hog it
    window = Window()
    sys.excepthook = partial(show_error, window)
    begin(window)
    window.show()
    return app.exec()


def show_error(window: Window, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Whatever a click or a key raised. An InputError is a message for the user; the rest are our bugs."""
    if isinstance(error, InputError):
        window.notice.post(str(error))
    else:
        sys.__excepthook__(kind, error, trace)
        window.notice.post(f"Something went wrong in slotlab: {error!r}")


def _explain_failure_to_start(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt would abort, and blame xcb-cursor0 whatever the cause."""
    if kind != QtMsgType.QtFatalMsg:
        return
    advice = "Qt cannot open a window on this display. Check DISPLAY and QT_QPA_PLATFORM."
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        advice = f"A system library is missing ({error}). Run scripts/run, or see docs/install.md."
    print(f"slotlab: {advice}", file=sys.stderr, flush=True)
    os._exit(2)
