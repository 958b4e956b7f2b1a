"""A slider for each of a scenario's dials, or two buttons for a two-way choice."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from slotlab.lab.dials import Dial
from slotlab.text.messages import tr
from slotlab.text.numbers import amount
from slotlab.ui.kit.accessible import named, tooltip
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import column, discard, label, row, sized, slider


class DialSlider(QWidget):
    """A slider that steps through one dial's values, under its name and value."""

    turned = Signal(object, float)  # the dial, and its new value

    def __init__(self, dial: Dial) -> None:
        super().__init__()
        self.dial = dial
        self.slider = slider(dial.label, 1)
        self.slider.valueChanged.connect(lambda index: self.turned.emit(self.dial, self.dial.values[index]))
        self.value = label(role="value")
        self.setLayout(column(row((Caption(dial.label), 1), self.value), self.slider, gap=0))
        self.show_dial(dial)

    def show_dial(self, dial: Dial) -> None:
        """A slider in use keeps its steps, so that it does not shift under the hand."""
        self.value.setText(dial.words[int(dial.current)] if dial.words else amount(dial.current))
        in_use = self.slider.isSliderDown() and dial.current in self.dial.values
        if not in_use:
            self.dial = dial
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(dial.values) - 1)
                self.slider.setPageStep(max(1, len(dial.values) // 10))
                self.slider.setValue(bisect_left(dial.values, dial.current))


class DialSwitch(QWidget):
    """A button for each side of a two-way choice, under its name."""

    turned = Signal(object, float)

    def __init__(self, dial: Dial) -> None:
        super().__init__()
        self.dial = dial
        self.sides = ChoiceBar({word: word for word in dial.words}, "option", across=2)
        for word, side in self.sides.buttons.items():
            named(side, tr("{setting}: {meaning}", setting=dial.label, meaning=word))
        self.sides.chosen.connect(lambda word: self.turned.emit(self.dial, self.dial.words.index(word)))
        self.setLayout(column(Caption(dial.label), self.sides, gap=0.15))

    def show_dial(self, dial: Dial) -> None:
        self.dial = dial
        self.sides.select(dial.words[int(dial.current)])


class DialPanel(QWidget):
    """A row or a column of DialSliders and DialSwitches."""

    turned = Signal(object, float)

    def __init__(self, across: bool = False) -> None:
        super().__init__()
        self.controls: dict[str, DialSlider | DialSwitch] = {}
        self._across = across
        self._box = row(gap=1.5) if across else column(gap=0.55, margin=(0.4, 0))
        self.setLayout(self._box)

    @property
    def sliders(self) -> dict[str, DialSlider]:
        return {key: each for key, each in self.controls.items() if isinstance(each, DialSlider)}

    def show_dials(self, dials: Sequence[Dial]) -> None:
        dials = [dial for dial in dials if not dial.idle]
        if [(dial.key, dial.label) for dial in dials] != [(s.dial.key, s.dial.label) for s in self.controls.values()]:
            for old in self.controls.values():
                discard(old)
            self.controls = {dial.key: DialSwitch(dial) if len(dial.words) == 2 else DialSlider(dial) for dial in dials}
            for each in self.controls.values():
                each.turned.connect(self.turned)
                if each.dial.help:
                    each.setToolTip(
                        tooltip(tr("{setting}: {meaning}", setting=each.dial.label, meaning=each.dial.help))
                    )
                self._box.addWidget(sized(each, 12) if self._across else each)
        for dial in dials:
            self.controls[dial.key].show_dial(dial)
