"""The projector during a round, and the pages of its reveal."""

from PySide6.QtWidgets import QWidget

from slotlab.classroom.projector import figures
from slotlab.classroom.projector.pages import figure_of
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Reveal
from slotlab.classroom.server.options import Opened
from slotlab.display.measures import MEASURES
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import written
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.charts.figure_view import FigureView
from slotlab.ui.classroom.long_game import LongGamePage
from slotlab.ui.classroom.qr_code import QrCode
from slotlab.ui.classroom.reveal_bars import BeatBars, LeaderBars, TruthBars
from slotlab.ui.classroom.spread import Spread
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import card, column, label, panel, row, sized

_STAGES = (
    tr_later("Not begun"),
    tr_later("Under ¼"),
    tr_later("Under ½"),
    tr_later("Under ¾"),
    tr_later("Nearly"),
    tr_later("Finished"),
)
_LATER = tr_later("The curves wait for the reveal, so that those who are ahead give nothing away.")


class Board(QWidget):
    """The class's figure, with cards beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.view, self._qr_code, self._address = FigureView(), QrCode(), Caption(role="value")
        self.progress = Bars(tr("Progress"), 3)
        self.truth, self.beat, self.leaders = TruthBars(), BeatBars(), LeaderBars()
        self._joining = card(tr("Still joining?"), (self._qr_code, 1), sized(self._address, height=2.8))
        self._progress = card(tr("How far along"), self.progress)
        self._truth_title = label(role="title")
        self._truth = panel(column(self._truth_title, self.truth, gap=0.3, margin=(0.9, 0.6)), "card")
        self.takings = Bars(tr("Coins per pull"), 4)
        self._takings = card(tr("Coins per pull, so far"), self.takings, sized(Caption(tr(_LATER)), height=2.7))
        self._beat = card(self.beat.title, self.beat)
        self.about_score = sized(Caption(), height=2.7)
        self._leaders = card(self.leaders.title, self.leaders, self.about_score)
        self.spread, self.about_spread, self.long_game = Spread(), sized(Caption(), height=2.7), LongGamePage()
        spread = card(tr(MEASURES["pseudo"]), self.spread, self.about_spread)
        self._own_pages: dict[str, QWidget] = {"spread": spread, "leaders": self._leaders, "long": self.long_game}
        self._own_pages["takings"] = self._takings
        self._cards = (self._progress, self._joining, self._truth, self._beat)
        self._side = sized(panel(column(*((each, 1) for each in self._cards), gap=0.8)), 18)
        self.setLayout(row((self.view, 1), *((each, 1) for each in self._own_pages.values()), self._side, gap=0.8))

    def show_address(self, opened: Opened) -> None:
        self._qr_code.show_link(opened.join_url)
        self._address.setText(tr("{address}\nCode {code}", address=opened.short_address, code=opened.code))

    def show_report(self, report: ClassReport, page: str, names: bool, joinable: bool) -> None:
        if reveal := report["reveal"]:
            self._show_reveal(report, reveal, names)
        else:
            self._show_progress(report)
        self._progress.setVisible(not reveal)
        self._joining.setVisible(not reveal and joinable)
        self._truth.setVisible(bool(reveal and self.truth.bars))
        self._beat.setVisible(bool(reveal and reveal["beat"]))
        shown = self._own_pages.get(page, self.view) if reveal else self._takings if report["takings"] else self.view
        for each in sorted((self.view, *self._own_pages.values()), key=lambda each: each is shown):
            each.setVisible(each is shown)
        self._side.setVisible(shown is not self.long_game and not all(each.isHidden() for each in self._cards))
        if shown is self.long_game:
            self.long_game.show_report(report)
        elif takings := report["takings"]:
            rows, floor = figures.takings_of(report, takings), min(0, *takings)
            bars = [Bar(name, coins - floor, text, colour) for name, coins, text, colour in rows]
            self.takings.show_bars(bars, max(takings) - floor or 1)
        elif reveal and reveal["players"] and page == "spread":
            strips, caption = figures.spread_of(report, reveal)
            self.spread.show_strips(strips)
            self.about_spread.setText(caption)
        else:
            self.view.show_figure(figure_of(report, page))

    def _show_progress(self, report: ClassReport) -> None:
        colours = ["muted"] * (len(_STAGES) - 1) + ["good"]
        counts = zip(_STAGES, report["progress"], colours, strict=True)
        bars = [Bar(tr(stage), n, written(n), colour) for stage, n, colour in counts]
        if report["open_ended"]:
            bars = [bars[0], Bar(tr("Playing"), bars[1][1], bars[1][2], "muted"), bars[-1]]
        self.progress.show_bars(bars, max(1, report["students"]))

    def _show_reveal(self, report: ClassReport, reveal: Reveal, names: bool) -> None:
        self.truth.show_reveal(report, reveal)
        self.beat.show_reveal(report, reveal)
        self.leaders.show_reveal(report, reveal, names)
        self._truth_title.setText(self.truth.title)
        self.about_score.setText(self.leaders.caption)
