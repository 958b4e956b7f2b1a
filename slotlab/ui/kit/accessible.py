"""Controls that speak in the current skin's words."""

import html
from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QMenu, QPushButton, QWidget

from slotlab.ui.kit.theme import theme

AnyWidget = TypeVar("AnyWidget", bound=QWidget)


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
        explain(self, tip)
        self.setText(text)

    def setText(self, text: str) -> None:
        self._words = text
        self.reword()

    def reword(self) -> None:
        super().setText(literal(theme.say(self._words)))


class Switch(QCheckBox):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._words = text
        self.reword()

    def reword(self) -> None:
        self.setText(theme.say(self._words))


class Combo(QComboBox):
    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._words: list[str] = []

    def offer(self, choices: Mapping[str, str]) -> None:
        """`choices` maps each item's data to its words."""
        self.clear()
        self._words = list(choices.values())
        for key, words in choices.items():
            self.addItem(theme.say(words), key)

    def reword(self) -> None:
        for index, words in enumerate(self._words):
            self.setItemText(index, theme.say(words))


class Menu(QMenu):
    def add(self, words: str, action: Callable[[], object] | None = None) -> QAction:
        """An item with no `action` only informs."""
        item = self.addAction(literal(theme.say(words)))
        item.setData(words)
        item.setEnabled(action is not None)
        if action:
            item.triggered.connect(lambda: action())
        return item

    def reword(self) -> None:
        for item in self.actions():
            item.setText(literal(theme.say(item.data())))


def named(widget: AnyWidget, name: str) -> AnyWidget:
    """For a screen reader."""
    widget.setProperty("spoken", name)
    widget.setAccessibleName(theme.say(name))
    return widget


def describe(widget: QWidget, text: str) -> None:
    """For a screen reader: what it shows now."""
    widget.setAccessibleDescription(theme.say(text))


def explain(widget: QWidget, tip: str) -> None:
    widget.setProperty("tip", tip)
    widget.setToolTip(tooltip(tip))


def reword(root: QWidget) -> None:
    """Applies a new skin."""
    for widget in root.findChildren(QWidget):
        if hasattr(widget, "reword"):
            widget.reword()
        if name := widget.property("spoken"):
            named(widget, name)
        if tip := widget.property("tip"):
            explain(widget, tip)


def announce(widget: QWidget, text: str) -> None:
    """To a screen reader, if one is listening."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, theme.say(text)))


def literal(text: str) -> str:
    """For buttons and menus, which read & as a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """For tooltips, which read HTML."""
    return f"<qt>{html.escape(theme.say(text))}</qt>" if text else ""
