"""What the booth's drawings share."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from slotlab.display.face import Face
from slotlab.ui.kit.painting import Canvas
from slotlab.ui.machines.cabinet import FULL, Pose


class Picture(Canvas):
    """A drawing of fixed proportions, scaled to fit."""

    def __init__(self, name: str, paint: Callable[[QPainter], None], width: float = 620) -> None:
        super().__init__(name)
        self._paint, self._size = paint, QSizeF(width, 440)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        scale = min(area.width() / self._size.width(), area.height() / self._size.height())
        painter.translate(area.center())
        painter.scale(scale, scale)
        painter.translate(-self._size.width() / 2, -self._size.height() / 2)
        self._paint(painter)


def draw_machine(painter: QPainter, left: float, top: float, scale: float, face: Face, pose: Pose) -> None:
    painter.save()
    painter.translate(left, top)
    painter.scale(scale, scale)
    painter.setClipRect(QRectF(0, 0, 300, 247))  # without the record under it
    FULL.draw(painter, face, pose)
    painter.restore()
