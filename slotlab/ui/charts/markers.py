"""A shape for each player's colour, so that crossing curves can be told apart without it."""

from functools import cache
from math import cos, sin, tau

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from slotlab.display.colours import Colour
from slotlab.ui.kit.painting import dot
from slotlab.ui.kit.theme import theme

# Corners, the share of a turn to the first, and how far in the notches between them reach (0: none).
_SHAPES = (
    (4, 1 / 8, 0), (3, -1 / 4, 0), (4, 0, 0), (3, 1 / 4, 0), (5, -1 / 4, 0.45), (4, 1 / 8, 0.4),
    (3, 0, 0), (4, 0, 0.4), (5, -1 / 4, 0), (3, 1 / 2, 0), (6, 0, 0.5), (3, -1 / 4, 0.3),
    (6, 0, 0), (3, 1 / 4, 0.3), (5, 1 / 4, 0), (8, 0, 0.55),
)  # fmt: skip


@cache
def _polygon(shape: int, radius: float) -> QPolygonF:
    corners, turn, notch = _SHAPES[shape]
    radii = [radius * 1.25, radius * 1.25 * notch] * corners if notch else [radius] * corners
    angles = (tau * (turn + n / len(radii)) for n in range(len(radii)))
    return QPolygonF([QPointF(r * cos(angle), r * sin(angle)) for r, angle in zip(radii, angles, strict=True)])


def draw_marker(painter: QPainter, centre: QPointF, radius: float, colour: Colour) -> None:
    """Humans are round."""
    if isinstance(colour, str):
        dot(painter, centre, radius, theme.colour(colour))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(colour))
        painter.drawPolygon(_polygon(colour, radius * 1.4).translated(centre))
