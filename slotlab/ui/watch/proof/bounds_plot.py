"""Each machine's confidence bounds, and whether they have held."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from slotlab.text.messages import tr
from slotlab.ui.kit.painting import CENTRE, RIGHT, draw_text, fill, line
from slotlab.ui.kit.theme import theme
from slotlab.ui.watch.machine_plot import MachinePlot, draw_average, draw_true_mean


class Bound(NamedTuple):
    """One machine's confidence interval."""

    mean: float
    radius: float
    true_mean: float
    held: bool


def _draw_key(painter: QPainter, at: QPointF) -> None:
    line(
        painter,
        at - QPointF(0, theme.px(0.2)),
        at + QPointF(0, theme.px(0.2)),
        theme.colour("good", 0.4),
        theme.px(0.7),
    )


class BoundsPlot(MachinePlot):
    """A bar for each machine's interval, green while it holds. It can also show why one of them was chosen."""

    def __init__(self) -> None:
        super().__init__(tr("Confidence bounds"))
        self.bounds: Sequence[Bound] = ()
        self.chosen: int | None = None

    def show_bounds(self, bounds: Sequence[Bound], chosen: int | None = None) -> None:
        self.bounds, self.chosen = bounds, chosen
        if bounds:
            self.fit(value for b in bounds for value in (b.mean - b.radius, b.mean + b.radius, b.true_mean))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.bounds:
            return
        self.lay_out(area, len(self.bounds))
        if self.chosen is not None:
            self.highlight(painter, self.chosen, "edge")
        self.draw_frame(painter, {tr("average"): draw_average, "± r": _draw_key, tr("true mean"): draw_true_mean})
        width = self.column(0).width()
        half = QPointF(min(width * 0.3, theme.em * 0.9), 0)
        for position, (mean, radius, true_mean, held) in enumerate(self.bounds):
            colour = "good" if held else "bad"
            bar = QRectF(self.point(position, mean + radius) - half, self.point(position, mean - radius) + half)
            fill(painter, bar, theme.colour(colour, 0.4), half.x() * 0.2)
            draw_true_mean(painter, self.point(position, true_mean), half.x() * 1.5)
            draw_average(painter, self.point(position, mean), min(0.34, width / theme.em / 5))
            if position == self.chosen:
                self._draw_chain(painter, position, bar)
            elif not held or (width >= theme.px(4) and self.chosen is None):
                mark = (tr("✓ held") if held else tr("✗ failed")) if width >= theme.px(9) else "✓" if held else "✗"
                words = QRectF(bar.right() + half.x() * 0.7, bar.center().y() - theme.em, width / 2, theme.px(2))
                draw_text(painter, words, mark, theme.px(0.9), theme.colour(colour), bold=True)

    def _draw_chain(self, painter: QPainter, chosen: int, bar: QRectF) -> None:
        """μ* across every machine and, beside the chosen one, its score U, its gap and its width 2r."""
        ink, em = theme.colour("text"), theme.em
        best, own = (
            self.point(chosen, mean).y()
            for mean in (max(b.true_mean for b in self.bounds), self.bounds[chosen].true_mean)
        )
        left, right = self.column(0).left(), self.column(len(self.bounds) - 1).right()
        line(painter, QPointF(left, best), QPointF(right, best), ink, em * 0.07)
        draw_text(painter, QRectF(left + em * 0.6, best - em * 1.2, 2 * em, em * 1.2), "μ*", em, ink, bold=True)
        line(painter, bar.topLeft(), bar.topRight(), ink, em * 0.15)
        if self.column(chosen).width() < theme.px(7):
            return
        draw_text(painter, QRectF(bar.left(), bar.top(), bar.width(), em * 1.3), "U", em, ink, CENTRE, True)
        _draw_span(painter, bar.right() + em * 0.8, bar.top(), bar.bottom())
        words = QRectF(bar.right() + em * 1.2, bar.bottom() - em * 1.4, 2 * em, em * 1.2)
        draw_text(painter, words, "2r", em, ink, bold=True)
        if own != best:
            _draw_span(painter, bar.left() - em * 0.8, best, own)
            words = QRectF(bar.left() - em * 4.2, best, 3 * em, max(own - best, em * 1.2))
            draw_text(painter, words, tr("gap"), em, ink, RIGHT, True)


def _draw_span(painter: QPainter, x: float, top: float, bottom: float) -> None:
    ink, reach = theme.colour("text"), theme.em * 0.2
    line(painter, QPointF(x, top), QPointF(x, bottom), ink, theme.em * 0.1)
    for y in (top, bottom):
        line(painter, QPointF(x - reach, y), QPointF(x + reach, y), ink, theme.em * 0.1)
