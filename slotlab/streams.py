"""The standard streams. On Windows a pipe is not UTF-8, and a double-clicked program has no streams at all."""

import ctypes
import io
import os
import sys

_MB_ICONERROR, _STD_INPUT_HANDLE = 0x10, -10  # from windows.h


def prepare_streams() -> None:
    """Afterwards all three exist, and any character can be printed."""
    for number, (name, mode) in enumerate([("stdin", "r"), ("stdout", "w"), ("stderr", "w")]):
        if getattr(sys, name) is None:
            _send_nowhere(number)
            setattr(sys, name, os.fdopen(number, mode, closefd=False))
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _send_nowhere(number: int) -> None:
    """For this process and its children, where a plug-in may print."""
    os.dup2(os.open(os.devnull, os.O_RDWR), number)
    os.set_inheritable(number, True)
    if sys.platform == "win32":
        import msvcrt

        ctypes.windll.kernel32.SetStdHandle(_STD_INPUT_HANDLE - number, msvcrt.get_osfhandle(number))


def tell_if_no_terminal(text: str) -> None:
    """Shows a dialog to someone who double-clicked. It is Windows' own, because Qt may be what failed."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, text, "slotlab", _MB_ICONERROR)
