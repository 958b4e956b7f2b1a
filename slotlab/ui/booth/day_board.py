"""The day so far: the tally against UCB, the crowd's regret, and the leaderboard."""

import numpy as np
from PySide6.QtWidgets import QBoxLayout

from slotlab.booth.day import Day
from slotlab.booth.visit import UCB
from slotlab.display.colours import player_colours
from slotlab.model.score import luck_range
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, told_apart, written
from slotlab.ui.booth.touch import untouchable
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.charts.chart import Chart
from slotlab.ui.charts.curve import Curve
from slotlab.ui.charts.scoreboard import Score, Scoreboard
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import card, row, sized

_LEADERS = 5
REGRET_IN_BRIEF = tr_later("Coins missed by not knowing the best.")


class DayBoard:
    """Three cards in a layout, which the booth and its desk both show."""

    def __init__(self) -> None:
        self.tally, self.chart = Bars(tr("Wins today"), digits=3), Chart(tr("Average regret"))
        self.leaders = Scoreboard(with_bars=False)
        self._counted, self._ranked = (sized(Caption(role="muted"), height=height) for height in (1.3, 2.4))
        tally = untouchable(card(tr("Visitors against UCB"), self._counted, (self.tally, 1)))
        leaders = untouchable(card(tr("Best today"), self._ranked, (self.leaders, 1)))
        meaning = sized(Caption(tr(REGRET_IN_BRIEF), "muted"), height=1.3)
        regret = untouchable(card(tr("Average regret, luck removed"), meaning, (self.chart, 1)))
        self.layout: QBoxLayout = row((row((tally, 1), (leaders, 1), gap=0.8), 4), (regret, 3), gap=0.8)

    def show_day(self, day: Day) -> None:
        you, ucb = player_colours([None, UCB])
        wins = tr_n("Wins, in {count:,} game today", "Wins, in {count:,} games today", day.visitors)
        self._counted.setText(wins if day.visitors else tr("Nobody yet today"))
        tally = ((tr("Visitors"), day.wins, you), (UCB.label, day.losses, ucb), (tr("Draws"), day.ties, "muted"))
        bars = [Bar(name, count, written(count), colour) for name, count, colour in tally]
        self.tally.show_bars(bars, max(1, day.wins, day.losses, day.ties))

        means = day.mean_regrets
        rounds = np.arange(means.shape[1], dtype=float)
        ends = told_apart(means[:, -1].tolist(), lambda end: amount(round(end, 1)))
        curves = [
            Curve(name, colour, rounds, mean, end, colour == you)
            for (name, _, colour), mean, end in zip(tally, means, ends, strict=False)
        ]
        axes = Axis(0, rounds[-1] or 1, unit=tr("pulls"), whole=True), Axis(0, round_up(means.max()) or 1)
        self.chart.show_curves(curves if day.visitors else [], *axes)

        low, high = luck_range(day.scenario)
        luck = tr("Up to 100 a game. Luck counts: the same way of playing gets {low} to {high}.", low=low, high=high)
        self._ranked.setText(luck if day.games else tr("This place could be yours"))
        leaders = enumerate(day.ranking()[:_LEADERS], start=1)
        self.leaders.show_scores([Score(f"{n}  {name}", "text", score) for n, (name, score) in leaders])
