"""A small histogram of what a machine pays. It is drawn from the scenario, never from a game's deal."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from slotlab.model import luck
from slotlab.model.kinds import Kind
from slotlab.model.machines import Machine
from slotlab.text.messages import tr
from slotlab.text.numbers import amount, written
from slotlab.ui.kit.accessible import describe, tooltip
from slotlab.ui.kit.painting import LEFT, RIGHT, Canvas, draw_text, fill, line
from slotlab.ui.kit.theme import theme

_SAMPLES = 2_000
_BARS = 11


def reach(machines: Iterable[Machine]) -> tuple[float, float]:
    """An axis that holds 0 and nearly everything that these machines pay."""
    ends = [0.0]
    for machine in machines:
        kind = machine.kind
        for values in (machine.lowest, machine.highest):
            ends += (
                kind.extremes(values) if kind.extremes else [kind.mean(values) + z * kind.sd(values) for z in (-3, 3)]
            )
    return (min(ends), max(ends)) if any(ends) else (0, 1)


class PayoutPicture(Canvas):
    """A bar for how often each amount is paid. Pale parts depend on where a range falls."""

    def __init__(self) -> None:
        super().__init__(tr("What it pays"))
        self.machine: Machine | None = None
        self._axis = (0.0, 1.0)

    def show_machine(self, machine: Machine | None, axis: tuple[float, float]) -> None:
        if (machine, axis) == (self.machine, self._axis):
            return
        self.machine, self._axis = machine, axis
        words = ""
        if machine:
            low, high = (amount(machine.kind.mean(values)) for values in (machine.lowest, machine.highest))
            words = tr("Average {low} to {high}", low=low, high=high) if low != high else tr("Average {low}", low=low)
        describe(self, words)
        self.setToolTip(tooltip(words))
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.machine:
            return
        area.setWidth(area.width() - 0.5 * theme.em)
        painter.translate(0.5 * theme.em, 0)
        floor, step, size = area.bottom() - 0.9 * theme.em, area.width() / _BARS, 0.72 * theme.em
        low, high = self._axis
        for end, align, left in ((low, LEFT, 0), (high, RIGHT, area.width() / 2)):
            box = QRectF(left, floor, area.width() / 2, area.bottom() - floor)
            draw_text(painter, box, written(end, ".3g").replace("-", "−"), size, theme.colour("muted"), align)
        line(painter, QPointF(0, floor), QPointF(area.right(), floor), theme.colour("edge"), 1)
        kind = self.machine.kind
        ends = np.array([_shares(kind, values, low, high) for values in (self.machine.lowest, self.machine.highest)])
        if np.count_nonzero(ends[0]) > 3:  # many low bars would have no shape
            ends /= ends.max()
        for shares, alpha in ((ends.max(axis=0), 0.45), (ends.min(axis=0), 1)):
            for bar in np.flatnonzero(shares):
                height = max(1.5, shares[bar] * floor)
                fill(painter, QRectF(bar * step, floor - height, step - 1, height), theme.colour("you", alpha))


@lru_cache(maxsize=200)
def _shares(kind: Kind, values: tuple[float, ...], low: float, high: float) -> NDArray[np.float64]:
    rewards = [kind.pay(luck.draw(1, n), values) for n in range(_SAMPLES)]
    bars = np.rint((np.clip(rewards, low, high) - low) / (high - low) * (_BARS - 1)).astype(int)
    return np.bincount(bars, minlength=_BARS) / _SAMPLES
