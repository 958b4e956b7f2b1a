"""What an auto-player believed about each machine, and the scores that decided its pull."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from slotlab.display.colours import Colour
from slotlab.teaching.explanation import Belief, Explanation
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import amount, percent, told_apart
from slotlab.ui.kit.painting import CENTRE, draw_text, fill, line
from slotlab.ui.kit.theme import theme
from slotlab.ui.watch.machine_plot import Key, MachinePlot, draw_average, draw_true_mean

_DOUBT = {
    "error": tr_later("± error"),
    "bonus": tr_later("bonus"),
    "chance": tr_later("chance"),
    "beta": tr_later("belief"),
    "gaussian": tr_later("belief"),
}


class ScorePlot(MachinePlot):
    """A column for each machine, with its average, the doubt about it, its score and its true mean."""

    def __init__(self, error_bars: bool = True) -> None:
        super().__init__(tr("Scores"))
        self._error_bars = error_bars
        self.explanation = Explanation((), "")
        self._colour: Colour = "text"
        self._scores: Sequence[str] = ()

    def show_explanation(self, explanation: Explanation, colour: Colour, win_or_lose: bool) -> None:
        self.explanation, self._colour = explanation, colour
        beliefs = explanation.beliefs
        by_lot = explanation.shape == "chance"  # chances have a scale of their own
        values = [v for b in beliefs for v in (b.mean, b.true_mean, None if by_lot else b.score) if v is not None]
        if win_or_lose:
            values += [0, 1]
        elif explanation.shape != "bonus":
            values += [b.mean + side * b.error for b in beliefs if b.mean is not None for side in (-1, 1)]
        self.fit(values)
        self._scores = told_apart(
            [belief.score for belief in beliefs if belief.score is not None], percent if by_lot else amount
        )
        said = (tr("machine {number} {score}", number=n, score=score) for n, score in enumerate(self._scores, start=1))
        self.setAccessibleDescription(", ".join(said))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        beliefs, _, chosen, _, score_name, shape = self.explanation
        if not beliefs:
            return
        self.lay_out(area, len(beliefs))
        if chosen is not None:
            self.highlight(painter, chosen, self._colour)
        legend: dict[str, Key] = {tr("average"): draw_average}
        if shape != "error" or self._error_bars:
            legend[tr(_DOUBT[shape])] = self._draw_doubt_key
        if beliefs[0].score is not None and shape != "chance":
            legend[score_name] = partial(self._draw_score, size=0.45)
        self.draw_frame(painter, legend | {tr("true mean"): draw_true_mean})
        for position, belief in enumerate(beliefs):
            self._draw_belief(painter, position, belief)

    def _draw_belief(self, painter: QPainter, position: int, belief: Belief) -> None:
        width, shape = self.column(position).width(), self.explanation.shape
        half, size = min(width * 0.3, theme.em * 0.9), min(0.34, width / theme.em / 5)
        if shape == "beta" or (shape == "gaussian" and belief.pulls):
            self._draw_density(painter, position, belief, min(width * 0.42, theme.em * 1.8))
        elif shape == "chance":
            self._draw_chance(painter, position, belief.score or 0, half)
        elif belief.mean is not None and (shape != "error" or self._error_bars):
            ends = (belief.mean - belief.error, belief.mean + belief.error)
            if shape == "bonus" and belief.score is not None:
                ends = (belief.mean, belief.score)
            low, high = (self.point(position, end) for end in ends)
            bar = QRectF(high - QPointF(half, 0), low + QPointF(half, 0))
            fill(painter, bar, theme.colour(self._colour, 0.4), half * 0.2)
        draw_true_mean(painter, self.point(position, belief.true_mean), min(width * 0.42, theme.em * 2.2))
        if belief.score is not None and shape != "chance":
            at = self.point(position, belief.score)
            self._draw_score(painter, at, size * 1.7)
            if width >= theme.px(6.5):
                words = QRectF(at.x() + half + theme.px(0.2), at.y() - theme.px(1.1), width / 2 - half, theme.px(1.1))
                words.moveTop(max(words.top(), self.column(position).top() - theme.px(0.45)))
                bold = position == self.explanation.chosen
                draw_text(painter, words, self._scores[position], theme.px(0.9), theme.colour("text"), bold=bold)
        if belief.mean is not None:
            draw_average(painter, self.point(position, belief.mean), size * (0.6 if belief.score == belief.mean else 1))
        elif shape != "beta" and belief.score is None:
            draw_text(painter, self.column(position), "?", min(width, theme.px(1.6)), theme.colour("muted"), CENTRE)

    def _draw_chance(self, painter: QPainter, position: int, chance: float, half: float) -> None:
        """A bar that fills the column if the machine is sure to be drawn."""
        column = self.column(position)
        bar = QRectF(column.center().x() - half, column.bottom(), 2 * half, -chance * column.height()).normalized()
        fill(painter, bar, theme.colour(self._colour, 0.4), half * 0.2)
        if column.width() >= theme.px(5):
            words = QRectF(
                bar.right() + 3, max(column.top(), bar.top() - theme.em), column.width() / 2 - half, theme.em
            )
            draw_text(painter, words, self._scores[position], theme.px(0.9), theme.colour("text"))

    def _draw_density(self, painter: QPainter, position: int, belief: Belief, reach: float) -> None:
        mean, beta = belief.mean or 0, self.explanation.shape == "beta"
        values = np.linspace(mean - 5 * belief.error, mean + 5 * belief.error, 60)
        if beta:
            values = np.linspace(max(values[0], 1e-6), min(values[-1], 1 - 1e-6), 60)
            logs = belief.pulls * (mean * np.log(values) + (1 - mean) * np.log1p(-values))
        else:
            logs = -(((values - mean) / belief.error) ** 2) / 2
        shown = (values >= self.axis.low) & (values <= self.axis.high)
        widths = (reach * np.exp(logs - logs.max()))[shown]
        foot, head = self.point(position, self.axis.low), self.point(position, self.axis.high)
        y = np.interp(values[shown], (self.axis.low, self.axis.high), (foot.y(), head.y()))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(self._colour, 0.4))
        painter.drawPolygon(arrayToQPolygonF(foot.x() + np.append(widths, -widths[::-1]), np.append(y, y[::-1])))

    def _draw_score(self, painter: QPainter, at: QPointF, size: float) -> None:
        reach = theme.em * size
        corners = [at + QPointF(x * reach, y * reach) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(self._colour))
        painter.drawPolygon(QPolygonF(corners))

    def _draw_doubt_key(self, painter: QPainter, at: QPointF) -> None:
        half = QPointF(0, theme.px(0.2))
        line(painter, at - half, at + half, theme.colour(self._colour, 0.4), theme.px(0.7))
