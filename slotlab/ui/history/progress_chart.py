"""A human's skill from game to game."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QFrame

from slotlab.text.messages import tr
from slotlab.text.numbers import amount
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.curve import Curve
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import column, label, row

_SHOWN = 200
_RECENT = 5


class ProgressChart(QFrame):
    """A card that plots skill in each ranked game, and its running mean."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.chart = Chart(tr("Skill in each game"))
        meaning = Caption(
            tr("In finished contests, luck removed. Pulling at random scores 0, and always the best 100."), "muted"
        )
        heading = row(label(tr("Your skill"), "title"), (meaning, 1))
        self.setLayout(column(heading, (self.chart, 1), gap=0.2, margin=(0.9, 0.6)))

    def show_skills(self, skills: Sequence[float]) -> None:
        """Oldest first. It stays hidden until there are two to compare."""
        self.setVisible(len(skills) > 1)
        if len(skills) > 1:
            y = np.array(skills[-_SHOWN:])
            x = np.arange(len(skills) - len(y) + 1, len(skills) + 1, dtype=float)
            smooth = np.array([y[max(0, n - _RECENT + 1) : n + 1].mean() for n in range(len(y))])
            curves = [
                Curve(tr("Latest game"), "muted", x, y, amount(round(y[-1]))),
                Curve(
                    tr("Mean of the last {games}", games=_RECENT),
                    "you",
                    x,
                    smooth,
                    amount(round(smooth[-1])),
                    leading=True,
                ),
            ]
            self.chart.show_curves(
                curves, Axis(x[0], x[-1], unit=tr("games"), whole=True), Axis(-round_up(-y.min()), 100)
            )
