"""Words for a screen reader, and plain text where Qt would read markup."""

import html

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def named[AnyWidget: QWidget](widget: AnyWidget, name: str) -> AnyWidget:
    """Tells a screen reader what it is."""
    widget.setAccessibleName(name)
    return widget


def describe(widget: QWidget, text: str) -> None:
    """Tells a screen reader what it shows now."""
    widget.setAccessibleDescription(text)


def announce(widget: QWidget, text: str) -> None:
    """To a screen reader, if one is listening."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def literal(text: str) -> str:
    """For buttons and menus, which read & as a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """For tooltips, which read HTML."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""
