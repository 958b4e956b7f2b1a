"""The three panels of the booth's instructions, drawn with the skin's own machines."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from slotlab.display.face import Face
from slotlab.ui.kit.painting import CENTRE, Canvas, draw_image, draw_text
from slotlab.ui.kit.theme import theme
from slotlab.ui.machines.cabinet import FULL, Pose

_SIZE = QSizeF(620, 440)


class Picture(Canvas):
    def __init__(self, name: str, paint: Callable[[QPainter], None]) -> None:
        super().__init__(name)
        self._paint = paint

    def draw(self, painter: QPainter, area: QRectF) -> None:
        scale = min(area.width() / _SIZE.width(), area.height() / _SIZE.height())
        painter.translate(area.center())
        painter.scale(scale, scale)
        painter.translate(-_SIZE.width() / 2, -_SIZE.height() / 2)
        self._paint(painter)


def hidden_odds(painter: QPainter) -> None:
    for place in range(3):
        draw_text(painter, QRectF(place * 208, 50, 188, 130), "?", 130, theme.colour("you"), CENTRE, True)
        _machine(painter, place * 208, 195, 0.68, Face(place + 1, win_or_lose=True), Pose())


def a_touch(painter: QPainter) -> None:
    winning = Face(2, win_or_lose=True, pulls=1, total=1, recent=(1,), latest=True)
    _machine(painter, 90, 30, 1.45, winning, Pose(celebrates=True))
    draw_image(painter, QRectF(345, 245, 190, 190), "hand")


def a_race(painter: QPainter) -> None:
    for top, who, wins in ((50, "visitor", 5), (240, "robot", 3)):
        draw_image(painter, QRectF(0, top, 150, 150), who)
        for win in range(wins):
            draw_image(painter, QRectF(165 + win * 91, top + 40, 88, 88), "win", theme.skin.folder)


def _machine(painter: QPainter, left: float, top: float, scale: float, face: Face, pose: Pose) -> None:
    painter.save()
    painter.translate(left, top)
    painter.scale(scale, scale)
    painter.setClipRect(QRectF(0, 0, 300, 247))  # without the record under it
    FULL.draw(painter, face, pose)
    painter.restore()
