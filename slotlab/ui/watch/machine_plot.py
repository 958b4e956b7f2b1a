"""The frame of a plot with a column for each machine, on one shared scale."""

from collections.abc import Callable, Iterable, Mapping
from math import ceil, floor, isfinite

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.kit.painting import CENTRE, RIGHT, Canvas, dot, draw_text, fill, line, outline, text_width
from slotlab.ui.kit.theme import theme

AXIS_EMS = 2.6
Key = Callable[[QPainter, QPointF], None]  # draws one of the legend's symbols


def draw_average(painter: QPainter, at: QPointF, size: float = 0.34) -> None:
    dot(painter, at, theme.em * size * 1.3, theme.colour("card"))
    dot(painter, at, theme.em * size, theme.colour("text"))


def draw_true_mean(painter: QPainter, at: QPointF, reach: float = 0) -> None:
    half = QPointF(reach or theme.px(0.6), 0)
    line(painter, at - half, at + half, theme.colour("you"), theme.em * 0.13, dashed=True)


class MachinePlot(Canvas):
    """A canvas that places values by machine, and draws the scale and legend around them."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.axis = Axis(0, 0)
        self.numbered = True
        self._box, self._count = QRectF(), 1

    def fit(self, values: Iterable[float]) -> None:
        """The scale holds still for as long as the values fill a good part of it."""
        finite = [value for value in values if isfinite(value)]
        low, high, now = min(finite), max(finite), self.axis
        if low < now.low or high > now.high or high - low <= 0.55 * (now.high - now.low):
            step = round_up((high - low) / 7, (1, 2, 5)) or max(1, abs(high) / 1000)
            first = floor(low / step)
            self.axis = Axis(first * step, max(first + 1, ceil(high / step)) * step)

    def column(self, position: int) -> QRectF:
        width = self._box.width() / self._count
        return QRectF(self._box.left() + position * width, self._box.top(), width, self._box.height())

    def point(self, position: int, value: float) -> QPointF:
        share = (value - self.axis.low) / (self.axis.high - self.axis.low)
        return QPointF(
            self.column(position).center().x(), self._box.bottom() - self._box.height() * min(1, max(0, share))
        )

    def lay_out(self, area: QRectF, count: int) -> None:
        self._count = count
        self._box = area.adjusted(theme.px(AXIS_EMS), theme.px(2.1), 0, -theme.px(1.6 if self.numbered else 0.5))

    def highlight(self, painter: QPainter, position: int, colour: Colour) -> None:
        inset = min(theme.px(0.3), self.column(0).width() * 0.04)
        box = self.column(position).adjusted(inset, -theme.px(0.55), -inset, theme.px(0.4))
        fill(painter, box, theme.colour("raised"), theme.px(0.4))
        outline(painter, box, theme.colour(colour), theme.em * 0.1, theme.px(0.4))

    def draw_frame(self, painter: QPainter, legend: Mapping[str, Key]) -> None:
        box, size, muted = self._box, theme.tick_size, theme.colour("muted")
        for value, text in self.axis.ticks(max(2, min(6, int(box.height() // theme.px(2))))):
            y = round(self.point(0, value).y())
            line(painter, QPointF(box.left(), y), QPointF(box.right(), y), theme.colour("line"), 1)
            draw_text(painter, QRectF(0, y - size, box.left() - theme.px(0.4), 2 * size), text, size, muted, RIGHT)
        every = ceil(theme.px(1.6) / self.column(0).width())
        for position in range(every - 1, self._count if self.numbered else 0, every):
            room = QRectF(self.point(position, 0).x() - size, box.bottom() + theme.px(0.4), 2 * size, theme.px(1.2))
            draw_text(painter, room, str(position + 1), size, muted, CENTRE)
        widths = [text_width(words, size) + theme.px(2.2) for words in legend]
        left = max(0.0, min(box.left(), box.right() - sum(widths)))
        for (words, draw_key), width in zip(legend.items(), widths, strict=True):
            draw_key(painter, QPointF(left + theme.px(0.6), theme.px(0.65)))
            draw_text(painter, QRectF(left + theme.px(1.5), 0, width, theme.px(1.3)), words, size, muted)
            left += width
