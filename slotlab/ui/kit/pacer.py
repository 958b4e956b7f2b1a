"""Makes pulls at a chosen speed, leaving the window time to paint and to listen."""

import math
from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QObject, Qt, QTimer, Signal

FLAT_OUT = math.inf
_FRAME = 1 / 60
_WORK = 0.025  # the most seconds of pulling between two frames


class Pacer(QObject):
    """A timer that calls a step at a chosen rate."""

    ticked = Signal()  # some pulls were made
    toggled = Signal(bool)

    def __init__(self, parent: QObject, step: Callable[[], bool]) -> None:
        """`step` makes one pull, and says whether there are more to make."""
        super().__init__(parent)
        self._step = step
        self._rate = 1.0
        self._due = 0.0
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def rate(self) -> float:
        """Pulls a second."""
        return self._rate

    @rate.setter
    def rate(self, rate: float) -> None:
        self._rate = rate
        self._timer.setInterval(0 if rate == FLAT_OUT else round(1000 * max(1 / rate, _FRAME)))
        self._due = perf_counter()

    def start(self) -> None:
        self._due = perf_counter()
        self._timer.start()
        self.toggled.emit(True)
        self._tick()

    def stop(self) -> None:
        if self.running:
            self._timer.stop()
            self.toggled.emit(False)

    def _tick(self) -> None:
        now, more = perf_counter(), True
        self._due = max(self._due, now - 2 * _FRAME)  # after a stall, carry on rather than catch up
        try:
            while more and self._due <= now + 0.5 / self._rate and perf_counter() < now + _WORK:
                more = False  # stays so if the step raises
                more = self._step()
                self._due += 1 / self._rate
        finally:
            if not more:
                self.stop()
            self.ticked.emit()
