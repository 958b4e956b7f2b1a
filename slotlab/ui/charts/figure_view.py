"""A Lab figure on screen: its title, its chart and its caption."""

import numpy as np
from PySide6.QtWidgets import QFrame

from slotlab.display.colours import player_colours
from slotlab.lab.figures.figure import Figure
from slotlab.text.messages import tr
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.curve import Curve
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import column, row, sized
from slotlab.ui.kit.painting import RIGHT


def plot_of(figure: Figure) -> tuple[list[Curve], Axis, Axis]:
    colours = player_colours(figure.players)
    curves = []
    for s in figure.series:
        colour = s.colour if s.player is None else colours[s.player]
        curves.append(Curve(s.label, colour, s.x, s.y, s.value, colour == "you", s.guide, s.band))
    data = [series for series in figure.series if not series.guide]  # a loose bound must not flatten the real curves
    xs = np.concatenate([series.x for series in data] or [np.ones(1)])
    ys = np.concatenate([series.y for series in data] or [np.ones(1)])
    left = xs.min() if figure.log_x else min(0, xs.min())
    right = max(xs.max(), figure.x_end)
    x = Axis(left, right if right > left else left + 1, figure.log_x, figure.x_unit, whole=not (xs % 1).any())
    if figure.y_scale == "none":
        return curves, x, Axis(0, len(data), marked=False)
    if figure.y_range:
        return curves, x, Axis(*figure.y_range, figure.log_y, percent=figure.y_scale == "percent")
    if figure.y_scale == "percent":
        return curves, x, Axis(0, 1, percent=True)
    top, dip = (
        round_up(figure.y_top if figure.y_top and not figure.log_y else max(ys.max(), figure.y_reach)) or 1,
        round_up(-ys.min()),
    )
    lowest = max(ys[ys > 0].min(initial=top / 10), top / 1e6)
    return curves, x, Axis(10 ** np.floor(np.log10(lowest)) if figure.log_y else -dip, top, figure.log_y)


class FigureView(QFrame):
    """A card that shows a Figure, or a message in its place."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.figure: Figure | None = None
        self.title = Caption(role="title")
        self.chart = Chart(tr("Figure"), has_cursor=True)
        self.caption = sized(Caption(), height=2.7)
        self.assumption = Caption(role="muted")
        self.assumption.setAlignment(RIGHT)
        self.heading = row((self.title, 3), (self.assumption, 2))
        self.setLayout(column(self.heading, (self.chart, 1), self.caption, gap=0.3, margin=(0.9, 0.6)))

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self.title.setText(figure.title)
        self.assumption.setText(figure.assumption)
        self.assumption.setVisible(bool(figure.assumption))
        self.caption.setText(figure.caption)
        self.chart.show_curves(*plot_of(figure), figure.notes)

    def show_message(self, text: str) -> None:
        """In place of a figure that would now be out of date."""
        self.figure = None
        self.title.clear()
        self.assumption.clear()
        self.caption.setText(text)
        self.chart.show_curves([], Axis(0, 1, marked=False), Axis(0, 1, marked=False))
