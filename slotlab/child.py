"""Starts slotlab's child processes: the compiler, plug-in hosts, the class server, its long game and the sound card."""

import atexit
import json
import subprocess
import sys
from contextlib import suppress
from typing import Any

_BOOTSTRAP = (
    "import json, sys; sys.path = json.loads(sys.argv[1]); "
    "from slotlab.streams import prepare_streams; prepare_streams(); __import__(sys.argv[2], fromlist='_').main()"
)
_OWN_GROUP: dict[str, Any]
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:  # not a session: Linux shares the processor between sessions first, which would undo a child's `nice`
    _OWN_GROUP = {"process_group": 0}
_running: set[subprocess.Popen[bytes]] = set()


def child_command(module: str) -> list[str]:
    """Runs the module's `main`, with this process's import path and never the current folder's modules."""
    return [sys.executable, "-P", "-c", _BOOTSTRAP, json.dumps(sys.path), module]


def start_child(module: str, **pipes: Any) -> subprocess.Popen[bytes]:
    """It ends with this process. Ctrl-C does not reach it, so that we alone decide what stops."""
    child = subprocess.Popen(child_command(module), stdin=subprocess.PIPE, **_OWN_GROUP, **pipes)
    _running.add(child)
    return child


def stop_child(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()
    _running.discard(child)
    with suppress(OSError):  # a reader may still have its output, which therefore closes itself
        assert child.stdin
        child.stdin.close()


@atexit.register
def _stop_all() -> None:
    for child in list(_running):
        stop_child(child)


def give_way() -> None:
    """Lowers this child's priority a little. At the lowest, a busy computer would keep it waiting for minutes."""
    if sys.platform != "win32":
        os.nice(5)
