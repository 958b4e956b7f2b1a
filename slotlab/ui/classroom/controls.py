"""The instructor's buttons. Each has a key, and a clicker's two keys are enough to run a round."""

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from slotlab.classroom.heat import Phase
from slotlab.classroom.report import Report
from slotlab.ui.layout import button, row

_PAUSES = {Phase.PLAYING: "Pause", Phase.PAUSED: "Resume", Phase.ENDED: "Play on", Phase.REVEALED: "Back"}
_STEPS = {Phase.LOBBY: "Start", Phase.PLAYING: "End the round", Phase.PAUSED: "End the round", Phase.ENDED: "Reveal"}


class Controls(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.forward, self.back = self._keyed("Start", "PgDown", "primary"), self._keyed("Pause", "PgUp")
        self.lock, self.students = self._keyed("Lock", "L"), self._keyed("Students…", "S")
        self.rehearse, self.names = self._keyed("Rehearse", "R"), self._keyed("Show names", "N")
        self.export, self.door = (
            button("Export…", tip="The pulls, or this figure for a slide."),
            button("Close the room"),
        )
        self.names.setCheckable(True)
        left = (self.door, self.export, self.lock, self.students, self.rehearse, self.names)
        self.setLayout(row(*left, None, self.back, self.forward, gap=0.4))

    def show_report(self, report: Report, is_open: bool, more_pages: bool) -> None:
        phase = Phase(report["phase"])
        self.forward.setText(_STEPS.get(phase) or ("Next" if more_pages else "Another round"))
        self.forward.setVisible(is_open or more_pages)
        self.back.setText(_PAUSES.get(phase, ""))
        self.back.setVisible(phase == Phase.REVEALED or (is_open and phase in _PAUSES))
        self.door.setText("Close the room" if is_open else "Reopen the room")
        self.export.setVisible(phase == Phase.REVEALED or not is_open)  # it would give the odds away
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
