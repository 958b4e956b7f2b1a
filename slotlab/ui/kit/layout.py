"""Short ways to build layouts and plain controls, measured in ems so that they scale with the window."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSlider,
    QWidget,
)

from slotlab.ui.kit.accessible import literal, named, tooltip
from slotlab.ui.kit.fitting_button import FittingButton
from slotlab.ui.kit.theme import theme

Part = QWidget | QLayout | None  # None is empty space that stretches
Item = Part | tuple[QWidget | QLayout, int]  # a part with its share of the room


def row(*items: Item, gap: float = 0.6, margin: tuple[float, float] = (0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, gap, margin)


def column(*items: Item, gap: float = 0.6, margin: tuple[float, float] = (0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, gap, margin)


def spaced[AnyLayout: QLayout](layout: AnyLayout, gap: float, margin: tuple[float, float] = (0, 0)) -> AnyLayout:
    layout.setProperty("ems", [gap, *margin])
    _space(layout)
    return layout


def sized[AnyWidget: QWidget](widget: AnyWidget, width: float = 0, height: float = 0) -> AnyWidget:
    widget.setProperty("ems", [width, height])
    _size(widget)
    return widget


def rescale(root: QWidget) -> None:
    """Applies a new `theme.em` to everything that was `spaced` or `sized`."""
    for layout in root.findChildren(QLayout):
        _space(layout)
    for widget in root.findChildren(QWidget):
        _size(widget)


def discard(widget: QWidget) -> None:
    """Safe even from inside one of its own signals."""
    widget.hide()
    widget.deleteLater()


def panel(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def card(title: str, *items: Item) -> QFrame:
    return panel(column(label(title, "title"), *items, gap=0.3, margin=(0.9, 0.6)), "card")


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(panel(column(widget, None)))
    return area


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("role", role)
    return widget


def button(text: str, action: Callable[[], object] | None = None, role: str = "", tip: str = "") -> QPushButton:
    widget = FittingButton(literal(text))
    widget.setToolTip(tooltip(tip))
    widget.setProperty("role", role)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard where it was
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def slider(name: str, steps: int) -> QSlider:
    widget = named(QSlider(Qt.Orientation.Horizontal), name)
    widget.setMaximum(steps)
    widget.setPageStep(max(1, steps // 10))
    return widget


def combo(name: str, choices: Mapping[str, str], chosen: str = "") -> QComboBox:
    widget = named(QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), name)
    offer(widget, choices)
    widget.setCurrentIndex(max(0, widget.findData(chosen)))
    return widget


def offer(box: QComboBox, choices: Mapping[str, str]) -> None:
    """`choices` maps each item's data to its words."""
    box.clear()
    for key, words in choices.items():
        box.addItem(words, key)


def add_item(menu: QMenu, text: str, action: Callable[[], object] | None = None) -> QAction:
    """An item with no `action` only informs."""
    item = menu.addAction(literal(text))
    item.setEnabled(action is not None)
    if action:
        item.triggered.connect(lambda: action())
    return item


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], gap: float, margin: tuple[float, float]
) -> QBoxLayout:
    box = spaced(QBoxLayout(direction), gap, margin)
    for item in items:
        part, share = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, share)
        else:
            box.addWidget(part, share)
    return box


def _space(layout: QLayout) -> None:
    if ems := layout.property("ems"):
        gap, across, down = map(theme.px, ems)
        layout.setSpacing(gap)
        layout.setContentsMargins(across, down, across, down)


def _size(widget: QWidget) -> None:
    if ems := widget.property("ems"):
        width, height = map(theme.px, ems)
        if width:
            widget.setFixedWidth(width)
            policy = widget.sizePolicy()
            policy.setHorizontalPolicy(QSizePolicy.Policy.Fixed)
            widget.setSizePolicy(policy)
        if height:
            widget.setFixedHeight(height)
