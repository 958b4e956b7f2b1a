"""The booth's choice of language, which lasts for one visit."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from slotlab.text.languages import catalogue_of, languages
from slotlab.text.messages import language, tr, use_catalogue
from slotlab.ui.booth.countdown import PATIENCE
from slotlab.ui.booth.touch import touch_button
from slotlab.ui.kit.layout import label, row
from slotlab.ui.kit.theme import theme


class LanguageSwitch(QWidget):
    """A button for each language, in its own name. The one in force when it is built is the staff's."""

    changed = Signal()  # another catalogue is in force
    forgotten = Signal()  # somebody chose, and then did not play

    def __init__(self) -> None:
        super().__init__()
        self._usual = self._spoken = language()
        self.buttons = {
            code: touch_button(each.name, partial(self._choose, code), "chip") for code, each in languages().items()
        }
        self.note = label(role="muted")
        self.patience = QTimer(self, singleShot=True, interval=PATIENCE * 1000)
        self.patience.timeout.connect(self.forgotten)
        for button in self.buttons.values():
            button.setCheckable(True)
        self.setLayout(row(self.note, *self.buttons.values(), gap=0.2))
        self._show_choice()

    def reset(self) -> None:
        self.patience.stop()
        self._speak(self._usual)

    def hideEvent(self, event: QHideEvent) -> None:
        self.patience.stop()  # the visit has begun, and has its own countdown

    def _choose(self, code: str) -> None:
        self._speak(code)
        self.patience.start()

    def _speak(self, code: str) -> None:
        if code != self._spoken:
            use_catalogue(catalogue_of(code, theme.skin.key))
            self._spoken = code
            self.changed.emit()
        self._show_choice()

    def _show_choice(self) -> None:
        for code, button in self.buttons.items():
            button.setChecked(code == self._spoken)
        self.note.setText(tr("Model-translated") if languages()[self._spoken].by_a_model else "")
