"""The keyboard: each platform's own shortcuts, and a presenter's clicker."""

import sys
from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

STAFF_KEYS = "Ctrl+Alt+Shift+Q"  # leave the booth
_CLICKER = {1: ("PgDown", "Down"), -1: ("PgUp", "Up")}  # a MacBook has only the arrows
# On a Mac, Qt's Ctrl is the Command key and its Meta is the Control key.
_ON_A_MAC: dict[str, QKeySequence.StandardKey | str] = {
    "F1": QKeySequence.StandardKey.HelpContents,
    "F5": QKeySequence.StandardKey.Refresh,
    "F11": QKeySequence.StandardKey.FullScreen,
    "Ctrl+M": "Ctrl+Shift+M",  # Command-M minimises
    STAFF_KEYS: "Meta+Alt+Shift+Q",  # with Command, it logs out without asking
}


def keys_for(usual: str) -> QKeySequence:
    """The shortcut that is `usual` on Windows and Linux, or the one that a Mac has in its place."""
    return QKeySequence(_ON_A_MAC.get(usual, usual) if sys.platform == "darwin" else usual)


def keys_in_words(usual: str) -> str:
    return keys_for(usual).toString(QKeySequence.SequenceFormat.NativeText)


def on_clicker(widget: QWidget, by: int, action: Callable[[], object]) -> QShortcut:
    """Forward if `by` is 1, or else back, for as long as the widget shows. A focused slider cannot take these keys."""
    shortcut = QShortcut(widget)
    shortcut.setAutoRepeat(False)
    shortcut.setKeys([QKeySequence(key) for key in _CLICKER[by]])
    shortcut.activated.connect(action)
    return shortcut
