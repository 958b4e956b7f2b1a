"""Each machine's true mean over time, with every player's choices beneath."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from slotlab.display.colours import Colour
from slotlab.model.game import Game
from slotlab.text.messages import tr
from slotlab.ui.charts.axes import Axis, round_up
from slotlab.ui.charts.curve import Curve
from slotlab.ui.charts.plot_frame import PlotFrame
from slotlab.ui.kit.introducer import Introducer
from slotlab.ui.kit.painting import CENTRE, Canvas, draw_text, fill
from slotlab.ui.kit.theme import theme

_COLUMNS = 300  # a longer game shows every n-th pull
_MACHINE_COLOURS = (8, 7, 6, 5, 4, 9, 11, 3, 10, 12)  # each unlike the one before


class OddsPlot(Canvas):
    """A curve for each machine. Below it, a lane for each player, in the colours of the machines that they pulled."""

    def __init__(self) -> None:
        super().__init__(tr("The true odds over time"))
        self._names = Introducer(self)
        self.curves: list[Curve] = []
        self.lanes: list[tuple[str, Colour, NDArray[np.intp]]] = []  # a name, its colour, and positions on screen

    def show_game(self, game: Game, colours: Sequence[Colour]) -> None:
        """`colours` are the seats'."""
        shown = np.linspace(1, game.rounds, min(game.rounds, _COLUMNS)).round().astype(int)
        means, positions = game.deal.means_at(shown)[:, game.order], np.argsort(game.order)
        edges = np.linspace(0, game.rounds, len(shown) + 1).repeat(2)[1:-1]
        free = [colour for colour in _MACHINE_COLOURS if colour not in colours] or _MACHINE_COLOURS
        self.curves = [
            Curve(tr("Machine {number}", number=position + 1), free[position % len(free)], edges, path.repeat(2))
            for position, path in enumerate(means.T)
        ]
        self.lanes = [(tr("The best"), "text", means.argmax(axis=1))] + [
            (seat.label, colour, positions[seat.track.machines[shown - 1]])
            for seat, colour in zip(game.seats, colours, strict=True)
        ]
        self._x = Axis(0, game.rounds, unit=tr("pulls"), whole=True)
        self._y = Axis(-round_up(-means.min()), round_up(means.max()) or 1)
        if game.scenario.briefing.win_or_lose:
            self._y = Axis(0, 1, percent=True)
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.lanes:
            return
        pitch = min(theme.px(1.3), area.height() * 0.45 / len(self.lanes))
        frame = PlotFrame(area.adjusted(0, 0, 0, -pitch * len(self.lanes)), self._x, self._y, self.curves)
        frame.draw_grid(painter)
        frame.draw_curves(painter, self.curves)
        frame.draw_labels(painter, self.curves)
        box, size = frame.box, min(theme.em, pitch * 0.8)
        for index, (name, colour, positions) in enumerate(self.lanes):
            top, width = frame.area.bottom() + index * pitch, box.width() / len(positions)
            beside = QRectF(box.right() + theme.em, top, area.right() - box.right() - theme.em, pitch * 0.85)
            self._names.draw(painter, beside, name, size, theme.colour(colour))
            for start, end in stretches(positions):
                stay = QRectF(box.left() + start * width, top, (end - start) * width, pitch * 0.85)
                fill(painter, stay, theme.colour(self.curves[positions[start]].colour))
                if stay.width() > size:
                    draw_text(painter, stay, str(positions[start] + 1), size * 0.9, theme.colour("card"), CENTRE, True)


def stretches(values: NDArray[Any]) -> Iterator[tuple[int, int]]:
    """The start and the end of each run of equal values."""
    return pairwise([*np.flatnonzero(np.diff(values, prepend=-1)).tolist(), len(values)])
