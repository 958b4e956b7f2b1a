"""The words and formulas beside a lesson's picture."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from slotlab.reading.lesson_file import Line
from slotlab.text.formulas import typeset
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.formula import TYPE_EMS, draw_formula, size_of
from slotlab.ui.kit.painting import Canvas, fill
from slotlab.ui.kit.theme import font_of, theme

_INDENT = 1.0  # ems, of a formula
_GAPS = (0.9, 0.45)  # above words, and above a formula
_SCALES = (1.15, 1.1, 1.05, 1, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.4)


class Lines(Canvas):
    """A card on which lines appear one under another. Each has its place from the start, so nothing jumps."""

    def __init__(self) -> None:
        super().__init__(tr("Notes"))
        self.lines: Sequence[Line] = ()
        self.shown = 0

    def show_lines(self, lines: Sequence[Line], shown: int) -> None:
        """The first few of all that the page will have."""
        self.lines, self.shown = lines, shown
        describe(self, " ".join(line.source if line.is_math else tr(line.source) for line in lines[:shown]))
        self.update()

    def laid_out(self) -> tuple[float, list[QRectF]]:
        """The largest em at which every line fits, and each line's box."""
        room = QRectF(self.rect()).adjusted(theme.px(0.9), theme.px(0.7), -theme.px(0.7), -theme.px(0.5))
        for em in (theme.em * scale for scale in _SCALES):
            boxes: list[QRectF] = []
            top = room.top()
            for line in self.lines:
                indent, top = em * _INDENT * line.is_math, top + em * _GAPS[line.is_math] * bool(boxes)
                boxes.append(QRectF(QPointF(room.left() + indent, top), _size(line, em, room.width() - indent)))
                top = boxes[-1].bottom()
            if top <= room.bottom():
                break
        return em, boxes

    def draw(self, painter: QPainter, area: QRectF) -> None:
        fill(painter, area, theme.colour("card"), theme.px(0.75))
        em, boxes = self.laid_out()
        for line, box in zip(self.lines[: self.shown], boxes, strict=False):
            if line.is_math:
                draw_formula(painter, typeset(line.source), box)
            else:
                painter.setPen(theme.colour("text"))
                painter.setFont(font_of(round(em), False))
                painter.drawText(box, Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip, tr(line.source))


def _size(line: Line, em: float, width: float) -> QSizeF:
    if line.is_math:
        return size_of(typeset(line.source), em * TYPE_EMS, QSizeF(width, 8 * em))
    metrics = QFontMetricsF(font_of(round(em), False))
    return QSizeF(
        width, metrics.boundingRect(QRectF(0, 0, width, 0), Qt.TextFlag.TextWordWrap, tr(line.source)).height()
    )
