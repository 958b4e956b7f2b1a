"""The folder for games, settings and caches."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("SLOTLAB_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("slotlab", appauthor=False)
