"""slotlab's end of a process that hosts plug-ins."""

import re
import subprocess
import weakref
from concurrent.futures import CancelledError
from typing import Any, Self

from slotlab.child import start_child, stop_child
from slotlab.lab.batch import PULLS_DONE, STOP, Counts
from slotlab.lab.engine.cache import release_folder
from slotlab.model import limits
from slotlab.plugins.checked import located
from slotlab.plugins.protocol import HostEnded, Source, receive, send
from slotlab.text.errors import InputError
from slotlab.text.messages import tr


class HostStopped(InputError):
    """The plug-in took too long, or brought its process down."""


class HostProcess:
    """One running host. It ends when nothing refers to it any more."""

    def __init__(self, module: str = "slotlab.plugins.host", **pipes: Any) -> None:
        self._child = start_child(module, stdout=subprocess.PIPE, **pipes)
        self.source: Source | None = None  # to blame, if it hangs or ends
        self.stop = weakref.finalize(self, stop_child, self._child)
        assert self._child.stdin
        send(self._child.stdin, str(release_folder().parent))

    def load(self, source: Source) -> Self:
        self.source = source
        self.record, self.source = self.ask("load", source)
        return self

    @property
    def running(self) -> bool:
        return self.stop.alive

    def ask(self, *request: Any, control: Counts | None = None) -> Any:
        requests, replies = self._child.stdin, self._child.stdout
        assert requests and replies
        try:
            send(requests, *request)
            while (reply := receive(replies))[0] == "progress":
                assert control is not None
                control[PULLS_DONE] = reply[1]
                send(requests, int(control[STOP]))
        except BaseException as error:  # such as Ctrl-C, after which no reply would match its request
            last_words = str(error) if isinstance(error, HostEnded) else ""
            self.stop()
            if not isinstance(error, HostEnded | OSError):
                raise
            if control is not None and control[STOP]:
                raise CancelledError from None
            raise self._explain(last_words, loading=request[0] == "load") from None
        if reply[0] == "error":
            raise InputError(reply[1])
        return reply[1]

    def _explain(self, last_words: str, loading: bool) -> HostStopped:
        """Python lists the calls that were under way, innermost first, with its paths in ASCII."""
        if not self.source:
            return HostStopped(tr("The process that was to play it has stopped."))
        own = {p.encode("ascii", "backslashreplace").decode(): p for p in (str(self.source.path), *self.source.helpers)}
        calls = [
            (own[path], int(line)) for path, line in re.findall(r'File "(.*)", line (\d+)', last_words) if path in own
        ]
        if not last_words.startswith("Timeout"):
            problem = tr("it ended the process that it ran in.")
        elif loading:
            problem = tr("it was stopped, after {seconds} seconds of loading.", seconds=limits.LOADING_SECONDS)
        else:
            problem = tr("it was stopped, after {seconds} seconds on one choice.", seconds=limits.CHOICE_SECONDS)
        return HostStopped(str(located(*(calls or [(str(self.source.path), 1)])[0], problem)))
