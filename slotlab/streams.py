"""The standard streams. On Windows a pipe is not UTF-8, and a double-clicked program has no streams at all."""

import ctypes
import io
import os
import sys

_MB_ICONERROR = 0x10  # from winuser.h


def prepare_streams() -> None:
    """Afterwards all three exist, and any character can be printed."""
    for number, (name, mode) in enumerate([("stdin", "r"), ("stdout", "w"), ("stderr", "w")]):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), number)
            setattr(sys, name, os.fdopen(number, mode, closefd=False))
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def tell_if_no_terminal(text: str) -> None:
    """Shows a dialog to someone who double-clicked. It is Windows' own, because Qt may be what failed."""
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, text, "slotlab", _MB_ICONERROR)
