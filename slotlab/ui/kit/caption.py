"""A label that never pushes the layout about."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy


class Caption(QLabel):
    """Plain text that wraps, and then shrinks, to fit the room it has."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fitting_size(self) -> int:
        """The text's height in pixels."""
        face, usual = self.font(), self.font().pixelSize()
        for size in range(usual, int(usual * 0.65), -1):
            face.setPixelSize(size)
            needed = QFontMetrics(face).boundingRect(
                QRect(0, 0, self.width(), 0), Qt.TextFlag.TextWordWrap, self.text()
            )
            if needed.height() <= self.height():
                break
        return face.pixelSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = self.font()
        face.setPixelSize(self.fitting_size())
        with QPainter(self) as painter:
            painter.setFont(face)
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextWordWrap, self.text())
