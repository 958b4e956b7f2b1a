"""Everything around a plot's curves: the grid, the ticks, the labels and the cursor."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from slotlab.lab.figures.figure import Note
from slotlab.model.regret import Floats
from slotlab.text.numbers import told_apart
from slotlab.ui.charts.axes import Axis
from slotlab.ui.charts.curve import BAND_ALPHA, Curve, draw_end_labels
from slotlab.ui.charts.markers import draw_marker
from slotlab.ui.kit.painting import CENTRE, RIGHT, draw_text, fill, line, outline, text_width
from slotlab.ui.kit.theme import theme


class PlotFrame:
    """The map from a plot's values to its pixels, and the drawing that depends on it."""

    def __init__(self, area: QRectF, x: Axis, y: Axis, curves: Sequence[Curve]) -> None:
        self.area, self.x, self.y = area, x, y
        self._size = theme.tick_size
        # Digits count as zeros, and values as four of them at least, so that the margin holds still.
        names = (c.named("0" * max(4, len(c.value) + 1) if c.value else "") for c in curves if c.label)
        widest = max([text_width(name, theme.em, True) for name in names], default=0)
        last_tick = text_width(x.spell(x.high), self._size)
        right = max(
            min(widest, area.width() * 0.42) + theme.px(1.2),
            last_tick / 2 + text_width(x.unit, theme.em) + theme.px(0.6),
        )
        self._across = x.ticks(int(np.clip((area.width() - right) // (last_tick + theme.px(2.5)) - 1, 1, 8)))
        self._down = y.ticks(int(np.clip(area.height() // theme.px(2.6), 2, 6)))
        left = max([text_width(text, self._size) for _, text in self._down], default=0) + theme.px(0.7)
        self.box = area.adjusted(round(left), theme.px(0.7), -round(right), -theme.px(1.6))
        low, high = y.place([y.low, y.high]).tolist()
        self.x_span, self.y_span = x.place([x.low, x.high]).tolist(), [low - (high - low) * 0.02, high]

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(self._pixel_x(float(self.x.place(x))), self._pixel_y(float(self.y.place(y))))

    def x_at(self, point: QPointF) -> float | None:
        if not self.box.contains(point):
            return None
        return self.x.value_at(float(np.interp(point.x(), [self.box.left(), self.box.right()], self.x_span)))

    def draw_grid(self, painter: QPainter, notes: Sequence[Note] = ()) -> None:
        box, muted, height = self.box, theme.colour("muted"), theme.px(1.1)
        for note in (note for note in notes if note.y is None):
            stretch = QRectF(box.topLeft(), QPointF(min(self.pixel(note.x, 0).x(), box.right()), box.bottom()))
            fill(painter, stretch, theme.colour("raised", 0.6))
            words = QRectF(box.left() + theme.px(0.4), box.top() + theme.px(0.2), box.width(), height)
            draw_text(painter, words, note.text, self._size, muted)
        for place, text in self._down:
            y = round(self._pixel_y(place))
            colour = theme.colour("edge" if place == 0 and not self.y.log else "line")
            line(painter, QPointF(box.left(), y), QPointF(box.right(), y), colour, 1)
            room = QRectF(self.area.left(), y - height / 2, box.left() - self.area.left() - theme.px(0.4), height)
            draw_text(painter, room, text, self._size, muted, RIGHT)
        top, end = box.bottom() + theme.px(0.3), box.right()
        for place, text in self._across:
            width = text_width(text, self._size) + 2
            room = QRectF(self._pixel_x(place) - width / 2, top, width, height)
            draw_text(painter, room, text, self._size, muted, CENTRE)
            end = max(end, room.right())
        unit = QRectF(end + theme.px(0.3), top, self.area.right() - end, height)
        draw_text(painter, unit, self.x.unit, self._size, muted)

    def draw_curves(self, painter: QPainter, curves: Sequence[Curve]) -> None:
        """For a saved figure. These are in pixels, with ordinary pens, which every viewer can show."""
        painter.save()
        painter.setClipRect(self.box.adjusted(-2, -2, 2, 2))
        for curve in curves:
            if curve.band:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(curve.colour, BAND_ALPHA))
                painter.drawPolygon(self._polygon(*curve.band_outline()))
        for curve in curves:
            painter.setPen(curve.pen())
            painter.drawPolyline(self._polygon(curve.x, curve.y))
        painter.restore()

    def draw_pointers(self, painter: QPainter, notes: Sequence[Note]) -> None:
        """The words go above and to the left, where rising curves leave room."""
        for text, x, y in notes:
            if y is not None:
                at, radius, colour = self.pixel(x, y), theme.em * 0.5, theme.colour("text")
                words = QRectF(0, 0, text_width(text, self._size) + 2, theme.px(1.1))
                words.moveBottomRight(at - QPointF(theme.px(1.2), theme.px(2.4)))
                words.moveLeft(max(words.left(), self.box.left() + theme.px(0.4)))
                words.moveTop(max(words.top(), self.box.top() + theme.px(1.4)))
                start = QPointF(min(words.right(), at.x()) - theme.px(0.6), words.bottom())
                line(painter, start, at - QPointF(0.4, 0.9) * radius, theme.colour("muted"), 1)
                ring = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
                outline(painter, ring, colour, theme.em * 0.12, radius)
                draw_text(painter, words, text, self._size, colour)

    def draw_labels(
        self, painter: QPainter, curves: Sequence[Curve], cursor: float | None = None
    ) -> list[tuple[QRectF, str]]:
        """With a cursor, the labels give each curve's value there. Returns each label with its box."""
        curves = sorted((c for c in curves if c.label and len(c.x)), key=lambda curve: -curve.y[-1])
        if self.y.marked:
            self._draw_markers(painter, [curve for curve in curves if not curve.guide])
        if cursor is not None and self.y.marked:
            self._draw_cursor(painter, cursor)
            curves = self._read_off([curve for curve in curves if curve.x[0] <= cursor <= curve.x[-1]], cursor)
        room = QRectF(self.area.topLeft(), QPointF(self.area.right(), self.box.bottom() + theme.px(0.3)))
        # A runaway is named where it leaves, if there is room: a long line to its name would read as a plateau.
        crowded = cursor is not None or any(
            0.9 * self.y.high < curve.y[-1] and (curve.guide or curve.y[-1] <= self.y.high) for curve in curves
        )
        drawn, left = [], None if cursor is None else self.box.right()
        for _, group in groupby(curves, lambda curve: crowded or curve.y[-1] > self.y.high):
            drawn += draw_end_labels(painter, list(map(self._end, group)), room, left)
        return drawn

    def _draw_markers(self, painter: QPainter, curves: Sequence[Curve]) -> None:
        """At fixed places along the axis, and at different ones for neighbouring colours."""
        (left, right), count = self.x_span, 3 if len(curves) < 7 else 1
        for curve in curves if len(curves) > 1 else ():
            stagger = 0.25 + (curve.colour * 0.23 % 0.6 if isinstance(curve.colour, int) else 0.65)
            for step in range(count):
                x = self.x.value_at(left + (right - left) * (step + stagger) / count)
                at = int(np.searchsorted(curve.x, x))  # on a real point, since it looks like one
                if curve.x[0] <= x < curve.x[-1] and self.y.low <= curve.y[at] <= self.y.high:
                    draw_marker(painter, self.pixel(curve.x[at], curve.y[at]), theme.em * 0.27, curve.colour)

    def _read_off(self, curves: Sequence[Curve], x: float) -> list[Curve]:
        ys = [float(np.interp(x, curve.x, curve.y)) for curve in curves]
        readings = zip(curves, ys, told_apart(ys, self.y.spell), strict=True)
        return [curve._replace(x=np.array([x]), y=np.array([y]), value=text) for curve, y, text in readings]

    def _draw_cursor(self, painter: QPainter, x: float) -> None:
        at, text = self.pixel(x, self.y.low).x(), self.x.spell(x)
        line(painter, QPointF(at, self.box.top()), QPointF(at, self.box.bottom()), theme.colour("edge"), 1)
        width = text_width(text, self._size, True) + theme.px(1.2)
        tag = QRectF(at - width / 2, self.box.bottom() + theme.px(0.2), width, theme.px(1.3))
        for place, tick in self._across:  # a half-covered tick would read as another number
            room = QRectF(0, tag.top(), text_width(tick, self._size) + 2, tag.height())
            room.moveLeft(self._pixel_x(place) - room.width() / 2)
            if room.intersects(tag):
                fill(painter, room, theme.colour("card"))
        fill(painter, tag, theme.colour("raised"), theme.px(0.4))
        draw_text(painter, tag, text, self._size, theme.colour("text"), CENTRE, True)

    def _end(self, curve: Curve) -> tuple[Curve, QPointF]:
        """Its last point or, with an arrow, where it leaves the top of the plot."""
        x = curve.x[-1]
        if curve.y[-1] > self.y.high:
            curve = curve._replace(value=f"{curve.value} ↑", guide=True)
            x = np.interp(self.y.high, np.maximum.accumulate(curve.y), curve.x)
        return curve, self.pixel(x, min(max(curve.y[-1], self.y.low), self.y.high))

    def _polygon(self, x: Floats, y: Floats) -> QPolygonF:
        return QPolygonF([self.pixel(*point) for point in zip(x, y, strict=True)])

    def _pixel_x(self, place: float) -> float:
        low, high = self.x_span
        return float(self.box.left() + self.box.width() * (place - low) / (high - low))

    def _pixel_y(self, place: float) -> float:
        low, high = self.y_span
        return float(self.box.bottom() - self.box.height() * (place - low) / (high - low))
