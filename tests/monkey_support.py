"""A user who tries everything in the ordinary window. The tests and the benchmark share it."""

import random
import sys
import threading
import time
import traceback
from collections import Counter, deque
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from booth_support import ALT, CTRL, SHIFT, Key, hit, point_in
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QWidget,
)
from shiboken6 import isValid
from ui_support import choose_path

from slotlab.classroom.server import network
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.store.files import write_scenario
from slotlab.text.errors import InputError
from slotlab.text.skins import skin_keys

FIELDS = QLineEdit | QPlainTextEdit
CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSlider | QComboBox | QMenuBar | FIELDS
TYPED = ["", "0", "1", "2", "7", "40", "-1", "0.5", "0,5", "1e99", "nan", "<b>&", "0.2 0.8", "0 0", "1 1 1", "fixed:3"]
FILES = {
    "junk.toml": "machines = [",
    "tiny.toml": 'machines = ["0", "1"]\npulls = 2',
    "alone.toml": 'machines = ["0.5", "0.5"]\npulls = 5\nplayers = []',
    "junk.py": "def (",
    "plain.py": "def score(machine, turn, bonus=1.0):\n    return machine.mean + bonus * machine.error",
    "fails.py": "def score(machine, turn):\n    return machine.mean / (9 - turn.t)",
}


@contextmanager
def kept_alive(dialog):
    """Puts off deleting a dialog that closes. QTest would send the release of Escape to its freed window."""
    deletes = Qt.WidgetAttribute.WA_DeleteOnClose
    wanted = dialog.testAttribute(deletes)
    dialog.setAttribute(deletes, False)
    try:
        yield
    finally:
        if isValid(dialog):  # a menu goes with its bar when the skin changes
            dialog.setAttribute(deletes, wanted)
            if wanted and not dialog.isVisible():
                dialog.deleteLater()


class Monkey(QObject):
    """Clicks, types and chooses at random, and counts in `crashes` every error that is not an InputError.

    The seed fixes its dice. Fresh games and background work still differ between runs, so each crash is recorded
    with the steps that led to it.
    """

    def __init__(self, window, folder, seed):
        super().__init__()
        self.window, self.folder, self.dice = window, folder, random.Random(seed)
        self.crashes, self.seen, self.trail = {}, Counter(), deque(maxlen=12)
        for name in SCENARIOS:
            write_scenario(built_in(name), folder / f"{name}.toml")
        for name, text in FILES.items():
            (folder / name).write_text(text)

    def run(self, steps):
        """Yields after each step."""
        window, loopback = self.window, [network.Address(network.LOOPBACK, "lo")]
        window.settings.set("folder", str(self.folder))
        with ExitStack() as stack:
            stack.enter_context(patch.object(network, "addresses", lambda: loopback))  # all that a room is offered
            stack.enter_context(patch.object(sys, "excepthook", lambda kind, error, trace: self._meet(error)))
            stack.enter_context(patch.object(threading, "excepthook", lambda news: self._record(news.exc_value)))
            window.installEventFilter(self)
            stack.callback(window.removeEventFilter, self)
            for _ in range(steps):
                try:
                    self._step()
                    if self.dice.random() < 0.01:
                        time.sleep(0.1)  # so that background work catches up; qWait would keep Python's lock
                    QTest.qWait(0)
                except Exception as error:  # PySide hands some errors to whoever sent the event
                    self._meet(error)
                yield

    def eventFilter(self, watched, event):
        """Refuses to let the window close."""
        if closing := event.type() == QEvent.Type.Close:
            event.ignore()
        return closing

    def _meet(self, error):
        if not isinstance(error, InputError):
            self._record(error)
        self.window.current.recover(error)

    def _record(self, error):
        place = str(traceback.extract_tb(error.__traceback__)[-1:])
        self.crashes.setdefault(place, "".join(traceback.format_exception(error)) + f"after {list(self.trail)}")

    def _step(self):
        dice, window = self.dice, self.window
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or window
        self.seen[where := type(window.current if front is window else front).__name__] += 1
        if not front.isActiveWindow() and not QApplication.activePopupWidget():
            front.activateWindow()  # as a window manager would
        chance = dice.random()
        if isinstance(front, QFileDialog):
            self._choose_file(front)
        elif front is not window and chance < 0.06:
            self.trail.append(f"{where}: close")
            front.close()
        elif window.current.locked and chance < 0.25:  # the booth has a monkey of its own
            QTest.keyClick(window.windowHandle(), Key.Key_Q, CTRL | ALT | SHIFT)
        elif front is window and window.header.isVisible() and chance < 0.01:
            self.trail.append(f"{where}: another skin")
            window.use_skin(dice.choice(skin_keys()))
        elif front is window and not window.current.locked and chance < 0.06:
            action = dice.choice(window.actions())
            self.trail.append(f"{where}: {action.text()}")
            action.trigger()
        else:
            self._use(front, where)

    def _use(self, front, where):
        dice = self.dice
        showing = [w for w in front.findChildren(QWidget) if w.window() is front and not w.visibleRegion().isEmpty()]
        controls = [widget for widget in showing if isinstance(widget, CONTROLS) and widget.isEnabled()]
        if front is self.window and dice.random() < 0.9:  # or it would hardly stay on a screen
            controls = [widget for widget in controls if not front.header.isAncestorOf(widget)]
        widget = dice.choice(controls) if controls and dice.random() < 0.85 else front
        words = widget.text() if isinstance(widget, QAbstractButton) else ""
        self.trail.append(f"{where}: {words or widget.accessibleName() or type(widget).__name__}")
        if isinstance(widget, FIELDS) and dice.random() < 0.7:
            widget.setFocus()
            widget.selectAll()
            QTest.keyClick(widget, Key.Key_Delete)
            QTest.keyClicks(widget, dice.choice(TYPED))
        else:
            point = widget.mapTo(front, point_in(dice, widget))
            with kept_alive(front):
                hit(dice, front.windowHandle(), point, keys=0.1 if isinstance(front, QMenu) else 0.25)

    def _choose_file(self, dialog):
        """Always in the monkey's folder. Random keys here could rename, delete or run any file."""
        suffix = self.dice.choice(dialog.nameFilters()).rpartition("*")[2].rstrip(")")
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            (path := self.folder / f"saved{suffix}").unlink(missing_ok=True)  # or Qt would block to ask
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        else:
            path = self.dice.choice(sorted(self.folder.glob(f"*{suffix}")))
        self.trail.append(f"{dialog.windowTitle()}: {path.name}")
        if self.dice.random() < 0.2:
            dialog.reject()
        else:
            choose_path(dialog.parentWidget(), path)
