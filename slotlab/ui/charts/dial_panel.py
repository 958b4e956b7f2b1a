"""A slider for each of a scenario's dials."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from slotlab.lab.dials import Dial
from slotlab.text.messages import tr
from slotlab.text.numbers import amount
from slotlab.ui.kit.accessible import tooltip
from slotlab.ui.kit.caption import Caption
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
        if dial.help:
            self.setToolTip(tooltip(tr("{setting}: {meaning}", setting=dial.label, meaning=dial.help)))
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


class DialPanel(QWidget):
    """A row or a column of DialSliders."""

    turned = Signal(object, float)

    def __init__(self, across: bool = False) -> None:
        super().__init__()
        self.sliders: dict[str, DialSlider] = {}
        self._across = across
        self._box = row(gap=1.5) if across else column(gap=0.55, margin=(0.4, 0))
        self.setLayout(self._box)

    def show_dials(self, dials: Sequence[Dial]) -> None:
        dials = [dial for dial in dials if not dial.idle]
        if [(dial.key, dial.label) for dial in dials] != [(s.dial.key, s.dial.label) for s in self.sliders.values()]:
            for old in self.sliders.values():
                discard(old)
            self.sliders = {dial.key: DialSlider(dial) for dial in dials}
            for each in self.sliders.values():
                each.turned.connect(self.turned)
                self._box.addWidget(sized(each, 12) if self._across else each)
        for dial in dials:
            self.sliders[dial.key].show_dial(dial)
