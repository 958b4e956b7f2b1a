"""A mark for each of many runs: a dot where all went well, and a square where it did not."""

from collections.abc import Sequence
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from slotlab.text.messages import tr
from slotlab.ui.kit.painting import Canvas
from slotlab.ui.kit.theme import theme


class RunGrid(Canvas):
    """A canvas with one mark for each simulated game."""

    chosen = Signal(int)  # by a click

    def __init__(self, usual_colour: str = "good") -> None:
        super().__init__(tr("A mark for each game"))
        self._usual_colour = usual_colour
        self._failed: Sequence[bool] = ()

    def show_runs(self, failed: Sequence[bool]) -> None:
        self._failed = failed
        self.update()

    def places(self) -> tuple[list[QPointF], float]:
        """Each run's centre, and the distance between neighbours."""
        count, area = len(self._failed), QRectF(self.rect())
        rows = max(1, int(sqrt(count * area.height() / area.width())))
        columns = ceil(count / rows) or 1
        pitch = min(area.width() / columns, area.height() / rows)
        corner = area.center() - QPointF(columns - 1, rows - 1) * pitch / 2
        return [corner + QPointF(run % columns, run // columns) * pitch for run in range(count)], pitch

    def draw(self, painter: QPainter, area: QRectF) -> None:
        places, pitch = self.places()
        marks = ((self._usual_colour, 0.45, Qt.PenCapStyle.RoundCap), ("bad", 0.8, Qt.PenCapStyle.SquareCap))
        for failed, (colour, size, cap) in enumerate(marks):
            painter.setPen(QPen(theme.colour(colour), pitch * size, c=cap))
            painter.drawPoints([place for place, mark in zip(places, self._failed, strict=True) if mark == failed])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The marks are small, so a near miss goes to a square."""
        places, pitch = self.places()
        misses = [
            (place - event.position()).manhattanLength() - 1.5 * pitch * failed
            for place, failed in zip(places, self._failed, strict=True)
        ]
        if misses and min(misses) <= pitch:
            self.chosen.emit(misses.index(min(misses)))
