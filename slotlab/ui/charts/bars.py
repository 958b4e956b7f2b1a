"""A few lengths to compare, each with its name and its value."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.painting import Canvas, draw_text, fill, text_width
from slotlab.ui.kit.theme import theme


class Bar(NamedTuple):
    """One line of a bar chart."""

    label: str
    length: float
    value: str
    colour: Colour


class Bars(Canvas):
    """A horizontal bar chart."""

    def __init__(self, name: str, digits: int = 6) -> None:
        """Room is kept for values of this many `digits`, so that the bars hold still as they change."""
        super().__init__(name)
        self._names = Introducer(self)
        self._digits = digits
        self.bars: Sequence[Bar] = ()
        self._full = 1.0

    def show_bars(self, bars: Sequence[Bar], full: float) -> None:
        """`full` is the length that fills the room."""
        self.bars, self._full = bars, full
        describe(self, ", ".join(f"{bar.label} {bar.value}" for bar in bars))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.bars:
            return
        pitch = min(theme.px(4.6), area.height() / len(self.bars))
        size = min(theme.em * 1.2, max(pitch * 0.45, min(theme.em, pitch * 0.8)))
        left = min(max(text_width(bar.label, size, True) for bar in self.bars) + theme.px(0.8), area.width() / 2)
        room = (
            area.width()
            - left
            - max(text_width(bar.value.ljust(self._digits, "0"), size) for bar in self.bars)
            - theme.em
        )
        top = (area.height() - pitch * len(self.bars)) / 2
        for index, bar in enumerate(self.bars):
            y, length = top + index * pitch, max(2, room * min(1, bar.length / self._full))
            self._names.draw(painter, QRectF(0, y, left, pitch), bar.label, size, theme.colour(bar.colour))
            box = QRectF(left, y + pitch * 0.18, length, pitch * 0.64)
            fill(painter, box, theme.colour(bar.colour), min(pitch * 0.1, length / 2))
            words = QRectF(left + length + theme.px(0.5), y, area.width() - left - length, pitch)
            draw_text(painter, words, bar.value, size, theme.colour("text"))
