"""A row of buttons, of which one is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from slotlab.ui.kit.layout import button, column, row


class ChoiceBar(QWidget):
    """Tabs or chips, each known by a key."""

    chosen = Signal(str)  # by the user

    def __init__(self, choices: Mapping[str, str], role: str = "chip", across: int = 0) -> None:
        """`choices` maps each key to its words. `across` breaks them into rows of that many equal buttons."""
        super().__init__()
        self.buttons = {key: button(words, role=role) for key, words in choices.items()}
        self._group = QButtonGroup(self)
        for place, option in enumerate(self.buttons.values()):
            option.setCheckable(True)
            self._group.addButton(option, place)
        self._group.idToggled.connect(self._toggled)  # the arrow keys choose without a click
        options = [(option, 1 if across else 0) for option in self.buttons.values()]
        across, gap = across or len(options), 0.4 if across else 0.15
        rows = (row(*options[first : first + across], gap=gap) for first in range(0, len(options), across))
        self.setLayout(column(*rows, gap=gap))
        self.select(next(iter(choices)))

    def select(self, key: str) -> None:
        self.current = key
        with QSignalBlocker(self._group):
            self.buttons[key].setChecked(True)

    def select_none(self) -> None:
        """`current` keeps the last choice."""
        self._group.setExclusive(False)
        self.buttons[self.current].setChecked(False)
        self._group.setExclusive(True)

    def _toggled(self, place: int, checked: bool) -> None:
        if checked:
            self.current = list(self.buttons)[place]
            self.chosen.emit(self.current)
