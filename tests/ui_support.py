"""Ways for tests to use and to read the window."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QWidget


def press(keys, modifier=Qt.KeyboardModifier.NoModifier):
    """Types characters, or one named key, at whatever has the focus."""
    for key in keys if isinstance(keys, str) else [keys]:
        QTest.keyClick(QApplication.focusWidget(), key, modifier)


def click(widget):
    assert widget.isVisible()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)


def click_text(root, text):
    (found,) = [b for b in root.findChildren(QAbstractButton) if b.isVisible() and b.text() == text]
    click(found)


def choose_path(root, path):
    (dialog,) = [d for d in root.findChildren(QFileDialog) if d.isVisible()]
    dialog.findChild(QWidget, "fileNameEdit").setText(str(path))
    dialog.accept()


def open_on_loopback(classroom, qtbot):
    classroom.welcome.network.setCurrentIndex(classroom.welcome.network.findData("127.0.0.1"))
    with qtbot.waitSignal(classroom.link.opened, timeout=30_000):
        click(classroom.welcome.open_button)


def all_words(root):
    """Everything that can be read or heard, hidden widgets included."""
    words = []
    for widget in [root, *root.findChildren(QWidget)]:
        words += [widget.toolTip(), widget.accessibleName(), widget.accessibleDescription(), widget.windowTitle()]
        words += [widget.text()] if isinstance(widget, QLabel | QAbstractButton) else []
    return list(filter(None, words))


def pixels_of(picture, colour):
    """How many pixels of a widget or an image have exactly this colour."""
    image = picture if isinstance(picture, QImage) else picture.grab().toImage()
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return int((np.frombuffer(image.constBits(), np.uint32) == colour.rgb()).sum())


def tour(window, look=lambda: None):
    """Builds every screen, and what is behind each one's buttons, and calls `look` at each stop."""
    steps = [
        lambda: press("1"),
        lambda: press("23"),
        lambda: window.current.why.click(),
        lambda: window.current.go_on.click(),
        *(partial(window.go_to, name) for name in ("ladder", "lab", "class", "history", "booth")),
        lambda: window.current.attract.start.click(),
        lambda: window.current.instructions.names[0].click(),
        *(partial(window.go_to, name) for name in ("desk", "watch")),
        lambda: window.current.playback.seek(20),
        lambda: window.current.views.buttons["proof"].click(),
        window.give_lesson,
        partial(window.go_to, "play"),
        window.ask_for_game,
    ]
    for step in steps:
        step()
        look()
