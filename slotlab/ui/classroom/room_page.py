"""A class as the room sees it: a headline over the lobby or the board, and the instructor's buttons."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from slotlab.classroom.projector.pages import PAGES, pages_of
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.wording import status
from slotlab.classroom.rules.heat import Phase
from slotlab.store.tables import Table
from slotlab.text.messages import tr, tr_later
from slotlab.ui.classroom.board import Board
from slotlab.ui.classroom.controls import Controls
from slotlab.ui.classroom.lobby import Lobby
from slotlab.ui.exporter import Exporter
from slotlab.ui.kit.accessible import announce
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import column, label, panel, row, sized

HEADLINES = {
    Phase.LOBBY: tr_later("Join the game"),
    Phase.PLAYING: tr_later("Play!"),
    Phase.PAUSED: tr_later("Paused"),
    Phase.ENDED: tr_later("Time is up"),
    Phase.REVEALED: tr_later("The reveal"),
}


class RoomPage(QFrame):
    """Draws a class's report, and turns the pages of its reveal. It gives no orders."""

    round_chosen = Signal(int)

    def __init__(self, *corner: QWidget) -> None:
        super().__init__()
        self.report: ClassReport | None = None
        self._live_round = 0
        self.lobby, self.board, self.controls = Lobby(), Board(), Controls()
        self.headline, self.status = Caption(role="display"), label(role="strong")
        self.pages = ChoiceBar({page: tr(words) for page, words in PAGES.items()}, role="tab")
        self.pages.chosen.connect(self._draw)
        self.controls.names.clicked.connect(self._draw)
        rounds = self.controls.rounds
        rounds.activated.connect(lambda: self.round_chosen.emit(int(rounds.currentData())))
        top = sized(panel(row((self.headline, 1), self.pages, self.status, *corner, gap=1.2)), height=2.6)
        self.setLayout(column(top, (self.lobby, 1), (self.board, 1), self.controls))

    def show_report(self, report: ClassReport, rounds: Sequence[int], live_round: int = 0) -> None:
        """`rounds` are those to choose from. `live_round` is the one that an open room is at."""
        before, self.report, self._live_round = self.report, report, live_round
        if not before or before["phase"] != report["phase"]:
            self.pages.select("result")
            announce(self, tr(HEADLINES[Phase(report["phase"])]))
        self.controls.show_rounds(rounds, report["heat"])
        self._draw()

    def forget(self) -> None:
        """The next class starts on its first page, with its names hidden."""
        self.report = None
        self.controls.names.setChecked(False)

    def turn(self, by: int) -> bool:
        """False if that would go past the first page or the last."""
        pages = pages_of(self.report) if self.report else list(PAGES)
        if not 0 <= (place := pages.index(self.pages.current) + by) < len(pages):
            return False
        self.pages.select(pages[place])
        self._draw()
        return True

    def export(self, exporter: Exporter, table: Table, name: str) -> None:
        """Offers the workbook and, at a reveal, its slides."""
        if self.report and self.report["reveal"]:
            exporter.ask_with_slides(table, name, self.save_slides)
        else:
            exporter.ask(table, name)

    def save_slides(self, path: Path) -> None:
        """Every page as a PDF, or the one on show as a picture."""
        from slotlab.ui.charts.figure_file import save_slides
        from slotlab.ui.classroom.slides import page_slide

        if (report := self.report) and (reveal := report["reveal"]):
            pages = pages_of(report) if path.suffix.lower() == ".pdf" else [self.pages.current]
            save_slides([page_slide(report, reveal, page, self.controls.names.isChecked()) for page in pages], path)

    def _draw(self) -> None:
        if not (report := self.report):
            return
        phase, pages, is_live = Phase(report["phase"]), pages_of(report), report["heat"] == self._live_round
        if self.pages.current not in pages:
            self.pages.select("result")
        in_lobby = phase == Phase.LOBBY and is_live
        headline = tr(HEADLINES[phase]) if is_live else tr(report["title"])[:60]
        if self.pages.current == "long":
            headline = tr("What if it went on?")
        if report["heat"] > 1 or self.controls.rounds.count() > 1:
            headline = tr("Round {number}: {headline}", number=report["heat"], headline=headline)
        self.headline.setText(headline)
        locked = report["locked"] and is_live
        self.status.setText(tr("{status}, locked", status=status(report)) if locked else status(report))
        self.status.setVisible(phase != Phase.REVEALED)
        self.pages.setVisible(phase == Phase.REVEALED)
        for page, tab in self.pages.buttons.items():
            tab.setVisible(page in pages)
        self.lobby.setVisible(in_lobby)
        self.board.setVisible(not in_lobby)
        self.controls.show_report(report, self._live_round, self.pages.current in pages[:-1])
        if not in_lobby:
            joinable = is_live and not report["locked"]
            self.board.show_report(report, self.pages.current, self.controls.names.isChecked(), joinable)
