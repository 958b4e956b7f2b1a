"""The two keys of a presenter's clicker."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

_KEYS = {1: ("PgDown", "Down"), -1: ("PgUp", "Up")}  # a MacBook has only the arrows


def on_clicker(widget: QWidget, by: int, action: Callable[[], object]) -> QShortcut:
    """Forward if `by` is 1, or else back, for as long as the widget shows. A focused slider cannot take these keys."""
    shortcut = QShortcut(widget)
    shortcut.setAutoRepeat(False)
    shortcut.setKeys([QKeySequence(key) for key in _KEYS[by]])
    shortcut.activated.connect(action)
    return shortcut
