"""Runs the class server as a child process, and starts it again if it dies."""

import json

from PySide6.QtCore import QObject, QProcess, Signal

from slotlab.child import child_command
from slotlab.classroom.server.options import RESTART, Opened, Options
from slotlab.model.players.catalog import Registry
from slotlab.text.messages import tr

_RESTARTS = 20


class ServerProcess(QObject):
    """The class server's process: orders go down its pipe, and reports come back as signals."""

    opened = Signal(object)
    reported = Signal(object)
    warned = Signal(str)
    failed = Signal(str)  # and the room is closed

    def __init__(self, parent: QObject, registry: Registry) -> None:
        super().__init__(parent)
        self._registry = registry
        self.options: Options | None = None  # None while the room is closed
        self._serving: Options | None = None  # what the running process was given
        self._restarts = 0
        self.process = QProcess(self)
        self.process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self.process.readyReadStandardOutput.connect(self._read)
        self.process.finished.connect(self._ended)

    def open(self, options: Options) -> None:
        """In place of any room that is open now."""
        if self.options and options.resume == self.options.resume:
            self.order(RESTART)
        self.close()
        self.options, self._restarts = options, 0
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self._start()

    def order(self, line: str) -> None:
        if self._serving:
            self.process.write(f"{line}\n".encode())

    def close(self, wait: bool = False) -> None:
        """A closed pipe tells the server to end."""
        self.options = self._serving = None
        self.process.closeWriteChannel()
        if wait and not self.process.waitForFinished(3000):
            self.process.kill()
            self.process.waitForFinished()

    def _start(self) -> None:
        self._serving = self.options
        program, *arguments = child_command("slotlab.classroom.server.child")
        self.process.start(program, arguments)
        self.order(json.dumps([self.options, [str(each.source) for each in self._registry.values() if each.source]]))

    def _read(self) -> None:
        while self.process.canReadLine():
            kind, news = json.loads(bytes(self.process.readLine().data()))
            if not (self._serving and self.options):
                continue
            if kind == "opened":
                self.options = self.options._replace(resume=Opened(*news).class_id)
                self.opened.emit(Opened(*news))
            elif kind == "failure":
                self._fail(news)
            else:
                (self.reported if kind == "report" else self.warned).emit(news)

    def _ended(self) -> None:
        self._read()
        self._restarts += bool(self._serving)
        if self._restarts > _RESTARTS and self.options:
            self._fail(tr("The class server keeps stopping. Every acknowledged pull is in History."))
        elif self.options:
            self._start()

    def _fail(self, text: str) -> None:
        self.close()
        self.failed.emit(text)
