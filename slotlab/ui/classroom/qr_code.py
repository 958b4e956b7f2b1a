"""A QR code, black on white in any theme, in whole pixels so that it scans from the back row."""

import numpy as np
import segno
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from slotlab.text.messages import tr
from slotlab.ui.kit.painting import Canvas


class QrCode(Canvas):
    """A canvas that shows a link as a QR code."""

    def __init__(self) -> None:
        super().__init__(tr("QR code to join"))
        self._image = QImage()

    def show_link(self, url: str) -> None:
        dark = np.array(list(segno.make_qr(url, error="l").matrix_iter(border=3)), bool)
        side, shades = len(dark), np.where(dark, 0, 255).astype(np.uint8).tobytes()
        self._image = QImage(shades, side, side, side, QImage.Format.Format_Grayscale8).copy()
        self.setAccessibleDescription(url)
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if modules := self._image.width():
            ratio = self.devicePixelRatioF()
            side = min(area.width(), area.height()) * ratio // modules * modules / ratio
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawImage(QRectF((area.width() - side) // 2, (area.height() - side) // 2, side, side), self._image)
