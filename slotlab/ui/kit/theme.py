"""Colours and sizes. Every length is a multiple of `theme.em`, which follows the window's size."""

import re
from functools import cache, lru_cache
from string import Template

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from slotlab.assets import ROOT
from slotlab.display.colours import PALETTE, Colour
from slotlab.text.skins import Skin, skin_named

NAMES = ("dark", "light")
_FINGERTIP = 64  # pixels

_Role = QPalette.ColorRole
_ROLES = {
    "page": (_Role.Window,),
    "card": (_Role.Base, _Role.AlternateBase, _Role.Button),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.HighlightedText, _Role.ToolTipText),
    "raised": (_Role.Highlight, _Role.ToolTipBase),
    "muted": (_Role.PlaceholderText,),
}


class Theme:
    """The look in force: light or dark, the skin, and the size of an em."""

    def __init__(self) -> None:
        self.name = NAMES[0]
        self.em = 16
        self.smallest_text = 0  # pixels; a lesson raises it for the back row
        self.skin = skin_named()
        self.still = False  # reduced motion

    def px(self, ems: float) -> int:
        return round(ems * self.em)

    @property
    def tick_size(self) -> int:
        """Of the words around a plot, which a room must read from its back row."""
        return self.px(1.05 if self.smallest_text else 0.9)

    def colour(self, colour: Colour, alpha: float = 1) -> QColor:
        """Shared, so do not change it."""
        return _colour(self.name, self.skin, colour, alpha)

    def style_sheet(self) -> str:
        template = Template((ROOT / "style.qss").read_text(encoding="utf-8"))
        touch = max(_FINGERTIP, self.px(3))
        sheet = template.safe_substitute(PALETTE[self.name], images=(ROOT / "images").as_posix(), touch=f"{touch}px")
        return re.sub(r"([\d.]+)em\b", lambda length: f"{max(1, self.px(float(length[1])))}px", sheet)

    def palette(self) -> QPalette:
        palette = QPalette(self.colour("card"), self.colour("page"))
        for name, roles in _ROLES.items():
            for role in roles:
                palette.setColor(role, self.colour(name))
        return palette


theme = Theme()


def em_for(width: int, height: int) -> int:
    """14 px in the smallest window, growing a little slower than the window does."""
    return round(0.8 * min(width / 85, height / 48) + 4.4)


def em_for_a_room(width: int, height: int) -> int:
    """20 px at 1280×720. A projector shows the same picture at any resolution."""
    return round(min(max(width, height) / 64, min(width, height) / 36))


def font(pixels: float, bold: bool = False, zoom: float = 1) -> QFont:
    """Shared, so do not change it. `zoom` is how much the painter enlarges it."""
    return font_of(max(1, round(max(theme.smallest_text / max(zoom, 1), pixels))), bold)


@cache
def font_of(pixels: int, bold: bool) -> QFont:
    face = QApplication.font()
    face.setPixelSize(pixels)
    face.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return face


@lru_cache(maxsize=1000)
def _colour(name: str, skin: Skin, colour: Colour, alpha: float) -> QColor:
    colours = PALETTE[name]
    paint = QColor(
        colours["players"][colour] if isinstance(colour, int) else colours.get(colour) or skin.colours[colour]
    )
    paint.setAlphaF(alpha)
    return paint
