"""The server as the window's child process. Orders come in, and news goes out, as lines on its pipes."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.server.options import Opened, Options
from slotlab.classroom.server.server import serve, standard_input
from slotlab.plugins.loading import registry_with
from slotlab.text.errors import InputError


class Pipes:
    """The instructor as the server sees it when a window started it: JSON lines on standard input and output."""

    def __init__(self) -> None:
        self._out, sys.stdout = sys.stdout, sys.stderr  # a plug-in's print() must not land in the pipe
        self._lines = standard_input()

    def opened(self, opened: Opened) -> None:
        self.send("opened", opened)

    def report(self, report: ClassReport) -> None:
        self.send("report", report)

    def warn(self, text: str) -> None:
        self.send("warning", text)

    def answer(self, text: str) -> None:
        """The window shows what came of an order from the next report."""

    def orders(self) -> Iterable[str]:
        """They end when the window does, however it ends."""
        return self._lines

    def send(self, kind: str, news: object) -> None:
        with suppress(BrokenPipeError):
            print(json.dumps([kind, news]), file=self._out, flush=True)


def main() -> None:
    pipes = Pipes()
    options, plugins = json.loads(next(iter(pipes.orders())))
    try:
        serve(Options(*options), registry_with(map(Path, plugins)), pipes)
    except InputError as error:
        pipes.send("failure", str(error))
    except KeyboardInterrupt:
        pass
