"""The projector during a round, and the pages of its reveal."""

from PySide6.QtWidgets import QWidget

from slotlab.classroom.projector import figures
from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.projector.reveal import Reveal
from slotlab.classroom.server.options import Opened
from slotlab.display.measures import MEASURES
from slotlab.display.standings import is_ahead
from slotlab.lab.figures.figure import Figure
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import amount, percent, told_apart
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.charts.figure_view import FigureView
from slotlab.ui.classroom.long_game import LongGamePage
from slotlab.ui.classroom.qr_code import QrCode
from slotlab.ui.classroom.roster import student_label
from slotlab.ui.classroom.spread import Spread
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import card, column, panel, row, sized

PAGES = {
    "result": tr_later("Result"),
    "odds": tr_later("Odds"),
    "spread": tr_later("Spread"),
    "choices": tr_later("Choices"),
    "leaders": tr_later("Leaders"),
    "rounds": tr_later("Last round"),
    "long": tr_later("Long game"),
}
_STAGES = (
    tr_later("Not begun"),
    tr_later("Under ¼"),
    tr_later("Under ½"),
    tr_later("Under ¾"),
    tr_later("Nearly"),
    tr_later("Finished"),
)
_SCORE = tr_later(
    "A round scores up to 100: for showing which machine is best, and then using it. A blind guess scores 0. "
    "Rounds add up. Luck counts too: the very same way of playing scores from {low} to {high} in one round."
)
_LATER = tr_later("The curves wait for the reveal, so that those who are ahead give nothing away.")
_MACHINES_LISTED = 8


class Board(QWidget):
    """The class's figure, with cards beside it."""

    def __init__(self) -> None:
        super().__init__()
        self.view, self._qr_code, self._address = FigureView(), QrCode(), Caption(role="value")
        self.progress, self.truth = Bars(tr("Progress"), 3), Bars(tr("True means"), 3)
        self.beat, self.leaders = Bars(tr("Share who beat each algorithm"), 3), Bars(tr("Leaderboard"), 3)
        self._joining = card(tr("Still joining?"), (self._qr_code, 1), sized(self._address, height=2.8))
        self._progress = card(tr("How far along"), self.progress)
        self._truth = card(tr("The true odds"), self.truth)
        self.takings = Bars(tr("Coins per pull"), 4)
        self._takings = card(tr("Coins per pull, so far"), self.takings, sized(Caption(tr(_LATER)), height=2.7))
        self._beat = card(tr("Students who beat"), self.beat)
        self.about_score = sized(Caption(), height=2.7)
        self._leaders = card(tr("The highest scores"), self.leaders, self.about_score)
        self.spread, self.about_spread, self.long_game = Spread(), sized(Caption(), height=2.7), LongGamePage()
        spread = card(tr(MEASURES["pseudo"]), self.spread, self.about_spread)
        self._own_pages: dict[str, QWidget] = {"spread": spread, "leaders": self._leaders, "long": self.long_game}
        self._own_pages["takings"] = self._takings
        self._cards = (self._progress, self._joining, self._truth, self._beat)
        self._side = sized(panel(column(*((each, 1) for each in self._cards), gap=0.8)), 18)
        self.setLayout(row((self.view, 1), *((each, 1) for each in self._own_pages.values()), self._side, gap=0.8))

    @property
    def figure(self) -> Figure | None:
        """The one on show, if any."""
        return (
            self.view.figure if self.view.isVisible() else self.long_game.figure if self.long_game.isVisible() else None
        )

    def show_address(self, opened: Opened) -> None:
        self._qr_code.show_link(opened.join_url)
        self._address.setText(tr("{address}\nCode {code}", address=opened.short_address, code=opened.code))

    def show_report(self, report: ClassReport, page: str, names: bool, joinable: bool) -> None:
        reveal = report["reveal"]
        self._progress.setVisible(not reveal)
        self._joining.setVisible(not reveal and joinable)
        self._truth.setVisible(bool(reveal and not (reveal["odds"] and reveal["odds"]["moves"])))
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
        elif reveal and reveal["odds"] and page == "odds":
            self.view.show_figure(figures.odds_figure(report, reveal, reveal["odds"]))
        elif reveal and reveal["players"] and page == "spread":
            strips, caption = figures.spread_of(report, reveal)
            self.spread.show_strips(strips)
            self.about_spread.setText(caption)
        elif reveal and page == "choices":
            self.view.show_figure(figures.choices_figure(report, reveal))
        elif reveal and reveal["comparison"] and page == "rounds":
            self.view.show_figure(figures.comparison_figure(report, reveal["comparison"]))
        else:
            self.view.show_figure(figures.regret_figure(report))
        if reveal:
            self._show_reveal(report, reveal, names)
        else:
            colours = ["muted"] * (len(_STAGES) - 1) + ["good"]
            counts = zip(_STAGES, report["progress"], colours, strict=True)
            bars = [Bar(tr(stage), n, f"{n:,}", colour) for stage, n, colour in counts]
            if report["open_ended"]:
                bars = [bars[0], Bar(tr("Playing"), bars[1][1], bars[1][2], "muted"), bars[-1]]
            self.progress.show_bars(bars, max(1, report["students"]))

    def _show_reveal(self, report: ClassReport, reveal: Reveal, names: bool) -> None:
        means, spell = reveal["means"], percent if report["win_or_lose"] else amount
        floor = min(0, means[-1])
        machines = list(zip(figures.machine_labels(reveal), means, told_apart(means, spell), strict=True))
        bars = [
            Bar(name, mean - floor, text, "muted" if is_ahead(means[0], mean) else "you")
            for name, mean, text in machines
        ]
        self.truth.show_bars(bars[:_MACHINES_LISTED], means[0] - floor or 1)

        shares = zip(report["opponents"], reveal["beat"], told_apart(reveal["beat"], percent), strict=True)
        self.beat.show_bars([Bar(player["label"], share, text, player["colour"]) for player, share, text in shares], 1)

        bars = []
        for leader in reveal["leaders"]:
            name = student_label(leader["name" if names else "alias"], leader["simulated"])
            colour = "you" if leader["place"] == 1 else "muted"
            bars.append(Bar(f"{leader['place']}. {name}", leader["score"], str(leader["score"]), colour))
        self.leaders.show_bars(bars, 100 * report["heat"])
        low, high = reveal["luck"]
        self.about_score.setText(tr(_SCORE, low=low, high=high))
