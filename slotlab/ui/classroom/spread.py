"""The spread of a round: a mark for each student's game, and for each of their opponents'."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from slotlab.classroom.projector.figures import Strip
from slotlab.text.messages import tr
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.kit.accessible import describe
from slotlab.ui.kit.painting import CENTRE, Canvas, draw_text, line, text_width
from slotlab.ui.kit.theme import theme

_GOLDEN = 0.618034  # steps of it fill a row's height evenly


class Spread(Canvas):
    """A strip plot with a row for each player."""

    def __init__(self) -> None:
        super().__init__(tr("Spread"))
        self.strips: Sequence[Strip] = ()

    def show_strips(self, strips: Sequence[Strip]) -> None:
        self.strips = strips
        describe(self, "; ".join(f"{strip.label}: {strip.summary}" for strip in strips))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.strips:
            return
        pitch = (area.height() - theme.px(1.4)) / len(self.strips)
        size = min(theme.em * 1.2, pitch * 0.45)
        widest = max(text_width(text, size, True) for strip in self.strips for text in (strip.label, strip.summary))
        left = min(widest, area.width() / 3)
        width, bottom = area.width() - left - theme.px(1.5), pitch * len(self.strips)
        axis = Axis(0, round_up(max(strip.regrets.max() for strip in self.strips)) or 1)
        for place, text in axis.ticks(6):
            x = left + width * place / axis.high
            line(painter, QPointF(x, 0), QPointF(x, bottom), theme.colour("line"), 1)
            room = QRectF(x - theme.px(3), bottom, theme.px(6), theme.px(1.4))
            draw_text(painter, room, text, theme.em, theme.colour("muted"), CENTRE)
        for index, (label, colour, regrets, summary) in enumerate(self.strips):
            middle = (index + 0.5) * pitch
            words = QRectF(0, middle - size * 1.1, left - theme.px(0.6), size * 1.1)
            draw_text(painter, words, label, size, theme.colour(colour), bold=True)
            draw_text(painter, words.translated(0, size * 1.2), summary, size * 0.85, theme.colour("text"))
            across = left + width * np.sort(regrets) / axis.high
            down = middle + pitch * 0.7 * ((0.5 + np.arange(len(regrets)) * _GOLDEN) % 1 - 0.5)
            mark = size * (0.45 if len(regrets) < 300 else 0.25)
            painter.setPen(QPen(theme.colour(colour, 0.8), mark, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawPoints([QPointF(x, y) for x, y in zip(across.tolist(), down.tolist(), strict=True)])
            ends = (QPointF(across.mean(), middle + side * pitch * 0.42) for side in (-1, 1))
            line(painter, next(ends), next(ends), theme.colour("text"), theme.em * 0.2)
