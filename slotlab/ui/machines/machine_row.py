"""All the machines of a game, as large as their room allows."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from slotlab.display.face import Face
from slotlab.ui.kit.layout import discard
from slotlab.ui.kit.theme import theme
from slotlab.ui.machines.cabinet import FULL, SMALL, Cabinet
from slotlab.ui.machines.machine import MachineButton

_NARROWEST_FULL = 10.5  # ems; a full cabinet's words are too small below this
_WIDEST_SMALL = 11
_SPACING = 1.04


class MachineRow(QWidget):
    """A grid of machines that the arrow keys move through."""

    pulled = Signal(int)  # the position, from 0

    def __init__(self, playable: bool, audible: bool = True) -> None:
        super().__init__()
        self.buttons: list[MachineButton] = []
        self.in_one_row = False  # and spread over the whole width; set it before showing faces
        self._playable, self._audible = playable, audible
        self._columns = 1
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_faces(self, faces: Sequence[Face], inviting: bool = False, animate: bool = False) -> None:
        if len(faces) != len(self.buttons):
            self._rebuild(len(faces))
        for button, face in zip(self.buttons, faces, strict=True):
            button.show_face(face, inviting, animate)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self._columns,
            Qt.Key.Key_Down: self._columns,
        }
        focused = self.focusWidget()
        if event.key() in steps and isinstance(focused, MachineButton):
            target = (self.buttons.index(focused) + steps[event.key()]) % len(self.buttons)
            focused.clearFocus()
            self.buttons[target].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            event.ignore()

    def _rebuild(self, count: int) -> None:
        for button in self.buttons[count:]:
            discard(button)
        del self.buttons[count:]
        for position in range(len(self.buttons), count):
            button = MachineButton(self, position + 1, self._audible)
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self._playable else Qt.FocusPolicy.NoFocus)
            button.pressed.connect(partial(self.pulled.emit, position))
            if self.buttons:
                self.setTabOrder(self.buttons[-1], button)
            self.buttons.append(button)
            button.show()
        self._arrange()

    def _best_grid(self, cabinet: Cabinet, widest: float) -> tuple[float, int]:
        """The greatest width that a cabinet can have, and the fewest rows that give it."""
        count, shape = len(self.buttons), cabinet.size.width() / cabinet.size.height()

        def width(rows: int) -> float:
            down = self.height() / (rows * _SPACING - _SPACING + 1)
            return min(self.width() / ceil(count / rows) / _SPACING, down * shape, widest)

        rows = 1 if self.in_one_row else max(range(1, count + 1), key=width)
        return width(rows), rows

    def _arrange(self) -> None:
        if not self.buttons:
            return
        cabinet = FULL
        width, rows = self._best_grid(FULL, self.width())
        if width < max(theme.px(_NARROWEST_FULL), FULL.size.width() * theme.smallest_text / 22):
            cabinet = SMALL
            width, rows = self._best_grid(SMALL, theme.px(_WIDEST_SMALL))
        height = width * cabinet.size.height() / cabinet.size.width()
        self._columns = columns = ceil(len(self.buttons) / rows)
        across, down = self.width() / columns, height * _SPACING
        across = across if self.in_one_row else min(across, width * 1.4)
        left = (self.width() - across * columns + across - width) / 2
        top = (self.height() - down * (rows - 1) - height) / 2
        for position, button in enumerate(self.buttons):
            line, place = divmod(position, columns)
            indent = max(0, (line + 1) * columns - len(self.buttons)) / 2  # a short last row is centred
            button.cabinet = cabinet
            button.setGeometry(QRectF(left + (indent + place) * across, top + line * down, width, height).toRect())
            button.update()
