"""An axis of a chart: its range and round ticks."""

from math import ceil, floor, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slotlab.model.regret import Floats
from slotlab.text.numbers import amount, percent_sign


class Axis(NamedTuple):
    """A range, linear or logarithmic, and how its ticks are written."""

    low: float
    high: float
    log: bool = False
    unit: str = ""  # follows the last tick, as in "100 pulls"
    percent: bool = False
    marked: bool = True  # it has ticks
    whole: bool = False  # it counts things, so its ticks are whole numbers

    def place(self, values: ArrayLike) -> Floats:
        """Where values fall along it. A log axis shows what is below its range just out of sight."""
        numbers = np.asarray(values, dtype=np.float64)
        return np.log10(np.maximum(numbers, self.low / 2)) if self.log else numbers

    def value_at(self, place: float) -> float:
        return 10**place if self.log else place

    def spell(self, value: float) -> str:
        return percent_sign(amount(value * 100)) if self.percent else amount(value)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        if not self.marked:
            return []
        values = self._log_ticks(most) if self.log else []
        if len(values) < 2:
            step = round_up((self.high - self.low) / most, (1, 2, 5))
            values = [n * step for n in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)]
        if self.whole:
            values = [value for value in values if value == int(value)]
        return [(float(self.place(value)), self.spell(round(value, 15))) for value in values]

    def _log_ticks(self, most: int) -> list[float]:
        powers = range(floor(log10(self.low)), ceil(log10(self.high)) + 1)
        for digits in ((1, 2, 5), (1,)):
            values = [digit * 10.0**power for power in powers for digit in digits]
            values = [value for value in values if self.low * 0.999 <= value <= self.high * 1.001]
            if len(values) <= most + 1:
                break
        return values[:: ceil(len(values) / (most + 1)) or 1]


def round_up(value: float, digits: tuple[float, ...] = (1, 1.5, 2, 3, 4, 5, 6, 8)) -> float:
    """The next round number. Ranges grow in these steps, because moving an axis is slow and distracting."""
    if value <= 0:
        return 0
    power = 10.0 ** floor(log10(value))
    return next(digit * power for digit in (*digits, 10) if digit * power >= value * (1 - 1e-12))
