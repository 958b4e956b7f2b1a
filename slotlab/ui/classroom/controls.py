"""The instructor's buttons. Each has a key, and a clicker's two keys are enough to run a round."""

from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from slotlab.classroom.projector.report import Report
from slotlab.classroom.rules.heat import Phase
from slotlab.ui.kit.layout import button, row


class Command(NamedTuple):
    words: str
    order: str


_END = Command("End the round", "end")
FORWARD = {
    Phase.LOBBY: Command("Start", "start"),
    Phase.PLAYING: _END,
    Phase.PAUSED: _END,
    Phase.ENDED: Command("Reveal", "reveal"),
}
BACK = {
    Phase.PLAYING: Command("Pause", "pause"),
    Phase.PAUSED: Command("Resume", "start"),
    Phase.ENDED: Command("Play on", "start"),
}


class Controls(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.forward, self.back = self._keyed("Start", "PgDown", "primary"), self._keyed("Pause", "PgUp")
        self.lock, self.students = self._keyed("Lock", "L"), self._keyed("Students…", "S")
        self.rehearse, self.names = self._keyed("Rehearse", "R"), self._keyed("Show names", "N")
        self.export, self.room_button = (
            button("Export…", tip="The pulls, or this figure for a slide."),
            button("Close the room"),
        )
        self.names.setCheckable(True)
        left = (self.room_button, self.export, self.lock, self.students, self.rehearse, self.names)
        self.setLayout(row(*left, None, self.back, self.forward, gap=0.4))

    def show_report(self, report: Report, is_open: bool, more_pages: bool) -> None:
        phase = Phase(report["phase"])
        self.forward.setText(FORWARD[phase].words if phase in FORWARD else "Next" if more_pages else "Another round")
        self.forward.setVisible(is_open or more_pages)
        self.back.setText(BACK[phase].words if phase in BACK else "Back")
        self.back.setVisible(phase == Phase.REVEALED or (is_open and phase in BACK))
        self.room_button.setText("Close the room" if is_open else "Reopen the room")
        self.export.setVisible(phase == Phase.REVEALED or not is_open)
        self.lock.setText("Unlock" if report["locked"] else "Lock")
        self.lock.setVisible(is_open and phase != Phase.REVEALED)
        self.students.setVisible(is_open)
        self.rehearse.setText("Remove simulated" if report["simulated"] else "Rehearse")
        self.rehearse.setVisible(is_open and phase == Phase.LOBBY)
        self.names.setVisible(report["typed_names"])

    def _keyed(self, text: str, key: str, role: str = "") -> QPushButton:
        widget = button(text, role=role, tip=f"Key: {key}")
        QShortcut(QKeySequence(key), widget, widget.click, autoRepeat=False)
        return widget
