"""Before the room opens. Nothing is listening yet."""

from PySide6.QtWidgets import QLineEdit, QWidget

from slotlab.model.scenario import Scenario
from slotlab.text.numbers import counted, listed
from slotlab.ui.classroom.network_picker import NetworkPicker
from slotlab.ui.kit.accessible import Switch, named
from slotlab.ui.kit.layout import button, column, label, panel, row, sized

_ABOUT = (
    "Everyone plays the same machines on their own phone, and the room's regret appears here beside the algorithms'. "
    "The phones need only be on this computer's network."
)
_OFFLINE = "This computer is on no network. Join the room's Wi-Fi or start a hotspot, or play by a show of hands."


class Welcome(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._about, self._game = label(role="lead", wrap=True), label(wrap=True)
        self.network = NetworkPicker()
        self.public_url = named(QLineEdit(placeholderText="Only behind a proxy or a tunnel"), "Public address")
        self.typed_names = Switch("Ask for names. They stay off the projector until you show them.")
        self.open_button = button("Open the room", role="primary")
        self.hands = button("Show of hands", tip="No network needed: the room plays one game on the projector.")
        self.reopen = button("Reopen the last class", tip="Its students keep their seats.")
        fields = (("Game", self._game), ("Network", self.network), ("Public address", self.public_url))
        form = column(
            label("Play as a class", "display"),
            self._about,
            *(row(sized(label(name, "value"), 8), (field, 1)) for name, field in fields),
            self.typed_names,
            row(self.open_button, self.reopen, None, self.hands),
            gap=1,
            margin=(2, 1.6),
        )
        self.setLayout(column(None, row(None, sized(panel(form, "card"), 44), None), None))

    def show_scenario(self, scenario: Scenario, can_reopen: bool) -> None:
        self.network.refresh(self.network.currentData())
        self._about.setText(_OFFLINE if self.network.offline else _ABOUT)
        opponents = listed([player.label for player in scenario.players]) or "nobody"
        sizes = f"{counted(len(scenario.machines), 'machine')} and {counted(scenario.pulls, 'pull')}"
        self._game.setText(f"{scenario.title[:60]}: {sizes}, against {opponents}. File ▸ New game changes it.")
        self.reopen.setVisible(can_reopen)
