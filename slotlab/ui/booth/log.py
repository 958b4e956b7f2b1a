"""The booth's log, for mishaps that no visitor should see."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from slotlab.home import home


def write_to_log(text: str, error: BaseException | None = None) -> None:
    """Adds a line to booth.log, or failing that to the terminal. It never raises, because error handlers call it."""
    handler = RotatingFileHandler(home() / "booth.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log = logging.Logger("booth")
    log.addHandler(handler)
    log.error(text, exc_info=error)
    with suppress(OSError):  # closing tries again to write what a full disk refused
        handler.close()
