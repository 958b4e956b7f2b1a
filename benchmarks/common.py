"""What the benchmarks share. Each runs in a scratch SLOTLAB_HOME, and prints a figure beside its target."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

if "SLOTLAB_BENCHMARK" not in os.environ:
    os.environ["SLOTLAB_HOME"] = os.environ["SLOTLAB_BENCHMARK"] = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, os.environ["SLOTLAB_HOME"], ignore_errors=True)


def report(name, value, unit="", at_most=None, at_least=None):
    verdict = ""
    if at_most is not None:
        verdict = f"target ≤ {at_most:g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target ≥ {at_least:g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"{name:<58}{value:>10,.2f} {unit:<7}{verdict}", flush=True)


def seconds(action):
    start = perf_counter()
    action()
    return perf_counter() - start


def percentile_ms(times, percentile=95):
    return 1000 * float(np.percentile(times, percentile))


def megabytes(pid="self"):
    """Resident memory, on Linux."""
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def open_window(screen, scenario=None, size=(1920, 1080)):
    from PySide6.QtTest import QTest

    from slotlab.ui.kit.application import application
    from slotlab.ui.shell.window import Window

    app, window = application(), Window()
    window.setGeometry(0, 0, *size)
    window.begin(screen, scenario)
    window.show()
    QTest.qWaitForWindowExposed(window)
    idle(0.2)
    return app, window


def idle(duration):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(duration * 1000), loop.quit)
    loop.exec()


def painted(app, action):
    """Seconds from an action until everything that it changed is on the display."""

    def act_and_paint():
        action()
        for _ in range(3):  # the layout, the scene and the paint each take a turn of the event loop
            app.processEvents()
        app.sync()

    return seconds(act_and_paint)


def wait_until(condition, patience=300):
    deadline = perf_counter() + patience
    while not condition():
        assert perf_counter() < deadline
        idle(0.02)


class Stalls:
    """A heartbeat on the window's thread. A gap in it is time in which the window could not answer."""

    def __init__(self, app):
        from PySide6.QtCore import Qt, QTimer

        self._beats = []
        self._timer = QTimer(app, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(lambda: self._beats.append(perf_counter()))
        self._timer.start()

    def during(self, action):
        """Seconds that it took, and the longest gap until a moment after."""
        self._beats = [perf_counter()]
        taken = seconds(action)
        idle(0.3)
        return taken, float(np.diff(self._beats).max())
