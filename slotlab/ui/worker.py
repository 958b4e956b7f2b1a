"""Runs one long job at a time off the window's thread."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from slotlab.model.errors import InputError

Report = Callable[[object], None]


class Cancelled(Exception):
    """Raised inside a job, by its `report`, once nobody wants the result."""


class Worker(QObject):
    """A new job cancels the one before it. Signals come only from the current job."""

    reported = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    _posted = Signal(object, str, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._current: threading.Thread | None = None
        self._threads: list[threading.Thread] = []
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(self, job: Callable[[Report], object]) -> None:
        self._current = threading.Thread(target=self._run, args=(job,), name="slotlab worker")
        self._threads = [*(thread for thread in self._threads if thread.is_alive()), self._current]
        self._current.start()

    def cancel(self) -> None:
        self._current = None

    def shut_down(self) -> None:
        self.cancel()
        for thread in self._threads:
            thread.join()

    def _run(self, job: Callable[[Report], object]) -> None:
        me = threading.current_thread()

        def report(news: object) -> None:
            if self._current is not me:
                raise Cancelled
            if news is not None:  # None only asks whether to go on
                self._posted.emit(me, "reported", news)

        try:
            self._posted.emit(me, "finished", job(report))
        except Cancelled:
            pass
        except InputError as error:
            self._posted.emit(me, "failed", str(error))
        except Exception as error:
            self._posted.emit(me, "failed", f"Something went wrong: {error!r}")
            raise

    def _deliver(self, thread: threading.Thread, signal: str, payload: object) -> None:
        if thread is self._current:
            if signal != "reported":
                self._current = None
            getattr(self, signal).emit(payload)
