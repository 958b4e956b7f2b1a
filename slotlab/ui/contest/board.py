"""A contest under way, or over: its verdict, its table, and the curves of whoever is picked."""

from PySide6.QtWidgets import QProgressBar, QWidget

from slotlab.contest import wording
from slotlab.contest.league import League
from slotlab.contest.report import spotlight_figure
from slotlab.text.messages import tr
from slotlab.ui.charts.figure_view import FigureView
from slotlab.ui.contest.table import Headings, LeagueTable
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, panel, row, sized


class Board(QWidget):
    """What the hall sees."""

    def __init__(self) -> None:
        super().__init__()
        self.league: League | None = None
        self.verdict, self.summary = Caption(role="display"), Caption(role="headline")
        self.bar = sized(named(QProgressBar(textVisible=False, maximum=1000), tr("Progress")), 10)
        self.save_button, self.back_button = button(tr("Save…")), button("")
        self.table, self.figure = LeagueTable(), FigureView()
        self.table.picked.connect(self._draw)
        sized(self.figure.caption, height=5.4)
        table = panel(column(sized(Headings(), height=1.5), (self.table, 1), gap=0, margin=(0.5, 0.4)), "card")
        self.setLayout(
            column(
                row((self.verdict, 1), self.bar, self.save_button, self.back_button),
                self.summary,
                (row((table, 4), (self.figure, 3)), 1),
                Caption(" ".join([tr(wording.KEY), tr("Pick a row to see its curve.")]), "muted"),
                gap=0.35,
                margin=(1, 0.5),
            )
        )

    def clear(self) -> None:
        self.league = None
        self.table.show_rows(())
        self.verdict.setText(tr("Everyone is playing their first games…"))
        self.summary.clear()
        self.figure.show_message("")
        self.show_progress(0)

    def show_progress(self, share: float | None) -> None:
        """None once it is over."""
        self.bar.setVisible(share is not None)
        self.bar.setValue(round(1000 * (share or 0)))
        self.save_button.setVisible(share is None)
        self.back_button.setText(tr("Back") if share is None else tr("Stop"))

    def show_league(self, league: League) -> None:
        self.league = league
        self.verdict.setText(wording.verdict(league))
        self.summary.setText(f"{wording.field(league)} {wording.against_ucb(league)}".strip())
        self.table.show_rows(league.rows)
        self._draw()

    def _draw(self) -> None:
        """The best entry and the picked one, beside UCB."""
        if not (league := self.league):
            return
        row = self.table.row or next(iter(league.placed or league.rows))
        if row.result:
            self.figure.show_figure(spotlight_figure(league, row))
        else:
            self.figure.show_message(row.message)
            self.figure.title.setText(row.player.label)
