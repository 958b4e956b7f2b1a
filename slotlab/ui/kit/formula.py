"""Draws typeset mathematics."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from slotlab.text.formulas import SIZE, Typeset, typeset
from slotlab.ui.kit.painting import Canvas
from slotlab.ui.kit.theme import theme
from slotlab.ui.kit.worker import Worker

TYPE_EMS = 1.3  # the maths font looks smaller than the text's


def size_of(formula: Typeset, type_size: float, room: QSizeF) -> QSizeF:
    """At this size of type, or smaller if it would not fit."""
    scale = min(type_size / SIZE, room.width() / formula.width, room.height() / formula.height)
    return QSizeF(formula.width, formula.height) * scale


def draw_formula(painter: QPainter, formula: Typeset, box: QRectF) -> None:
    _renderer(formula, theme.colour("text").name()).render(painter, box)


@lru_cache(maxsize=64)
def _renderer(formula: Typeset, colour: str) -> QSvgRenderer:
    return QSvgRenderer(formula.in_colour(colour))


class Formula(Canvas):
    """One formula, in the middle of its room. It appears once it has been typeset."""

    def __init__(self, latex: str, spoken: str) -> None:
        super().__init__(spoken)
        self._formula: Typeset | None = None
        worker = Worker(self)
        worker.finished.connect(self._show)
        worker.start(lambda _: typeset(latex))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self._formula:
            box = QRectF(QPointF(), size_of(self._formula, theme.em * TYPE_EMS, area.size()))
            box.moveCenter(area.center())
            draw_formula(painter, self._formula, box)

    def _show(self, formula: Typeset) -> None:
        self._formula = formula
        self.update()
