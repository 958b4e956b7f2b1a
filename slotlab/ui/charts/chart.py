"""The pyqtgraph pane that every plot is drawn in."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QGraphicsPathItem, QSizePolicy, QWidget

from slotlab.lab.figures.figure import Note
from slotlab.ui.charts.axes import Axis
from slotlab.ui.charts.curve import BAND_ALPHA, Curve
from slotlab.ui.charts.plot_frame import PlotFrame
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.theme import theme


class _Line(pg.PlotCurveItem):  # type: ignore[misc]
    """A pyqtgraph curve that is never measured."""

    def boundingRect(self) -> QRectF:
        """The whole view. Measuring the curve would cost more than drawing it."""
        view = self.getViewBox()
        return QRectF(view.targetRect() if view else QRectF())


class Chart(pg.PlotWidget):  # type: ignore[misc]
    """A live plot. pyqtgraph draws the curves, and PlotFrame draws around them, as it does for saved figures."""

    # Class defaults, because Qt sends events before __init__ has finished.
    curves: Sequence[Curve] = ()
    notes: Sequence[Note] = ()
    frame: PlotFrame | None = None
    cursor_x: float | None = None
    for_a_file = False

    def __init__(self, name: str, has_cursor: bool = False) -> None:
        super().__init__(enableMenu=False)
        named(self, name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setInteractive(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)  # the background holds the grid, which moves
        self.hideButtons()
        self.hideAxis("left")
        self.hideAxis("bottom")
        self.disableAutoRange()
        self._has_cursor = has_cursor
        self._names = Introducer(self.viewport())
        self._lines: list[_Line] = []
        self._bands: list[QGraphicsPathItem] = []

    def show_curves(self, curves: Sequence[Curve], x: Axis, y: Axis, notes: Sequence[Note] = ()) -> None:
        self.curves, self.notes = curves, notes
        self._fit_frame(x, y)
        while len(self._lines) < len(curves):
            self._add_items()
        for index, (item, band) in enumerate(zip(self._lines, self._bands, strict=True)):
            item.setVisible(index < len(curves))
            band.setVisible(index < len(curves) and curves[index].band is not None)
        for curve, item, band in zip(curves, self._lines, self._bands, strict=False):
            pen = curve.pen()
            pen.setCosmetic(True)
            pen.setWidthF(pen.widthF() * self.devicePixelRatioF())  # Qt does not scale a cosmetic pen
            if not (curve.guide or curve.leading):
                pen.setCapStyle(Qt.PenCapStyle.SquareCap)  # several times as fast, and a thin line hides the corners
            item.setSegmentedLineMode("off" if curve.guide else "on")  # segments are fast, but cannot dash
            item.setData(x.place(curve.x), y.place(curve.y), pen=pen, antialias=True, skipFiniteCheck=True)
            item.setZValue(2 if curve.leading or curve.guide else 1)
            if curve.band:
                across, down = curve.band_outline()
                band.setPath(pg.arrayToQPath(x.place(across), y.place(down)))
                band.setBrush(theme.colour(curve.colour, BAND_ALPHA))
        self.setAccessibleDescription(", ".join(f"{curve.label} {curve.value}" for curve in curves))
        self.viewport().update()

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.fillRect(exposed, theme.colour("card"))
        if self.frame:
            self.frame.draw_grid(painter, self.notes)
            if self.for_a_file:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.frame.draw_curves(painter, self.curves)

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.frame:
            self.frame.draw_pointers(painter, self.notes)
            self._names.boxes = self.frame.draw_labels(painter, self.curves, self.cursor_x)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._has_cursor and self.frame:
            self._move_cursor(self.frame.x_at(QPointF(event.position())))

    def leaveEvent(self, event: QEvent) -> None:
        self._move_cursor(None)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.frame:
            self.show_curves(self.curves, self.frame.x, self.frame.y, self.notes)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self.frame:
            self._fit_frame(self.frame.x, self.frame.y)

    def _move_cursor(self, x: float | None) -> None:
        """It snaps to a round that was really recorded."""
        if x is not None and self.curves:
            x = float(self.curves[0].x[np.abs(self.curves[0].x - x).argmin()])
        if x != self.cursor_x:
            self.cursor_x = x
            self.viewport().update()

    def _add_items(self) -> None:
        item, band = _Line(), QGraphicsPathItem()
        band.setPen(QPen(Qt.PenStyle.NoPen))
        self.getViewBox().addItem(band, ignoreBounds=True)
        self.addItem(item, ignoreBounds=True)
        self._lines.append(item)
        self._bands.append(band)

    def _fit_frame(self, x: Axis, y: Axis) -> None:
        """Moving pyqtgraph's view is slow, so it moves only when it must."""
        before, self.frame = self.frame, PlotFrame(QRectF(self.rect()), x, y, self.curves)
        area, box = self.frame.area, self.frame.box
        if before is None or (before.area, before.box, before.x, before.y) != (area, box, x, y):
            margins = (box.left(), box.top(), area.right() - box.right(), area.bottom() - box.bottom())
            self.plotItem.layout.setContentsMargins(*margins)
            self.plotItem.layout.activate()
            self.setRange(xRange=self.frame.x_span, yRange=self.frame.y_span, padding=0)


@contextmanager
def drawn_for_a_file(root: QWidget) -> Iterator[None]:
    """Meanwhile the charts in this widget draw their curves as saved figures do. Some viewers lose pyqtgraph's."""

    def switch(on: bool) -> None:
        for chart in root.findChildren(Chart):
            chart.for_a_file = on
            chart.getViewBox().setVisible(not on)

    switch(True)
    try:
        yield
    finally:
        switch(False)
