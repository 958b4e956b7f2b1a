"""A row of buttons, of which one is chosen."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from slotlab.ui.kit.layout import button, row


class ChoiceBar(QWidget):
    chosen = Signal(str)  # by the user

    def __init__(self, choices: Mapping[str, str], role: str = "chip") -> None:
        """`choices` maps each key to its words."""
        super().__init__()
        self.buttons = {key: button(words, partial(self._pick, key), role) for key, words in choices.items()}
        for option in self.buttons.values():
            option.setCheckable(True)
        self.setLayout(row(*self.buttons.values(), gap=0.15))
        self.select(next(iter(choices)))

    def select(self, key: str) -> None:
        self.current = key
        for name, option in self.buttons.items():
            option.setChecked(name == key)

    def select_none(self) -> None:
        """`current` keeps the last choice."""
        self.buttons[self.current].setChecked(False)

    def _pick(self, key: str) -> None:
        self.select(key)
        self.chosen.emit(key)
