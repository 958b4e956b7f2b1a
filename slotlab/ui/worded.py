"""Labels and buttons that speak in the current skin's words."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QPushButton, QWidget

from slotlab.ui.theme import theme


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)

    def setText(self, text: str) -> None:
        self._words = text
        self.reword()

    def clear(self) -> None:
        self.setText("")

    def reword(self) -> None:
        super().setText(theme.say(self._words))


class Button(QPushButton):
    def __init__(self, text: str, tip: str) -> None:
        super().__init__()
        self._tip = tip
        self.setText(text)

    def setText(self, text: str) -> None:
        self._words = text
        self.reword()

    def reword(self) -> None:
        super().setText(literal(theme.say(self._words)))
        self.setToolTip(tooltip(self._tip))


class Switch(QCheckBox):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._words = text
        self.reword()

    def reword(self) -> None:
        self.setText(theme.say(self._words))


def reword(root: QWidget) -> None:
    """Applies a new skin."""
    for widget in root.findChildren(QWidget):
        if hasattr(widget, "reword"):
            widget.reword()


def announce(widget: QWidget, text: str) -> None:
    """To a screen reader, if one is listening."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, theme.say(text)))


def literal(text: str) -> str:
    """For buttons and menus, which read & as a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """For tooltips, which read HTML."""
    return f"<qt>{html.escape(theme.say(text))}</qt>" if text else ""
