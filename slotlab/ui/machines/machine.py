"""One machine: a button that looks like a slot machine."""

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QAbstractButton, QWidget

from slotlab.display.face import Face
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import describe, named
from slotlab.ui.kit.sound import speaker
from slotlab.ui.machines.cabinet import FULL, Pose

SPIN_MS = 420


class MachineButton(QAbstractButton):
    """A button that paints a Face, and spins when that gains a pull."""

    def __init__(self, parent: QWidget, number: int, audible: bool) -> None:
        super().__init__(parent)
        self.face = Face(number, win_or_lose=True)
        self.cabinet = FULL
        self._audible = audible
        self._inviting = False
        self._celebrates = False
        self._keyboard_focus = False
        self._spin = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=SPIN_MS)
        self._spin.valueChanged.connect(self._redraw_moving_parts)
        self._spin.finished.connect(self._redraw)
        named(self, tr("Machine {number}", number=number))
        describe(self, self.face.description)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def spinning(self) -> bool:
        return self._spin.state() == QVariantAnimation.State.Running

    def show_face(self, face: Face, inviting: bool, animate: bool) -> None:
        """The face is true at once. The spin only dresses it up, and the next pull cuts it short."""
        if (face, inviting) == (self.face, self._inviting):
            return
        if face.pulls != self.face.pulls or not face.latest:
            self._spin.stop()
        if face.pulls != self.face.pulls:
            self._celebrates = animate
            if animate and face.latest:
                self._spin.start()
                if self._audible:
                    speaker.play("pull", *["win"] * face.won)
        self.face, self._inviting = face, inviting
        describe(self, self.face.description)
        self.setCursor(Qt.CursorShape.PointingHandCursor if inviting else Qt.CursorShape.ArrowCursor)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pose = Pose(
            self._spin.currentValue() if self.spinning else 1,
            self._celebrates,
            self._inviting,
            self._inviting and self.underMouse(),
            self.hasFocus() and self._keyboard_focus,
            event.region().subtracted(self._moving_parts()).isEmpty(),
        )
        scale = self.width() / self.cabinet.size.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            self.cabinet.draw(painter, self.face, pose)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._keyboard_focus = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._keyboard_focus = True
            self.click()
        else:
            event.ignore()  # the row moves the focus, and the screen reads the digits

    def _moving_parts(self) -> QRegion:
        scale, region = self.width() / self.cabinet.size.width(), QRegion()
        for part in self.cabinet.moving:
            region = region.united(QRectF(part.topLeft() * scale, part.size() * scale).toAlignedRect())
        return region

    def _redraw_moving_parts(self) -> None:
        self.update(self._moving_parts())

    def _redraw(self) -> None:
        self.update()
