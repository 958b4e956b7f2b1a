"""Where the assets are once installed. A checkout uses slotlab/assets.py instead."""

from pathlib import Path

ROOT = Path(__file__).parent
