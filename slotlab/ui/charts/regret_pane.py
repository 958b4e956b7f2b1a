"""Every player's cumulative regret, live."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QFrame

from slotlab.display.colours import Colour
from slotlab.display.measures import CURVES, measure_for
from slotlab.model.briefing import least_plot_height
from slotlab.model.game import Game, Seat
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import beside, told_apart
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.curve import Curve
from slotlab.ui.kit.accessible import tooltip
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import column, label, row
from slotlab.ui.kit.theme import theme

_POINTS = 128  # a curve's cost is in its points, so long games keep every n-th
_WHOLE_AXIS = 300  # pulls; a longer game's axis grows as it goes
_MEANINGS = {
    "coins": tr_later("Regret would give these machines away, so it waits for the end."),
    "realised": tr_later("Coins behind the best machine's average, luck included. Lower is better."),
    "pseudo": tr_later("The cost of each choice, luck removed. Lower is better."),
}


def sampled(rounds: int) -> NDArray[np.intp]:
    """Rounds to draw. The stride doubles, so points already drawn do not wander."""
    stride = 1 << (max(rounds - 1, 0) // _POINTS).bit_length()
    return np.append(np.arange(0, rounds, stride), rounds)


class RegretPane(QFrame):
    """A card that plots a game's regret, or its coins while regret would give the answer away."""

    def __init__(self, has_choice: bool = True, meaning: str = "") -> None:
        """A `meaning` replaces the usual words beside the title."""
        super().__init__()
        self._has_choice, self._own_meaning = has_choice, meaning
        self.setObjectName("card")
        self.chart = Chart(tr("Regret"))
        self.kind = ChoiceBar({"realised": tr("Luck included"), "pseudo": tr("Luck removed")})
        self.kind.chosen.connect(self._draw)
        self._meaning = Caption(role="muted")
        self._revealed: bool | None = None
        self.scale_to: Sequence[Seat] = ()  # in a long game, curves far above these leave the top of the plot
        self._shown: tuple[Game, Sequence[Colour], int, Seat] | None = None
        self._title = label(role="title")
        heading = row(self._title, (self._meaning, 1), self.kind)
        self.setLayout(column(heading, (self.chart, 1), gap=0.2, margin=(0.9, 0.6)))

    def show_game(self, game: Game, colours: Sequence[Colour], rounds: int, leading: Seat, revealed: bool) -> None:
        """Luck can be removed only once the odds are revealed: that curve goes flat on the best machine."""
        if revealed != self._revealed:
            self._revealed = revealed
            self.kind.setVisible(revealed and self._has_choice)
            self.kind.select("pseudo")
        self._shown = (game, colours, rounds, leading)
        self._draw()

    def _meaning_of(self, kind: str) -> str:
        if self._own_meaning and kind != "coins":
            return tr("{meaning} Luck removed.", meaning=self._own_meaning) if self._revealed else self._own_meaning
        if not self._revealed:
            return tr(_MEANINGS[kind])
        if not self._has_choice:
            return tr("Luck removed.")
        return tr("Lower is better.") if self.width() > theme.px(30) else ""

    def _draw(self) -> None:
        assert self._shown
        game, colours, rounds, leading = self._shown
        self.measure = kind = self.kind.current if self._revealed else measure_for(game.scenario, revealed=False)
        self._title.setText(tr("Coins so far") if kind == "coins" else tr("Regret"))
        x = sampled(rounds)
        ys = [CURVES[kind](seat.track, x) for seat in game.seats]
        pulls, scale = game.scenario.pulls, least_plot_height(game.scenario.briefing)
        highest: float = max(y.max() for y in ys)
        if self.scale_to and rounds > _WHOLE_AXIS:
            followed = max(y.max() for y, seat in zip(ys, game.seats, strict=True) if seat in self.scale_to)
            highest = min(highest, max(followed * 1.6, min(y.max() for y in ys if y.max()) if highest else 0))
        top = round_up(max(scale, highest))
        dip = -min(y.min() for y in ys)
        bottom = -round_up(max(dip, top / 10)) if dip > top / 50 else 0
        whole = pulls <= _WHOLE_AXIS and not (self.scale_to or game.scenario.world.stop_chance)
        reach = pulls if whole else min(pulls, round_up(max(rounds, 50), (1, 2, 5)))
        ends = told_apart([float(y[-1]) for y in ys], lambda end: beside(end, max(top, end)))
        curves = [
            Curve(seat.label, colour, x.astype(float), y, end, seat is leading)
            for seat, colour, y, end in zip(game.seats, colours, ys, ends, strict=True)
        ]
        self._meaning.setText(self._meaning_of(kind))
        self.chart.setToolTip(tooltip(tr(_MEANINGS[kind])))
        self.chart.show_curves(curves, Axis(0, reach, unit=tr("pulls"), whole=True), Axis(bottom, top))
