"""What the hand-painted widgets share."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from slotlab.assets import ROOT
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.theme import font, font_of

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ONE_LINE = (Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine).value


class Canvas(QWidget):
    """A widget that takes the room it is given and draws itself."""

    def __init__(self, name: str) -> None:
        super().__init__()
        named(self, name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, QRectF(self.rect()))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


def text_width(text: str, size: float, bold: bool = False, zoom: float = 1) -> float:
    return _width(text, font(size, bold, zoom).pixelSize(), bold)


@lru_cache(maxsize=4000)
def _width(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(font_of(pixels, bold)).horizontalAdvance(text)


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    colour: QColor,
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
    smallest: float = 0.7,
) -> None:
    """One line of plain text. If too wide it shrinks, to `smallest` of its size, and then loses its end."""
    zoom = painter.worldTransform().m11()
    face = font(size, bold, zoom)
    width = _width(text, face.pixelSize(), bold)
    if width > box.width():
        face = font(max(size * smallest, int(size * box.width() / width) - 1), bold, zoom)
        text = QFontMetricsF(face).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.setFont(face)
    painter.setPen(colour)
    painter.drawText(box, align.value | _ONE_LINE, text)


def fill(painter: QPainter, box: QRectF, colour: QColor, radius: float = 0) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def outline(painter: QPainter, box: QRectF, colour: QColor, width: float, radius: float = 0) -> None:
    painter.setPen(QPen(colour, width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def dot(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawEllipse(centre, radius, radius)


def line(painter: QPainter, start: QPointF, end: QPointF, colour: QColor, width: float, dashed: bool = False) -> None:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setPen(QPen(colour, width, style, Qt.PenCapStyle.RoundCap))
    painter.drawLine(start, end)


def draw_image(painter: QPainter, box: QRectF, name: str, folder: Path = ROOT / "images") -> None:
    """An SVG from the assets, rendered once for each size."""
    pixels = painter.deviceTransform().mapRect(box)
    width, height = max(1, round(pixels.width())), max(1, round(pixels.height()))
    key, image = f"{folder.name} {name} {width} {height}", QPixmap()
    if not QPixmapCache.find(key, image):
        image = QPixmap(width, height)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as onto:
            QSvgRenderer(str(folder / f"{name}.svg")).render(onto)
        QPixmapCache.insert(key, image)
    # Drawn pixel for pixel: resampling would be slower, and softer.
    painter.save()
    corner = painter.worldTransform().map(box.topLeft())
    painter.resetTransform()
    painter.setBrush(Qt.GlobalColor.black)  # in a PDF, a translucent brush would fade the image
    image.setDevicePixelRatio(painter.device().devicePixelRatioF())
    painter.drawPixmap(corner.toPoint(), image)
    painter.restore()
