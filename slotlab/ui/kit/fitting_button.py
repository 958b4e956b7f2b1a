"""A button that keeps all of its words in view."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QPushButton, QStyle, QStyleOptionButton, QStylePainter

SMALLEST = 0.65  # of the usual size of its text


class FittingButton(QPushButton):
    """Its text shrinks when the layout gives it too little room, as it may in a wordy language."""

    def fitting_scale(self) -> float:
        """That at which the text would fit, however small."""
        metrics = self.fontMetrics()
        return min(1, (self.width() - metrics.height()) / max(1, metrics.horizontalAdvance(self.text())))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.sizeHint().width() <= self.width():
            super().paintEvent(event)
            return
        scale = max(SMALLEST, self.fitting_scale())
        self.initStyleOption(option := QStyleOptionButton())
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            painter.scale(scale, scale)  # the style sheet would overrule a smaller font
            option.rect = QRect(0, 0, round(self.width() / scale), round(self.height() / scale))
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)
