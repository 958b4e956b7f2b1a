"""A visitor who hits everything. The tests and the benchmark share it."""

import random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

Key, Modifier, Button = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton
CTRL, ALT, SHIFT = Modifier.ControlModifier, Modifier.AltModifier, Modifier.ShiftModifier
MODIFIERS = [Modifier.NoModifier] * 6 + [CTRL, CTRL, ALT, SHIFT, CTRL | SHIFT, CTRL | ALT, Modifier.MetaModifier]
NAMED = "Escape Tab Backtab Return Enter Space Left Right Up Down PageUp PageDown Home End Delete Menu Alt Control"
KEYS = [Key[f"Key_{name}"] for name in [*NAMED.split() * 3, *(f"F{n}" for n in range(1, 13))]]
KEYS += [Key(ord(letter)) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + "123" * 6]


def hit(dice, target, point, keys=0.5):
    """One click at this point, or one key. It goes to the native window, as a real one does."""
    if dice.random() < keys:
        QTest.keyClick(target, dice.choice(KEYS), dice.choice(MODIFIERS))
    else:
        # QTest's second click would reach a menu or a dialog that its first had closed, which no real one can.
        single = dice.random() < 0.8 or target.type() != Qt.WindowType.Window
        click = QTest.mouseClick if single else QTest.mouseDClick
        click(target, dice.choice([Button.LeftButton] * 4 + [Button.RightButton, Button.MiddleButton]), pos=point)


def point_in(dice, widget):
    return QPoint(dice.randrange(widget.width()), dice.randrange(widget.height()))


def hit_at_random(window, events, seed):
    """Yields after each click or key."""
    dice, target, booth = random.Random(seed), window.windowHandle(), window.current
    for _ in range(events):
        hit(dice, target, point_in(dice, window))
        if dice.random() < 0.006:
            walk_away(booth, dice.randint(20, 40))
        QApplication.processEvents()
        yield


def walk_away(booth, seconds):
    for _ in range(seconds):
        if booth.pages.currentWidget() is not booth.attract:
            booth.countdown.tick()


def finish(booth):
    """From the reveal to the start, by way of the long day if that was offered."""
    booth.contest.finish.click()
    if booth.ending.isVisible():
        booth.ending.finish.click()


def is_shut_in(window, booth):
    showing = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    chrome = window.header.isVisible() or window.notice.isVisible()
    return showing == [window] and window.current is booth and window.isFullScreen() and not chrome
