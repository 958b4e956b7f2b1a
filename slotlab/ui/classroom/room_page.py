"""A class as the room sees it: a headline over the lobby or the board, and the instructor's buttons."""

from PySide6.QtWidgets import QFrame

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.wording import status
from slotlab.classroom.rules.heat import Phase
from slotlab.text.messages import tr, tr_later
from slotlab.ui.classroom.board import PAGES, Board
from slotlab.ui.classroom.controls import Controls
from slotlab.ui.classroom.lobby import Lobby
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import button, column, label, panel, row, sized

HEADLINES = {
    Phase.LOBBY: tr_later("Join the game"),
    Phase.PLAYING: tr_later("Play!"),
    Phase.PAUSED: tr_later("Paused"),
    Phase.ENDED: tr_later("Time is up"),
    Phase.REVEALED: tr_later("The reveal"),
}


def pages_of(report: ClassReport) -> list[str]:
    """Those of the reveal that have something to show, and none before it."""
    if not (reveal := report["reveal"]):
        return []
    needs = {
        "rounds": reveal["comparison"],
        "spread": reveal["players"],
        "long": reveal["players"],
        "odds": reveal["odds"],
    }
    return [page for page in PAGES if needs.get(page, True)]


class RoomPage(QFrame):
    """Draws a class's report. It gives no orders."""

    def __init__(self) -> None:
        super().__init__()
        self.lobby, self.board, self.controls = Lobby(), Board(), Controls()
        self.headline, self.status = Caption(role="display"), label(role="strong")
        self.pages = ChoiceBar({page: tr(words) for page, words in PAGES.items()}, role="tab")
        self.new_class = button(tr("New class"))
        top = sized(panel(row((self.headline, 1), self.pages, self.status, self.new_class, gap=1.2)), height=2.6)
        self.setLayout(column(top, (self.lobby, 1), (self.board, 1), self.controls))

    def show_report(self, report: ClassReport, is_open: bool) -> None:
        phase, pages = Phase(report["phase"]), pages_of(report)
        if self.pages.current not in pages:
            self.pages.select("result")
        in_lobby = phase == Phase.LOBBY and is_open
        headline = tr(HEADLINES[phase]) if is_open else tr(report["title"])[:60]
        if self.pages.current == "long":
            headline = tr("What if it went on?")
        if report["heat"] > 1:
            headline = tr("Round {number}: {headline}", number=report["heat"], headline=headline)
        self.headline.setText(headline)
        locked = report["locked"] and is_open
        self.status.setText(tr("{status}, locked", status=status(report)) if locked else status(report))
        self.status.setVisible(phase != Phase.REVEALED)
        self.new_class.setVisible(not is_open)
        self.pages.setVisible(phase == Phase.REVEALED)
        for page, tab in self.pages.buttons.items():
            tab.setVisible(page in pages)
        self.lobby.setVisible(in_lobby)
        self.board.setVisible(not in_lobby)
        self.controls.show_report(report, is_open, self.pages.current in pages[:-1])
        if not in_lobby:
            joinable = is_open and not report["locked"]
            self.board.show_report(report, self.pages.current, self.controls.names.isChecked(), joinable)
