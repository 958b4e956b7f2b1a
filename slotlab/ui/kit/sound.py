"""Plays the skin's sounds, which are made from notes as they are needed."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QProcess

from slotlab.child import child_command
from slotlab.text.skins import Skin
from slotlab.ui.kit import sound_card
from slotlab.ui.kit.sound_card import RATE, packed
from slotlab.ui.kit.theme import theme

_BACKLOG = 1_000_000  # bytes; a child that is this far behind has stopped reading
Samples = NDArray[np.float32]


def synthesise(notes: Sequence[Sequence[float]]) -> Samples:
    mix = np.zeros(round(RATE * max(start + length for start, length, *_ in notes)) + 1)
    for start, length, pitch, last_pitch, loudness, noise in notes:
        time = np.arange(int(RATE * length)) / RATE
        tone = np.sin(2 * np.pi * np.cumsum(np.geomspace(pitch, last_pitch, len(time))) / RATE)
        hiss = np.random.default_rng(0).uniform(-1, 1, len(time))
        envelope = np.minimum(time / 0.003, 1) * (1 - time / length) ** 3  # starts and ends at zero, so no click
        mix[int(RATE * start) :][: len(time)] += loudness * envelope * ((1 - noise) * tone + noise * hiss)
    return np.asarray(0.6 * np.tanh(mix), np.float32)


@cache
def _clip(skin: Skin, names: tuple[str, ...]) -> Samples:
    return synthesise([note for name in names for note in skin.sounds[name]])


class Speaker:
    """Plays one clip at a time: a new pull cuts the last one short, as it does the spin.

    A child process has the sound card, so a driver that crashes or hangs costs only the sound.
    """

    def __init__(self) -> None:
        self.muted = False
        self._names: tuple[str, ...] = ()
        self._child: QProcess | None = None

    def play(self, *names: str) -> None:
        if not self.muted:
            self._names = names
            self._send(_clip(theme.skin, names))

    def celebrate(self) -> None:
        """Follows the pull that has just begun."""
        self.play(*self._names, "victory")

    def close(self) -> None:
        if self._child:
            self._child.kill()
            self._child.waitForFinished()
            self._child = None

    def _send(self, samples: Samples) -> None:
        child = self._child = self._child or _start_child()
        if child.state() != QProcess.ProcessState.NotRunning and child.bytesToWrite() < _BACKLOG:
            child.write(packed(samples.tobytes()))


def _start_child() -> QProcess:
    child, (program, *arguments) = QProcess(), child_command(sound_card.__name__)
    child.setStandardOutputFile(QProcess.nullDevice())
    child.setStandardErrorFile(QProcess.nullDevice())  # ALSA and JACK complain at length of a missing device
    child.start(program, arguments)
    return child


speaker = Speaker()
