"""Plays the skin's sounds, which are made from notes as they are needed."""

import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from slotlab.model.skin import Skin
from slotlab.ui.theme import theme

RATE = 22_050
_LINGER = 3  # seconds that the device stays open after a sound; an open device keeps the processor awake
Samples = NDArray[np.float32]
_SILENCE: Samples = np.zeros(0, np.float32)


def synthesise(notes: Sequence[Sequence[float]]) -> Samples:
    mix = np.zeros(round(RATE * max(start + length for start, length, *_ in notes)) + 1)
    for start, length, pitch, last_pitch, loudness, noise in notes:
        time = np.arange(int(RATE * length)) / RATE
        tone = np.sin(2 * np.pi * np.cumsum(np.geomspace(pitch, last_pitch, len(time))) / RATE)
        hiss = np.random.default_rng(0).uniform(-1, 1, len(time))
        envelope = np.minimum(time / 0.003, 1) * (1 - time / length) ** 3  # starts and ends at zero, so no click
        mix[int(RATE * start) :][: len(time)] += loudness * envelope * ((1 - noise) * tone + noise * hiss)
    return (0.6 * np.tanh(mix)).astype(np.float32)


@cache
def _clip(skin: Skin, names: tuple[str, ...]) -> Samples:
    return synthesise([note for name in names for note in skin.sounds[name]])


class Speaker:
    """One clip at a time: a new pull cuts the last one short, as it does the spin."""

    def __init__(self) -> None:
        self.muted = False
        self._absent = False
        self._to_play = _SILENCE
        self._names: tuple[str, ...] = ()
        self._wanted, self._closing = threading.Event(), False
        self._thread: threading.Thread | None = None

    def play(self, *names: str) -> None:
        if self.muted or self._absent:
            return
        self._names, self._to_play = names, _clip(theme.skin, names)
        self._wanted.set()
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="slotlab sound", daemon=True)
            self._thread.start()

    def celebrate(self) -> None:
        """Follows the pull that has just begun."""
        self.play(*self._names, "victory")

    def close(self) -> None:
        if self._thread:
            self._closing = True
            self._wanted.set()
            self._thread.join()
            self._thread, self._closing = None, False

    def _run(self) -> None:
        """On its own thread, because opening a device can be slow."""
        import miniaudio

        # With no sound card, ALSA would fill the terminal with complaints.
        useless = {miniaudio.Backend.NULL, *([] if Path("/dev/snd").exists() else [miniaudio.Backend.ALSA])}
        backends = [backend for backend in miniaudio.Backend if backend not in useless]
        with suppress(miniaudio.MiniaudioError):
            while not self._closing and self._wanted.wait():
                with miniaudio.PlaybackDevice(miniaudio.SampleFormat.FLOAT32, 1, RATE, 30, backends=backends) as device:
                    next(stream := self._stream())
                    device.start(stream)
                    while not self._closing and self._wanted.wait(_LINGER):
                        self._wanted.clear()
            return
        self._absent = True

    def _stream(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            chunk, self._to_play = self._to_play[:count], self._to_play[count:]
            count = yield np.pad(chunk, (0, count - len(chunk))).tobytes()


speaker = Speaker()
