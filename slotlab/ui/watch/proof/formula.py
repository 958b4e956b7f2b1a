"""Sets a formula with real fraction bars and root signs."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from slotlab.ui.kit.painting import Canvas, draw_text, line, text_width
from slotlab.ui.kit.theme import theme


class Over(NamedTuple):
    """A fraction."""

    top: str
    bottom: str


class Root(NamedTuple):
    """A square root."""

    inside: str | Over


Term = str | Over | Root


def spoken(term: Term) -> str:
    if isinstance(term, Root):
        return f"√({spoken(term.inside)})"
    return term if isinstance(term, str) else f"{term.top} / ({term.bottom})"


def _width(term: Term, size: float) -> float:
    if isinstance(term, Root):
        return _width(term.inside, size) + size * 0.85
    return text_width(term, size) if isinstance(term, str) else max(_width(part, size) for part in term) + size * 0.3


def _height(term: Term, size: float) -> float:
    if isinstance(term, Root):
        return _height(term.inside, size) + size * 0.15
    return size * (1.2 if isinstance(term, str) else 2.5)


def _draw(painter: QPainter, term: Term, left: float, middle: float, size: float) -> None:
    ink, width, reach = theme.colour("text"), _width(term, size), _height(term, size) / 2
    if isinstance(term, str):
        draw_text(painter, QRectF(left, middle - reach, width + 1, 2 * reach), term, size, ink)
    elif isinstance(term, Over):
        line(painter, QPointF(left + size * 0.1, middle), QPointF(left + width - size * 0.1, middle), ink, size / 15)
        for part, side in zip(term, (-1, 1), strict=True):
            _draw(painter, part, left + (width - _width(part, size)) / 2, middle + side * size * 0.66, size)
    else:
        across = (0.05 * size, 0.2 * size, 0.4 * size, 0.68 * size, width)
        down = (0.25, 0.12, 0.9, -1, -1)
        painter.setPen(QPen(ink, size / 15, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(
            QPolygonF([QPointF(left + x, middle + y * reach) for x, y in zip(across, down, strict=True)])
        )
        _draw(painter, term.inside, left + size * 0.75, middle, size)


class Formula(Canvas):
    """A line of terms, as large as its room allows."""

    def __init__(self, *terms: Term) -> None:
        super().__init__("".join(map(spoken, terms)))
        self._terms = terms

    def draw(self, painter: QPainter, area: QRectF) -> None:
        tallest, wide = _height(Root(Over("", "")), 100), sum(_width(term, 100) for term in self._terms)
        size = int(96 * min(area.height() / tallest, area.width() / wide))
        left = (area.width() - sum(_width(term, size) for term in self._terms)) / 2
        for term in self._terms:
            _draw(painter, term, left, area.center().y(), size)
            left += _width(term, size)
