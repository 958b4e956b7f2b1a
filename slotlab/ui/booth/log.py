"""The booth's log, for mishaps that no visitor should see."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler

from slotlab.home import home


class BoothLog:
    """Writes mishaps down, and keeps the latest for the staff's desk."""

    def __init__(self) -> None:
        self.latest = ""
        self.count = 0

    def write(self, text: str, error: BaseException | None = None) -> None:
        """Adds a line to booth.log, or failing that to the terminal. It never raises: error handlers call it."""
        self.latest, self.count = text, self.count + 1
        handler = RotatingFileHandler(
            home() / "booth.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True
        )
        handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        log = logging.Logger("booth")
        log.addHandler(handler)
        log.error(text, exc_info=error)
        with suppress(OSError):  # closing tries again to write what a full disk refused
            handler.close()
