"""Runs one long job at a time off the window's thread."""

import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import ClassVar

from PySide6.QtCore import QObject, Qt, Signal

from slotlab.text.errors import InputError
from slotlab.text.messages import tr

ProgressCallback = Callable[[object], None]


class Cancelled(Exception):
    """Raised inside a job, by its `report`, once nobody wants the result."""


def relay_progress(report: ProgressCallback) -> ProgressCallback:
    """Passes on a few reports a second, and none at first, so that quick work shows no progress at all."""
    due = monotonic() + 0.15

    def relay(news: object) -> None:
        nonlocal due
        timely = monotonic() >= due
        due = monotonic() + 0.15 if timely else due
        report(news if timely else None)

    return relay


class Worker(QObject):
    """A thread for one job at a time. A new job cancels the one before it, whose signals then stop."""

    reported = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    _posted = Signal(object, str, object)
    _running: ClassVar[set[threading.Thread]] = set()
    _closing: ClassVar = threading.Event()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: threading.Thread | None = None
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(self, job: Callable[[ProgressCallback], object]) -> None:
        self._current = threading.Thread(target=self._run, args=(job,), name="slotlab worker")
        self._running.intersection_update(threading.enumerate())
        self._running.add(self._current)
        self._current.start()

    def cancel(self) -> None:
        self._current = None

    @classmethod
    def shut_down_all(cls) -> None:
        """Cancels every job, and waits for it."""
        cls._closing.set()
        while cls._running:
            cls._running.pop().join()
        cls._closing.clear()

    def _run(self, job: Callable[[ProgressCallback], object]) -> None:
        me = threading.current_thread()

        def report(news: object) -> None:
            if self._current is not me or self._closing.is_set():
                raise Cancelled
            if news is not None:  # None only asks whether to go on
                post("reported", news)

        def post(signal: str, payload: object) -> None:
            with suppress(RuntimeError):  # the widget that wanted it has been deleted
                self._posted.emit(me, signal, payload)

        try:
            post("finished", job(report))
        except Cancelled:
            pass
        except InputError as error:
            post("failed", str(error))
        except Exception as error:
            post("failed", tr("Something went wrong: {error}", error=repr(error)))
            raise

    def _deliver(self, thread: threading.Thread, signal: str, payload: object) -> None:
        if thread is self._current:
            if signal != "reported":
                self._current = None
            getattr(self, signal).emit(payload)
