"""Asks whether anyone is still there, and gives up if nobody is."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from slotlab.text.messages import tr, tr_n
from slotlab.ui.booth.touch import centred
from slotlab.ui.kit.accessible import announce, named
from slotlab.ui.kit.layout import column

PATIENCE = 25  # seconds without a touch before it asks
SECONDS = 10


class Countdown(QFrame):
    """A veil with a countdown. It covers its parent, so that the touch which cancels it does nothing else."""

    expired = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        named(self, tr("Still there?")).setObjectName("veil")
        self._idle = 0
        self._focus_before: QWidget | None = None
        self.number = centred("", "giant", 10)
        words = (centred(tr("Still there?"), "poster", 4), self.number, centred(tr("Touch to go on."), "display", 3))
        self.setLayout(column(None, *words, None))
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self.tick)
        self.hide()

    def restart(self) -> None:
        self.stop()
        self._clock.start()

    def stop(self) -> None:
        self._idle = 0
        self._clock.stop()
        if self.isVisible() and self._focus_before:
            self._focus_before.setFocus()
        self.hide()

    def tick(self) -> None:
        self._idle += 1
        left = PATIENCE + SECONDS - self._idle
        if left == SECONDS:
            self._focus_before = self.window().focusWidget()
            self.show()
            self.raise_()
            self.setFocus()
            announce(
                self,
                tr_n(
                    "Still there? Press any key within {count} second to go on.",
                    "Still there? Press any key within {count} seconds to go on.",
                    SECONDS,
                ),
            )
        if left:
            self.number.setText(str(left))
        else:
            self.expired.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.restart()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.restart()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return False  # Tab is a key like any other
