"""The instructor's buttons. Each has a key, and a clicker's two keys are enough to run a round."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.rules.heat import Phase
from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.keys import on_clicker
from slotlab.ui.kit.layout import button, combo, offer, row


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
        self.forward = button(tr("Start"), role="primary", tip=tr("Key: {key}", key="PageDown, ↓"))
        self.back = button(tr("Pause"), tip=tr("Key: {key}", key="PageUp, ↑"))
        self.clicker = on_clicker(self.forward, 1, self.forward.click), on_clicker(self.back, -1, self.back.click)
        self.lock, self.students = self._keyed(tr("Lock"), "L"), self._keyed(tr("Students…"), "S")
        self.rehearse, self.names = self._keyed(tr("Rehearse"), "R"), self._keyed(tr("Show names"), "N")
        self.export, self.room_button = (
            button(tr("Export…"), tip=tr("The workbook, or these pages as slides.")),
            button(tr("Close the room")),
        )
        self.names.setCheckable(True)
        self.rounds = combo(tr("Round"), {})
        self.rounds.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the clicker
        left = (self.room_button, self.export, self.lock, self.students, self.rehearse, self.names)
        self.setLayout(row(*left, None, self.rounds, self.back, self.forward, gap=0.4))

    def show_report(self, report: ClassReport, live_round: int, more_pages: bool) -> None:
        """`live_round` is the one that an open room is at, or 0. Only that round takes orders."""
        phase, is_live = Phase(report["phase"]), report["heat"] == live_round
        if phase in FORWARD:
            self.forward.setText(tr(FORWARD[phase].words))
        else:
            last = tr("Another round") if is_live else tr("Return to round {number}", number=live_round)
            self.forward.setText(tr("Next") if more_pages else last)
        self.forward.setVisible(bool(live_round) or more_pages)
        self.back.setText(tr(BACK[phase].words) if phase in BACK else tr("Back"))
        self.back.setVisible(phase == Phase.REVEALED or (is_live and phase in BACK))
        self.room_button.setText(tr("Close the room") if live_round else tr("Reopen the room"))
        self.export.setVisible(phase == Phase.REVEALED or not live_round)
        self.lock.setText(tr("Unlock") if report["locked"] else tr("Lock"))
        self.lock.setVisible(is_live and phase != Phase.REVEALED)
        self.students.setVisible(is_live)
        self.rehearse.setText(tr("Remove simulated") if report["simulated"] else tr("Rehearse"))
        self.rehearse.setVisible(is_live and phase == Phase.LOBBY)
        self.names.setVisible(report["typed_names"])

    def show_rounds(self, numbers: Sequence[int], shown: int) -> None:
        """A live room reports many times a second, which must not disturb the list while it is open."""
        if list(map(str, numbers)) != list(map(self.rounds.itemData, range(self.rounds.count()))):
            offer(self.rounds, {str(number): tr("Round {number}", number=number) for number in numbers})
        if not self.rounds.view().isVisible():
            self.rounds.setCurrentIndex(numbers.index(shown))
        self.rounds.setVisible(len(numbers) > 1)

    def _keyed(self, text: str, key: str) -> QPushButton:
        widget = button(text, tip=tr("Key: {key}", key=key))
        QShortcut(QKeySequence(key), widget, widget.click, autoRepeat=False)
        return widget
