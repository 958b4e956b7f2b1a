"""The instructor's buttons. Each has a key, and a clicker's two keys are enough to run a round."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.rules.heat import Phase
from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.layout import button, row


class Command(NamedTuple):
    """A button's words, and the order that it gives the server."""

    words: str
    order: str


_END = Command(tr_later("End the round"), "end")
FORWARD = {
    Phase.LOBBY: Command(tr_later("Start"), "start"),
    Phase.PLAYING: _END,
    Phase.PAUSED: _END,
    Phase.ENDED: Command(tr_later("Reveal"), "reveal"),
}
BACK = {
    Phase.PLAYING: Command(tr_later("Pause"), "pause"),
    Phase.PAUSED: Command(tr_later("Resume"), "start"),
    Phase.ENDED: Command(tr_later("Play on"), "start"),
}


class Controls(QWidget):
    """The row of buttons under the class's board."""

    def __init__(self) -> None:
        super().__init__()
        self.forward, self.back = self._keyed(tr("Start"), "PgDown", "primary"), self._keyed(tr("Pause"), "PgUp")
        self.lock, self.students = self._keyed(tr("Lock"), "L"), self._keyed(tr("Students…"), "S")
        self.rehearse, self.names = self._keyed(tr("Rehearse"), "R"), self._keyed(tr("Show names"), "N")
        self.export, self.room_button = (
            button(tr("Export…"), tip=tr("The pulls, or this figure for a slide.")),
            button(tr("Close the room")),
        )
        self.names.setCheckable(True)
        left = (self.room_button, self.export, self.lock, self.students, self.rehearse, self.names)
        self.setLayout(row(*left, None, self.back, self.forward, gap=0.4))

    def show_report(self, report: ClassReport, is_open: bool, more_pages: bool) -> None:
        phase = Phase(report["phase"])
        self.forward.setText(
            tr(FORWARD[phase].words) if phase in FORWARD else tr("Next") if more_pages else tr("Another round")
        )
        self.forward.setVisible(is_open or more_pages)
        self.back.setText(tr(BACK[phase].words) if phase in BACK else tr("Back"))
        self.back.setVisible(phase == Phase.REVEALED or (is_open and phase in BACK))
        self.room_button.setText(tr("Close the room") if is_open else tr("Reopen the room"))
        self.export.setVisible(phase == Phase.REVEALED or not is_open)
        self.lock.setText(tr("Unlock") if report["locked"] else tr("Lock"))
        self.lock.setVisible(is_open and phase != Phase.REVEALED)
        self.students.setVisible(is_open)
        self.rehearse.setText(tr("Remove simulated") if report["simulated"] else tr("Rehearse"))
        self.rehearse.setVisible(is_open and phase == Phase.LOBBY)
        self.names.setVisible(report["typed_names"])

    def _keyed(self, text: str, key: str, role: str = "") -> QPushButton:
        widget = button(text, role=role, tip=tr("Key: {key}", key=key))
        QShortcut(QKeySequence(key), widget, widget.click, autoRepeat=False)
        return widget
