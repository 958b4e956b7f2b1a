"""The controls of a playback: play, step, scrub and speed."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from slotlab.text.messages import tr
from slotlab.ui.kit.layout import button, label, row, sized, slider
from slotlab.ui.kit.pacer import FLAT_OUT
from slotlab.ui.watch.playback import Playback

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, FLAT_OUT)


def _place(at: int, pulls: int) -> str:
    return tr("Pull {number:,} of {pulls:,}", number=at, pulls=pulls)


class Transport(QWidget):
    """The row of buttons and sliders that drives a Playback."""

    def __init__(self, playback: Playback, has_speed: bool = True) -> None:
        super().__init__()
        self._playback, self._waiting = playback, ""
        self.intercept: Callable[[], bool] = lambda: False  # may take a press of Play or Step for itself
        self.run = sized(button(tr("Play"), self.toggle, "primary"), 5.5)
        self.back = button(tr("Back"), lambda: playback.seek(playback.at - 1))
        self.step = button(tr("Step"), self._step)
        self.scrubber = slider(tr("Place in the game"), 1)
        self.scrubber.valueChanged.connect(playback.seek)
        self.count = label(role="value")
        self.speed = sized(slider(tr("Speed"), len(SPEEDS) - 1), 6)
        self.speed.valueChanged.connect(self._set_speed)
        self._speed_text = sized(label(role="muted"), 6.5)
        self._set_speed(0)
        parts = (self.run, self.back, self.step, (self.scrubber, 1), self.count, self.speed, self._speed_text)
        self.setLayout(row(*parts))
        self.speed.setVisible(has_speed)
        self._speed_text.setVisible(has_speed)
        for key, control in (("Left", self.back), ("Right", self.step)):
            QShortcut(QKeySequence(key), self.run, control.click, context=Qt.ShortcutContext.WidgetShortcut)
        playback.toggled.connect(self._show_running)
        playback.moved.connect(self._show_place)
        playback.waiting.connect(self._show_wait)

    def toggle(self) -> None:
        if self._playback.running:
            self._playback.pause()
        elif not self.intercept():
            self._playback.play()

    def _step(self) -> None:
        if not self.intercept():
            self._playback.seek(self._playback.at + 1)

    def _set_speed(self, index: int) -> None:
        self._playback.pacer.rate = rate = SPEEDS[index]
        self._speed_text.setText(tr("flat out") if rate == FLAT_OUT else tr("{pulls:,} a second", pulls=rate))
        if self._playback.pacer.running:
            self._playback.play()

    def _show_running(self, running: bool) -> None:
        self.run.setText(tr("Pause") if running else tr("Play"))

    def _show_wait(self, text: str) -> None:
        if text != self._waiting:
            self._waiting = text
            self._show_place()

    def _show_place(self) -> None:
        at, pulls = self._playback.at, self._playback.game.length
        self.count.setText(self._waiting or _place(at, pulls))
        widest = _place(pulls, pulls).translate(str.maketrans("123456789", "0" * 9))
        self.count.setMinimumWidth(self.count.fontMetrics().horizontalAdvance(widest) + 4)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setMaximum(pulls)
            self.scrubber.setPageStep(max(1, pulls // 10))
            if not self.scrubber.isSliderDown():
                self.scrubber.setValue(at)
