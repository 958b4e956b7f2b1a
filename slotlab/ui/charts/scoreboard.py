"""Coins or scores, best first."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.text.messages import tr
from slotlab.text.numbers import told_apart
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.painting import RIGHT, Canvas, draw_text, fill, text_width
from slotlab.ui.kit.theme import theme


class Score(NamedTuple):
    """One line of a scoreboard."""

    label: str
    colour: Colour
    coins: float
    leading: bool = False


class Scoreboard(Canvas):
    """A ranked list of names and amounts."""

    def __init__(self, with_bars: bool = True) -> None:
        super().__init__(tr("Scoreboard"))
        self._names = Introducer(self)
        self._with_bars = with_bars
        self.scores: list[Score] = []
        self._values: list[str] = []

    def show_scores(self, scores: Sequence[Score]) -> None:
        self.scores = sorted(scores, key=lambda score: -score.coins)
        self._values = told_apart([score.coins for score in self.scores])
        pairs = zip(self.scores, self._values, strict=True)
        self.setAccessibleDescription(", ".join(f"{score.label} {value}" for score, value in pairs))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.scores:
            return
        pitch = min(theme.px(3.3 if self._with_bars else 2), area.height() / len(self.scores))
        has_bars = self._with_bars and pitch >= theme.px(2)
        size = min(theme.px(1.1), pitch * 0.82)
        floor, ceiling = min(0, self.scores[-1].coins), max(0, self.scores[0].coins)
        for place, score in enumerate(self.scores):
            box = QRectF(0, place * pitch, area.width(), pitch * (0.94 if has_bars else 1))
            if score.leading:
                fill(painter, box, theme.colour("raised"), theme.px(0.4))
            words = box.adjusted(theme.px(0.6), 0, -theme.px(0.6), -pitch * 0.24 if has_bars else 0)
            coins, colour = self._values[place], theme.colour(score.colour)
            draw_text(painter, words, coins, size * (1.15 if has_bars else 1), theme.colour("text"), RIGHT, True)
            name = words.adjusted(0, 0, -text_width(coins, size * 1.15, True) - theme.px(0.4), 0)
            self._names.draw(painter, name, score.label, size, colour)
            if has_bars:
                bar = QRectF(words.left(), words.bottom() - pitch * 0.04, words.width(), theme.px(0.32))
                fill(painter, bar, theme.colour("page"), bar.height() / 2)
                bar.setWidth(bar.width() * (score.coins - floor) / ((ceiling - floor) or 1))
                fill(painter, bar, colour, bar.height() / 2)
