"""Contest: a folder of students' algorithms, ranked live on the projector."""

from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from slotlab.contest.league import League
from slotlab.contest.report import league_columns
from slotlab.contest.running import Contest, News
from slotlab.model import limits
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import built_in
from slotlab.store import tables
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.contest.board import Board
from slotlab.ui.contest.form import ContestForm
from slotlab.ui.kit.layout import column
from slotlab.ui.kit.worker import Worker
from slotlab.ui.new_game.form import NewGameForm
from slotlab.ui.screen import Screen, Services


class ContestScreen(Screen):
    """The form, and then the board. A contest goes on while another screen is in front."""

    for_a_room = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.form, self.board, self._pages = ContestForm(services.settings), Board(), QStackedWidget()
        self._pages.addWidget(self.form)
        self._pages.addWidget(self.board)
        self.setLayout(column(self._pages))
        self.worker = Worker(self)
        self.worker.reported.connect(self._show_news)
        self.worker.finished.connect(self._finish)
        self.worker.failed.connect(self._fail)
        self.form.game_button.clicked.connect(self._ask_for_game)
        self.form.start_button.clicked.connect(self._hold)
        self.form.close_button.clicked.connect(services.go_back)
        self.board.save_button.clicked.connect(self.export)
        self.board.back_button.clicked.connect(self._step_back)
        QShortcut(QKeySequence("Esc"), self, services.go_back, context=Qt.ShortcutContext.WindowShortcut)
        self.start(built_in("contest"))

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self._game = scenario
        self.form.show_scenario(scenario)

    def enter(self) -> None:
        (self.form.choose_button if self._pages.currentWidget() is self.form else self.board.table).setFocus()

    def lost_by_quitting(self) -> str:
        return tr("A contest is still being played.") if self.worker.busy else ""

    def check_replaceable(self) -> None:
        if self.worker.busy:
            raise InputError(tr("A contest is still being played."))

    def take_over(self, old: Self) -> None:
        self.start(old._game)
        self.form.runs.setCurrentIndex(old.form.runs.currentIndex())
        if old.form.folder:
            self.form.show_folder(old.form.folder)
        if old.board.league and old._pages.currentWidget() is old.board:
            self._pages.setCurrentWidget(self.board)
            self._finish(old.board.league)

    def restyle(self) -> None:
        self.board.table.doItemsLayout()

    def export(self) -> None:
        if not (league := self.board.league):
            raise InputError(tr("There is no table to save yet."))
        table = tables.from_columns("Contest", league_columns(league))
        self.services.exporter.ask(table, tr("Contest"), self.board.figure.figure)

    def _ask_for_game(self) -> None:
        form = NewGameForm(self, self.services.settings, self.services.registry, self._game, limits.CONTEST, False)
        form.start_button.setText(tr("Use this game"))
        form.started.connect(self.start)
        form.open()

    def _hold(self) -> None:
        assert self.form.folder
        contest = Contest(self._game, self.form.folder.entries, int(self.form.runs.currentData()))
        self.board.clear()
        self._pages.setCurrentWidget(self.board)
        self.enter()
        self.worker.start(contest.hold)

    def _show_news(self, news: News) -> None:
        self.board.show_progress(news.share)
        if news.league:
            self.board.show_league(news.league)

    def _finish(self, league: League) -> None:
        self.board.show_progress(None)
        self.board.show_league(league)

    def _fail(self, message: str) -> None:
        self._pages.setCurrentWidget(self.form)
        self.services.notice.post(message)

    def _step_back(self) -> None:
        """Stopping keeps the table as it stands."""
        was_playing = self.worker.busy
        self.worker.cancel()
        if was_playing and self.board.league:
            self._finish(self.board.league.stopped())
        else:
            self._pages.setCurrentWidget(self.form)
            self.enter()
