"""Where the assets are in a checkout. A wheel holds assets/__init__.py in this module's place."""

from pathlib import Path

ROOT = Path(__file__).parent.parent / "assets"
