"""A mark for each of many runs: a dot where the bounds held, and a square where one failed."""

from collections.abc import Sequence
from math import ceil, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from slotlab.text.messages import tr
from slotlab.ui.kit.painting import Canvas
from slotlab.ui.kit.theme import theme


class RunGrid(Canvas):
    """A canvas with one mark for each simulated game."""

    def __init__(self) -> None:
        super().__init__(tr("A mark for each game"))
        self._failed: Sequence[bool] = ()

    def show_runs(self, failed: Sequence[bool]) -> None:
        self._failed = failed
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self._failed:
            return
        count = len(self._failed)
        rows = max(1, int(sqrt(count * area.height() / area.width())))
        columns = ceil(count / rows)
        pitch = min(area.width() / columns, area.height() / rows)
        corner = area.center() - QPointF(columns - 1, rows - 1) * pitch / 2
        marks = (("good", 0.45, Qt.PenCapStyle.RoundCap), ("bad", 0.9, Qt.PenCapStyle.SquareCap))
        for failed, (colour, size, cap) in enumerate(marks):
            runs = (run for run in range(count) if self._failed[run] == failed)
            painter.setPen(QPen(theme.colour(colour), pitch * size, c=cap))
            painter.drawPoints([corner + QPointF(run % columns, run // columns) * pitch for run in runs])
