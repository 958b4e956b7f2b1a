"""The pyqtgraph pane that every plot is drawn in."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QGraphicsPathItem, QSizePolicy

from slotlab.ui.painting import draw_text, line, text_width
from slotlab.ui.theme import font, theme
from slotlab.ui.widgets.axes import Axis
from slotlab.ui.widgets.curve import Curve, draw_end_labels


class Chart(pg.PlotWidget):  # type: ignore[misc]
    # Class defaults, because Qt sends events before __init__ has finished.
    curves: Sequence[Curve] = ()
    axes: tuple[Axis, Axis] | None = None

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setInteractive(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the background holds the grid, which moves
        self.hideButtons()
        self.disableAutoRange()
        self.view_box = self.getViewBox()
        self._lines: list[pg.PlotCurveItem] = []
        self._bands: list[QGraphicsPathItem] = []
        self._frame: object = None
        self._grid: list[float] = []

    def show_curves(self, curves: Sequence[Curve], x: Axis, y: Axis) -> None:
        self.curves, self.axes = curves, (x, y)
        self._fit_frame()
        while len(self._lines) < len(curves):
            self._add_items()
        for index, (item, band) in enumerate(zip(self._lines, self._bands, strict=True)):
            item.setVisible(index < len(curves))
            band.setVisible(index < len(curves) and curves[index].band is not None)
        for curve, item, band in zip(curves, self._lines, self._bands, strict=False):
            across = x.place(curve.x)
            item.setSegmentedLineMode("off" if curve.guide else "on")  # segments are fast, but cannot dash
            item.setData(across, y.place(curve.y), pen=self.pen_for(curve), antialias=True, skipFiniteCheck=True)
            item.setZValue(2 if curve.leading else 1)
            if curve.band:
                edge = np.concatenate([curve.band[0], curve.band[1][::-1]])
                band.setPath(pg.arrayToQPath(np.concatenate([across, across[::-1]]), y.place(edge)))
                band.setBrush(theme.colour(curve.colour, 0.17))
        self.setAccessibleDescription(", ".join(f"{curve.label} {curve.value}" for curve in curves))
        self.viewport().update()

    @staticmethod
    def pen_for(curve: Curve) -> QPen:
        width = theme.em * (0.1 if curve.guide else 0.26 if curve.leading else 0.17)
        style = Qt.PenStyle.DashLine if curve.guide else Qt.PenStyle.SolidLine
        pen = QPen(theme.colour(curve.colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        pen.setCosmetic(True)
        return pen

    def to_pixels(self, x: float, y: float) -> QPointF:
        assert self.axes
        point: QPointF = self.view_box.mapViewToScene(
            QPointF(float(self.axes[0].place(x)), float(self.axes[1].place(y)))
        )
        return point

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.fillRect(exposed, theme.colour("card"))
        box = self.view_box.sceneBoundingRect()
        for place in self._grid:
            y = round(self.view_box.mapViewToScene(QPointF(0, place)).y())
            is_zero = place == 0 and self.axes is not None and not self.axes[1].log
            line(
                painter,
                QPointF(box.left(), y),
                QPointF(box.right(), y),
                theme.colour("edge" if is_zero else "line"),
                1,
            )

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.axes:
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box, size = self.view_box.sceneBoundingRect(), theme.px(0.9)
        left = box.right() + text_width(self.axes[0].spell(self.axes[0].high), size) / 2 + theme.px(0.3)
        unit = QRectF(left, box.bottom() + theme.px(0.3), self.width() - left, theme.px(1.1))
        draw_text(painter, unit, self.axes[0].unit, size, theme.colour("muted"))
        ends = [(curve, self._end(curve)) for curve in self.curves if curve.label and len(curve.x)]
        if ends:
            draw_end_labels(painter, ends, QRectF(0, 0, self.width(), box.bottom() + theme.px(0.3)))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.axes:
            self.show_curves(self.curves, *self.axes)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.axes:
            self._fit_frame()

    def _end(self, curve: Curve) -> QPointF:
        """Its last point, or where it leaves by the top."""
        assert self.axes
        top = self.axes[1].high
        inside = np.flatnonzero(curve.y <= top)
        last = min(inside[-1] + 1, len(curve.x) - 1) if len(inside) else -1
        return self.to_pixels(curve.x[last], max(min(curve.y[last], top), self.axes[1].low))

    def _add_items(self) -> None:
        item, band = pg.PlotCurveItem(), QGraphicsPathItem()
        band.setPen(QPen(Qt.PenStyle.NoPen))
        self.view_box.addItem(band, ignoreBounds=True)
        self.addItem(item, ignoreBounds=True)
        self._lines.append(item)
        self._bands.append(band)

    def _fit_frame(self) -> None:
        """Sets ranges, ticks and margins, which is slow, and so only when they change."""
        assert self.axes
        names = tuple(f"{curve.label} {'0' * max(4, len(curve.value)) if curve.value else ''}" for curve in self.curves)
        frame = (self.axes, names, self.size(), theme.name, theme.em)
        if frame == self._frame:
            return
        self._frame = frame
        x, y = self.axes
        size = theme.px(0.9)
        widest = max([text_width(name, theme.em, True) for name in names], default=0)
        margin = min(max(widest, text_width(x.unit, size) + theme.em) + theme.px(1.2), self.width() * 0.4)
        self.plotItem.layout.setContentsMargins(0, theme.px(0.7), margin, 0)
        tick_room = text_width(x.spell(x.high), size) + theme.px(2.5)
        across = x.ticks(int(np.clip((self.width() - margin) // tick_room - 1, 1, 8)))
        down = y.ticks(int(np.clip(self.height() // theme.px(2.6), 2, 6)))
        self._grid = [place for place, _ in down]
        for side, ticks in (("bottom", across), ("left", down)):
            axis = self.getAxis(side)
            axis.setTicks([ticks])
            axis.setPen(pg.mkPen(None))
            axis.setTickPen(theme.colour("card"))
            axis.setTextPen(theme.colour("muted"))
            axis.setStyle(tickFont=font(size), tickLength=0, tickTextOffset=theme.px(0.35), hideOverlappingLabels=False)
        self.getAxis("left").setWidth(max([text_width(text, size) for _, text in down], default=0) + theme.px(0.7))
        self.getAxis("bottom").setHeight(theme.px(1.6))
        low, high = y.place([y.low, y.high])
        self.setRange(xRange=x.place([x.low, x.high]), yRange=(low - (high - low) * 0.02, high), padding=0)
