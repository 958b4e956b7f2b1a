"""Before the room opens. Nothing is listening yet."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import listed
from slotlab.ui.classroom.network_picker import NetworkPicker
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, label, panel, row, sized

_ABOUT = tr_later(
    "Everyone plays the same machines on their own phone, and the room's regret appears here beside the algorithms'. "
    "The phones need only be on this computer's network."
)
_OFFLINE = tr_later(
    "This computer is on no network. Join the room's Wi-Fi or start a hotspot, or play by a show of hands."
)


class Welcome(QWidget):
    """The form that opens a room."""

    def __init__(self) -> None:
        super().__init__()
        self._about, self._game = label(role="lead", wrap=True), label(wrap=True)
        self.network = NetworkPicker()
        self.public_url = named(QLineEdit(placeholderText=tr("Only behind a proxy or a tunnel")), tr("Public address"))
        self.typed_names = QCheckBox(tr("Ask for names. They stay off the projector until you show them."))
        self.open_button = button(tr("Open the room"), role="primary")
        self.hands = button(tr("Show of hands"), tip=tr("No network needed: the room plays one game on the projector."))
        self.homework = button(tr("Homework…"), tip=tr("Opens a folder of the games that students handed in."))
        self.reopen = button(tr("Reopen the last class"), tip=tr("Its students keep their seats."))
        fields = ((tr("Game"), self._game), (tr("Network"), self.network), (tr("Public address"), self.public_url))
        form = column(
            label(tr("Play as a class"), "display"),
            self._about,
            *(row(sized(Caption(name, "value"), 9), (field, 1)) for name, field in fields),
            self.typed_names,
            row(self.open_button, self.reopen, None, self.homework, self.hands),
            gap=1,
            margin=(2, 1.6),
        )
        self.setLayout(column(None, row(None, sized(panel(form, "card"), 52), None), None))

    def show_scenario(self, scenario: Scenario, can_reopen: bool) -> None:
        self.network.refresh(self.network.currentData())
        self._about.setText(tr(_OFFLINE if self.network.offline else _ABOUT))
        facts = (
            tr(scenario.title)[:60],
            tr_n("{count:,} machine", "{count:,} machines", len(scenario.machines)),
            tr("open-ended")
            if scenario.world.stop_chance
            else tr_n("{count:,} pull", "{count:,} pulls", scenario.pulls),
        )
        opponents = listed([player.label for player in scenario.players])
        against = tr("Against {opponents}.", opponents=opponents) if opponents else tr("No opponents.")
        self._game.setText(" · ".join(facts) + f"\n{against} " + tr("File ▸ New game changes it."))
        self.reopen.setVisible(can_reopen)
