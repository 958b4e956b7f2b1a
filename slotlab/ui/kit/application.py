"""Starts Qt."""

import ctypes
import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from slotlab.text.messages import tr

_FONTS = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "Liberation Sans", "DejaVu Sans"]
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def application() -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        qInstallMessageHandler(_explain_failure_to_start)
        app = QApplication(["slotlab"])
        qInstallMessageHandler(None)
    sys.setswitchinterval(0.0005)  # a painting window needs Python often and briefly; a worker must not hog it
    gc.set_threshold(20_000, 10, 100)  # a full collection stops the window, and at the usual rate imports cause several
    _give_back_large_blocks()
    if app.style().name() != "fusion":  # Qt crashes if Python collects a widget while it restyles them all
        app.setStyle("Fusion")
    app.setFont(QFont(_FONTS))
    return app


def _give_back_large_blocks() -> None:
    """Has glibc unmap large arrays once they are freed. By default it keeps them in each thread's heap."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        mallopt(_M_TRIM_THRESHOLD, 8 << 20)  # or it would stay at 128 kB, and heaps would shrink and grow all the time


def _explain_failure_to_start(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt would abort, and blame xcb-cursor0 whatever the cause."""
    if kind != QtMsgType.QtFatalMsg:
        return
    advice = tr("Qt cannot open a window on this display. Check DISPLAY and QT_QPA_PLATFORM.")
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        advice = tr("A system library is missing ({error}). Run scripts/run, or see docs/install.md.", error=error)
    print(f"slotlab: {advice}", file=sys.stderr, flush=True)
    os._exit(2)
