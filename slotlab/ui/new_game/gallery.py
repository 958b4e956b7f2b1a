"""The gallery of built-in scenarios at the top of the New Game form."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from slotlab.model.scenario import OWN_TITLE
from slotlab.reading.scenario_file import built_in
from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.accessible import describe, named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, sized, spaced

OWN = ""  # the key of the card for whatever is not built in
_ACROSS = 7
# The scenarios that are worth playing by hand, and what each teaches.
_POINTS = {
    "classic": tr_later("Try another, or stay?"),
    "first-game": tr_later("The idea, in a minute"),
    "close-race": tr_later("Small gaps are hard to see"),
    "gaussians": tr_later("One result proves little"),
    "fixed": tr_later("One try of each is enough"),
    "jackpot": tr_later("Often is not the same as most"),
    "ten-machines": tr_later("Too many to study them all"),
    "textbook": tr_later("The textbook's long game"),
    "moving-best": tr_later("Old evidence misleads"),
    "wandering": tr_later("Never stop looking"),
    "closing-time": tr_later("Soon is worth more"),
    "testbed": tr_later("Sutton and Barto's test"),
    "booth": tr_later("Short, with strong opponents"),
    OWN: tr_later("Make your own, below"),
}


class Gallery(QWidget):
    """A card for each built-in scenario, and one for the user's own."""

    chosen = Signal(str)  # by the user

    def __init__(self) -> None:
        super().__init__()
        self.cards = {
            name: _card(built_in(name).title if name else OWN_TITLE, point) for name, point in _POINTS.items()
        }
        self._group = QButtonGroup(self)
        grid = spaced(QGridLayout(self), 0.4)
        for place, card in enumerate(self.cards.values()):
            self._group.addButton(card, place)
            grid.addWidget(card, *divmod(place, _ACROSS))
        self._group.idToggled.connect(self._toggled)  # the arrow keys choose without a click

    def select(self, name: str) -> None:
        with QSignalBlocker(self._group):
            self.cards[name].setChecked(True)
        self.setFocusProxy(self.cards[name])

    def _toggled(self, place: int, checked: bool) -> None:
        if checked:
            self.chosen.emit(list(self.cards)[place])


def _card(title: str, point: str) -> QPushButton:
    card = named(button("", role="card"), tr(title))
    card.setCheckable(True)
    describe(card, tr(point))
    heading, words = Caption(tr(title), "value"), Caption(tr(point), "muted")
    for caption in (heading, words):
        caption.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    card.setLayout(column(heading, (words, 1), gap=0, margin=(0.6, 0.3)))
    return sized(card, height=4.3)
