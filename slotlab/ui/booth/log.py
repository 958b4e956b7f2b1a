"""The booth's log, for mishaps that no visitor should see."""

import logging
from logging.handlers import RotatingFileHandler

from slotlab.home import home


def write_to_log(text: str, error: BaseException | None = None) -> None:
    """A log that cannot be written falls back on the terminal, as all of `logging` does."""
    handler = RotatingFileHandler(home() / "booth.log", maxBytes=1_000_000, backupCount=1, encoding="utf-8", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log = logging.Logger("booth")
    log.addHandler(handler)
    log.error(text, exc_info=error)
    handler.close()
