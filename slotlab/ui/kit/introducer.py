"""Lets an auto-player introduce itself when its name is pointed at or tapped."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from slotlab.display.introductions import introduction_of
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.painting import draw_text
from slotlab.ui.kit.theme import theme

_READING_MS = 6000  # after a tap, since a finger cannot hover


class Introducer(QObject):
    """Watches one widget, whose painting records the box of each name."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self.boxes: list[tuple[QRectF, str]] = []
        self._shown: _Bubble | None = None
        widget.setMouseTracking(True)
        widget.installEventFilter(self)

    def draw(self, painter: QPainter, box: QRectF, name: str, size: float, colour: QColor) -> None:
        draw_text(painter, box, name, size, colour, bold=True)
        self.boxes.append((box, name))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Paint:
            self.boxes = []
        elif isinstance(event, QMouseEvent):
            self._point_at(event.position(), tapped=kind != QEvent.Type.MouseMove)
        elif kind == QEvent.Type.Hide or (kind == QEvent.Type.Leave and self._shown and not self._shown.lingers):
            self._withdraw()
        return kind == QEvent.Type.ToolTip and self._shown is not None  # the widget's own tip would cover it

    def _point_at(self, point: QPointF, tapped: bool) -> None:
        window = self._widget.window()
        box, name = next((each for each in self.boxes if each[0].contains(point)), (QRectF(), ""))
        if words := name and introduction_of(name, getattr(window, "registry", {})):
            self._shown = window.findChild(_Bubble) or _Bubble(window)
            self._shown.say(words, box.translated(self._widget.mapTo(window, QPointF())), tapped)
        else:
            self._withdraw()

    def _withdraw(self) -> None:
        if self._shown:
            self._shown.hide()
        self._shown = None


class _Bubble(QLabel):
    """A window's one introduction. It is no tooltip, because Qt hides those when a finger lifts."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("introduction")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._reading = QTimer(self, singleShot=True, interval=_READING_MS)
        self._reading.timeout.connect(self.hide)

    @property
    def lingers(self) -> bool:
        return self._reading.isActive()

    def say(self, words: str, name: QRectF, lingering: bool) -> None:
        """Above the name, clear of the hand."""
        if lingering:
            self._reading.start()
        elif words != self.text():
            self._reading.stop()
        room = self.window().width() - theme.em
        self.setText(words)
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), room)
        self.setWordWrap(width == room)
        height = self.heightForWidth(width)
        top = name.top() - height if name.top() > height else name.bottom()
        self.setGeometry(round(min(name.left(), room - width + theme.em / 2)), round(top), width, height)
        self.show()
        self.raise_()


class NameCaption(Caption):
    """A caption whose whole text is a player's name."""

    def __init__(self, role: str) -> None:
        super().__init__(role=role)
        self._names = Introducer(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        width = self.fontMetrics().horizontalAdvance(self.text())
        self._names.boxes.append((QRectF(0, 0, width, self.height()), self.text()))
