"""Who pulled what: a row for each player and a column for each machine."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.text.numbers import told_apart
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.painting import CENTRE, Canvas, draw_image, draw_text, fill, text_width
from slotlab.ui.kit.theme import theme


class GridRow(NamedTuple):
    """One player's value for each machine."""

    label: str
    colour: Colour
    values: Sequence[float]  # in the order on screen


class PullGrid(Canvas):
    """A shaded table of numbers, or of small bars where numbers would not fit."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._names = Introducer(self)
        self.rows: Sequence[GridRow] = ()
        self._texts: Sequence[Sequence[str]] = ()
        self._best: Sequence[bool] = ()

    def show_rows(self, rows: Sequence[GridRow], best: Sequence[bool] = ()) -> None:
        self.rows, self._best = rows, best
        self._texts = [told_apart(row.values) for row in rows]
        said = (f"{row.label}: {', '.join(texts)}" for row, texts in zip(rows, self._texts, strict=True))
        self.setAccessibleDescription(". ".join(said))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.rows:
            return
        head = theme.px(1.4)
        pitch = min(theme.px(3), (area.height() - head) / len(self.rows))
        size = min(theme.em, pitch * 0.82)
        left = min(max(text_width(row.label, size, True) for row in self.rows) + theme.px(0.6), area.width() * 0.4)
        width = (area.width() - left) / len(self._best)
        self._draw_heading(painter, left, width, head)
        most = max(max(row.values) for row in self.rows) or 1
        has_numbers = width > max(text_width(text, size) for texts in self._texts for text in texts) * 1.1
        for index, row in enumerate(self.rows):
            top = head + index * pitch
            self._names.draw(painter, QRectF(0, top, left - 4, pitch), row.label, size, theme.colour(row.colour))
            for position, value in enumerate(row.values):
                inset = min(width, pitch) * 0.05
                cell = QRectF(left + position * width, top, width, pitch).adjusted(inset, inset, -inset, -inset)
                fill(painter, cell, theme.colour("page"), inset * 2)
                if has_numbers:
                    fill(painter, cell, theme.colour(row.colour, 0.45 * value / most), inset * 2)
                    draw_text(painter, cell, self._texts[index][position], size, theme.colour("text"), CENTRE)
                else:
                    bar = cell.adjusted(0, cell.height() * (1 - value / most), 0, 0)
                    fill(painter, bar, theme.colour(row.colour), inset * 2)

    def _draw_heading(self, painter: QPainter, left: float, width: float, height: float) -> None:
        """Machines' numbers, thinned if they are many, with a star for the best."""
        size = theme.px(0.9)
        roomy = width >= theme.px(2.6)
        every = ceil(theme.px(1.5) / width)
        starred = [position for position, best in enumerate(self._best) if best]
        for position, best in enumerate(self._best):
            middle = left + (position + 0.5) * width
            if best:
                draw_image(
                    painter,
                    QRectF(middle + (0.1 if roomy else -0.5) * size, (height - size) / 2, size, size),
                    "star",
                )
                middle -= size * 0.55
            crowded = not roomy and any(abs(position - star) < every for star in starred)
            if not crowded and (position + 1) % every == 0:
                box = QRectF(middle - size, 0, size * 2, height)
                draw_text(painter, box, str(position + 1), size, theme.colour("muted"), CENTRE)
