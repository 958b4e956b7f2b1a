"""The reels. They land on what was paid: the winning symbol, different losing ones, or the amount."""

from math import floor

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter

from slotlab.display.face import Face
from slotlab.text.skins import SYMBOLS
from slotlab.ui.kit.painting import CENTRE, draw_image, draw_text
from slotlab.ui.kit.theme import theme

_TRAVEL = 5  # symbols that pass during a spin


def draw_reels(painter: QPainter, window: QRectF, count: int, face: Face, progress: float) -> None:
    """`progress` runs from 0, when the lever is pulled, to 1, when the last reel stops."""
    drums = count if face.win_or_lose else 1
    gap = window.width() * 0.02
    width = (window.width() - gap * (drums - 1)) / drums
    for index, symbol in enumerate(face.symbols[:drums]):
        drum = QRectF(window.left() + index * (width + gap), window.top(), width, window.height())
        stops_at = 1 - 0.18 * (drums - 1 - index)
        offset = _TRAVEL * (1 - min(1, progress / stops_at)) ** 2
        _draw_drum(painter, drum)
        painter.save()
        painter.setClipRect(drum)
        for place in {floor(offset), -floor(-offset)}:
            box = drum.translated(0, (place - offset) * drum.height() * 0.9)
            if place == 0 and not face.win_or_lose:
                _draw_amount(painter, box, face)
            else:
                side = min(box.width() * 0.84, box.height() * 0.85)
                square = QRectF(0, 0, side, side)
                square.moveCenter(box.center())
                draw_image(painter, square, SYMBOLS[(symbol + place) % len(SYMBOLS)], theme.skin.folder)
        painter.restore()


def draw_sign(painter: QPainter, window: QRectF, text: str, lit: bool) -> None:
    """Words in place of the reels, where a small machine has nowhere else for them."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("accent" if lit else "plate"))
    painter.drawRoundedRect(window, 4, 4)
    colour = theme.colour("on_accent" if lit else "plate_text")
    draw_text(painter, window.adjusted(1, 0, -1, 0), text, window.height() * 0.5, colour, CENTRE, True, 0.4)


def _draw_drum(painter: QPainter, drum: QRectF) -> None:
    shading = QLinearGradient(drum.topLeft(), drum.bottomLeft())
    for position, colour in ((0, "drum_shade"), (0.25, "drum"), (0.75, "drum"), (1, "drum_shade")):
        shading.setColorAt(position, theme.colour(colour))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shading)
    painter.drawRoundedRect(drum, drum.height() * 0.08, drum.height() * 0.08)


def _draw_amount(painter: QPainter, box: QRectF, face: Face) -> None:
    text = face.shown_amount
    colour = theme.colour("loss" if text.startswith("−") else "ink")
    inset = box.width() * 0.04
    draw_text(painter, box.adjusted(inset, 0, -inset, 0), text, box.height() * 0.56, colour, CENTRE, True, 0.3)
