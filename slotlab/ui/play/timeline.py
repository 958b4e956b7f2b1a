"""Every player's choices from first pull to last: a lane for each, in which height is the machine."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.model.game import Game
from slotlab.text.messages import tr
from slotlab.ui.charts.odds_plot import stretches
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.painting import RIGHT, Canvas, draw_text, fill, text_width
from slotlab.ui.kit.theme import theme

_COLUMNS = 200  # a longer game shows every n-th pull


class Timeline(Canvas):
    """A canvas with a lane for each player."""

    def __init__(self) -> None:
        super().__init__(tr("Timeline of choices"))
        self._names = Introducer(self)
        self._game: Game | None = None
        self._colours: Sequence[Colour] = ()

    def show_game(self, game: Game, colours: Sequence[Colour]) -> None:
        self._game, self._colours = game, colours
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not (game := self._game):
            return
        foot = theme.px(1.2)
        pitch = min(theme.px(4), (area.height() - foot) / len(game.seats))
        size = min(theme.em, pitch * 0.82)
        left = min(max(text_width(seat.label, size, True) for seat in game.seats) + theme.px(0.6), area.width() * 0.3)
        shown = np.linspace(0, game.rounds - 1, min(game.rounds, _COLUMNS)).round().astype(int)
        best = game.deal.gaps_at(shown + 1)[:, game.order] == 0
        width, height = (area.width() - left) / len(shown), pitch * 0.88 / len(game.order)
        for index, (seat, colour) in enumerate(zip(game.seats, self._colours, strict=True)):
            top = index * pitch
            self._names.draw(painter, QRectF(0, top, left - 4, pitch * 0.88), seat.label, size, theme.colour(colour))
            fill(painter, QRectF(left, top, area.width() - left, pitch * 0.88), theme.colour("page"))
            for position, is_best in enumerate(best.T):
                for start, end in stretches(is_best):
                    row = QRectF(left + start * width, top + position * height, (end - start) * width, height)
                    fill(painter, row, theme.colour("text", 0.2 * is_best[start]))
            positions = np.argsort(game.order)[seat.track.machines[shown]]
            for start, end in stretches(positions):
                stay = QRectF(
                    left + start * width, top + positions[start] * height, (end - start) * width, max(1, height)
                )
                fill(painter, stay, theme.colour(colour))
        words, muted = QRectF(left, pitch * len(game.seats), area.width() - left, foot), theme.colour("muted")
        draw_text(painter, words, tr("Machine 1 is on top. The shaded row is the best."), theme.px(0.9), muted)
        draw_text(painter, words, tr("pull {number:,}", number=game.rounds), theme.px(0.9), muted, RIGHT)
