"""Booth: an exhibit that visitors cannot leave, and that always comes back to its start."""

from typing import Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from slotlab.booth.long_day import LongDay
from slotlab.booth.visit import Visit
from slotlab.booth.wording import outcome
from slotlab.display.standings import pulls_to_go
from slotlab.model.scenario import Scenario
from slotlab.reading.scenario_file import built_in
from slotlab.store.visits import Visits
from slotlab.text.messages import in_english, tr
from slotlab.ui.booth.attract import AttractPage
from slotlab.ui.booth.contest import ContestPage
from slotlab.ui.booth.countdown import Countdown
from slotlab.ui.booth.ending import EndingPage
from slotlab.ui.booth.forecast import Forecast
from slotlab.ui.booth.instructions import InstructionsPage
from slotlab.ui.booth.language_switch import LanguageSwitch
from slotlab.ui.booth.log import BoothLog
from slotlab.ui.booth.touch import staff_button
from slotlab.ui.kit.accessible import announce
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.keys import STAFF_KEYS, keys_for
from slotlab.ui.kit.layout import column, discard, label, row
from slotlab.ui.machines.outcome import celebrate_and_announce
from slotlab.ui.screen import Screen, Services, position_of


class BoothScreen(Screen):
    """The locked screen that takes a visitor from invitation to instructions, to game, to the long day."""

    for_a_room = True
    locked = True
    scenario: Scenario
    visits: Visits

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.visit: Visit | None = None
        self._abandoned = 0  # games; each uses up its seed, since its odds have been tried
        self.log = BoothLog()
        self.forecast = Forecast(self)
        self.forecast.finished.connect(self._show_long_day)
        self.forecast.failed.connect(lambda message: self.recover(RuntimeError(message)))
        self.pages, self.switch = QStackedWidget(), LanguageSwitch()
        self.switch.changed.connect(self._reword)
        self.switch.forgotten.connect(self.rest)
        self.logo = staff_button(self._let_staff_in)
        self.headline, self.pulls_left = Caption(role="display"), label(role="display")
        top = row(self.logo, (self.headline, 1), self.pulls_left, self.switch, gap=1)
        self.setLayout(column(top, (self.pages, 1), gap=0.3, margin=(1.2, 0.6)))
        self._build_pages()
        QShortcut(keys_for(STAFF_KEYS), self, self._let_staff_in)
        self._recovery = QTimer(self, singleShot=True, interval=200)  # an error may come in the middle of painting
        self._recovery.timeout.connect(self.rest)
        self._midnight = QTimer(self, interval=60_000)
        self._midnight.timeout.connect(self._show_day)
        self.start(built_in("booth"))

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self.scenario, self.visits = scenario, Visits(self.services.library, scenario, self.log.write)
        self.instructions.explain(scenario)

    def enter(self) -> None:
        self._midnight.start()
        self.forecast.prepare(self.scenario)
        self.rest()

    def leave(self) -> None:
        for timer in (self.countdown, self._recovery, self._midnight):
            timer.stop()
        self.forecast.stop()
        self.switch.reset()
        self.visits.flush()

    def take_over(self, old: Self) -> None:
        self.scenario, self.visits, self.log, self._abandoned = old.scenario, old.visits, old.log, old._abandoned
        self.instructions.explain(self.scenario)

    def lost_by_quitting(self) -> str:
        mishaps = self.log.count
        self.visits.flush()  # it writes to the log only if visits remain unsaved
        if self.log.count == mishaps:
            return ""
        return tr("Some of the booth's visits could not be saved, and will be lost. The booth's desk can export them.")

    def recover(self, error: BaseException) -> None:
        with in_english():  # and not in whichever language a visitor chose
            words = tr("The booth met an error, and went back to its start: {error}", error=repr(error))
        self.log.write(words, error)
        self._recovery.start()

    def rest(self) -> None:
        self._abandoned += bool(self.visit and not self.visit.game.finished)
        self.visit = None
        self.forecast.cancel()
        self.countdown.stop()
        self.switch.reset()
        self._invite()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._notice_visitor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return  # on the way to the staff's keys
        if self.visit and (position := position_of(event)) is not None:
            self._pull(position)
        else:
            self._notice_visitor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.countdown.setGeometry(self.rect())

    def _build_pages(self) -> None:
        self.attract = AttractPage(self._instruct)
        self.instructions = InstructionsPage(self._play_as, self._offer_names)
        self.contest, self.ending = ContestPage(self._climb, self._end), EndingPage(self.rest)
        self.contest.machines.pulled.connect(self._pull)
        for page in (self.attract, self.instructions, self.contest, self.ending):
            self.pages.addWidget(page)
        self.countdown = Countdown(self)
        self.countdown.setGeometry(self.rect())
        self.countdown.expired.connect(self.rest)

    def _reword(self) -> None:
        """Widgets take their words when they are built. The day, and the long day's players, are kept."""
        old = (self.attract, self.instructions, self.contest, self.ending, self.countdown)
        self._build_pages()
        self.instructions.explain(self.scenario)
        self._invite()
        for widget in old:
            discard(widget)

    def _invite(self) -> None:
        self._show_day()
        self.attract.demonstrate(self.scenario)
        self._turn_to(self.attract, "", self.attract.start)

    def _notice_visitor(self) -> None:
        if self.pages.currentWidget() is self.attract:
            self._instruct()
        else:
            self.countdown.restart()

    def _instruct(self) -> None:
        self._offer_names()
        self._turn_to(self.instructions, tr("How to play"), self.instructions.names[0])
        announce(self, tr("{instructions} Pick a name to start.", instructions=self.instructions.spoken))

    def _offer_names(self) -> None:
        self.countdown.restart()
        self.instructions.offer_names(self.visits.today.totals)

    def _play_as(self, name: str) -> None:
        self.visit = Visit(self.scenario, name, self.visits.today.games + self._abandoned)
        self._begin_game(self.visit)

    def _climb(self) -> None:
        assert self.visit
        self.visit.climb()
        self._begin_game(self.visit)

    def _begin_game(self, visit: Visit) -> None:
        self.countdown.restart()
        self.contest.show_visit(visit)
        self._turn_to(
            self.contest, tr("Beat {opponent}!", opponent=visit.opponent.label), self.contest.machines.buttons[0]
        )
        self.pulls_left.setText(pulls_to_go(visit.game))

    def _pull(self, position: int) -> None:
        assert self.visit
        self.countdown.restart()
        visit, game = self.visit, self.visit.game
        if game.finished or position >= len(game.order):
            return
        game.pull(position)
        self.contest.show_visit(visit, animate=True)
        self.pulls_left.setText("" if game.finished else pulls_to_go(game))
        celebrate_and_announce(self, game)
        if game.finished:
            self.headline.setText(outcome(visit))
            self.contest.reveal(visit, self.visits.add(visit), self.visits.today)
            self.ending.show_day(None)
            self.contest.offer_long_day(self.forecast.ready)
            if self.forecast.ready:
                self.forecast.play_on(game)

    def _end(self) -> None:
        if self.contest.offers_long_day:
            self.countdown.restart()
            self._turn_to(self.ending, tr("Playing all day…"), self.ending.finish)
            self._show_long_day(self.ending.day)
        else:
            self.rest()

    def _show_long_day(self, day: LongDay | None) -> None:
        self.ending.show_day(day)
        if day and self.pages.currentWidget() is self.ending:
            self.headline.setText(day.verdict)
            announce(self, f"{day.verdict} {day.moral}")

    def _turn_to(self, page: QWidget, headline: str, focus: QWidget) -> None:
        self.headline.setText(headline)
        self.pulls_left.clear()
        self.switch.setVisible(page is self.attract)
        self.pages.setCurrentWidget(page)
        focus.setFocus()

    def _show_day(self) -> None:
        self.attract.board.show_day(self.visits.today)

    def _let_staff_in(self) -> None:
        self.services.go_to("desk")
