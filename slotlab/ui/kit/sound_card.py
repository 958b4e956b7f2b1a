"""The child process that plays sounds. Each clip arrives on its input as a length in bytes, and then the samples."""

import os
import sys
import threading
from collections.abc import Generator
from contextlib import suppress
from io import BytesIO
from typing import Any

RATE = 22_050
_SAMPLE = 4  # bytes
_LINGER = 3  # seconds that the device stays open after a sound; an open device keeps the processor awake


def packed(samples: bytes) -> bytes:
    return len(samples).to_bytes(4) + samples


class SoundCard:
    """Plays each clip that comes down the pipe, and lets go of the device when idle."""

    def __init__(self) -> None:
        self._clip, self._wanted = BytesIO(), threading.Event()

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        while self._wanted.wait():
            with _open_device() as device:
                next(stream := self._stream())
                device.start(stream)
                while self._wanted.wait(_LINGER):
                    self._wanted.clear()

    def _listen(self) -> None:
        # Not sys.stdin, because Python aborts at exit if a thread is still waiting on that.
        with open(0, "rb", closefd=False) as pipe:
            while length := pipe.read(4):
                self._clip = BytesIO(pipe.read(int.from_bytes(length)))
                self._wanted.set()
        os._exit(0)  # the window has gone, and the main thread may be stuck in a driver

    def _stream(self) -> Generator[bytes, int]:
        count = yield b""
        while True:
            count = yield self._clip.read(count * _SAMPLE).ljust(count * _SAMPLE, b"\0")


def _open_device() -> Any:
    import miniaudio

    # One backend at a time: given a list, miniaudio crashes when it tries JACK after PulseAudio has failed.
    for backend in miniaudio.Backend:
        if backend != miniaudio.Backend.NULL:
            with suppress(miniaudio.MiniaudioError):
                return miniaudio.PlaybackDevice(miniaudio.SampleFormat.FLOAT32, 1, RATE, 30, backends=[backend])
    sys.exit("There is no sound device.")


def main() -> None:
    SoundCard().run()
