"""Each machine's confidence bounds, and whether they have held."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from slotlab.text.messages import tr
from slotlab.ui.kit.painting import draw_text, fill, line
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
    """A bar for each machine's interval, green while it holds."""

    def __init__(self) -> None:
        super().__init__(tr("Confidence bounds"))
        self.bounds: Sequence[Bound] = ()

    def show_bounds(self, bounds: Sequence[Bound]) -> None:
        self.bounds = bounds
        if bounds:
            self.fit(value for b in bounds for value in (b.mean - b.radius, b.mean + b.radius, b.true_mean))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.bounds:
            return
        self.lay_out(area, len(self.bounds))
        self.draw_frame(painter, {tr("average"): draw_average, "± r": _draw_key, tr("true mean"): draw_true_mean})
        width = self.column(0).width()
        half = QPointF(min(width * 0.3, theme.em * 0.9), 0)
        for position, (mean, radius, true_mean, held) in enumerate(self.bounds):
            colour = "good" if held else "bad"
            bar = QRectF(self.point(position, mean + radius) - half, self.point(position, mean - radius) + half)
            fill(painter, bar, theme.colour(colour, 0.4), half.x() * 0.2)
            draw_true_mean(painter, self.point(position, true_mean), half.x() * 1.5)
            draw_average(painter, self.point(position, mean), min(0.34, width / theme.em / 5))
            if width >= theme.px(4) or not held:
                mark = (tr("✓ held") if held else tr("✗ failed")) if width >= theme.px(9) else "✓" if held else "✗"
                words = QRectF(bar.right() + half.x() * 0.7, bar.center().y() - theme.em, width / 2, theme.px(2))
                draw_text(painter, words, mark, theme.px(0.9), theme.colour(colour), bold=True)
