"""A lesson's page with a game: one that the room calls out, or one whose pulls the lesson lists."""

from dataclasses import replace

from PySide6.QtGui import QKeyEvent

from slotlab.display.colours import player_colours
from slotlab.display.face import faces
from slotlab.display.standings import pulls_to_go, verdict
from slotlab.model.game import HumanGame
from slotlab.model.scenario import Scenario
from slotlab.reading.lesson_file import LessonPage
from slotlab.store.autosave import Autosave
from slotlab.teaching.machines_in_words import machines_in_words
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount
from slotlab.ui.charts.regret_pane import RegretPane
from slotlab.ui.charts.scoreboard import Score, Scoreboard
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, card, column, row, sized
from slotlab.ui.lesson.body import Body, Lecture
from slotlab.ui.machines.machine_row import MachineRow
from slotlab.ui.machines.outcome import celebrate_and_announce
from slotlab.ui.play.results import WorldCard
from slotlab.ui.screen import position_of


class GameBody(Body):
    """Machines to pull, over the coins and perhaps the regret."""

    game: HumanGame

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        services, self._is_scripted = lecture.services, any(stage.pulled for stage in page.stages)
        self._autosave = Autosave(services.library, self.failed.emit) if services and not self._is_scripted else None
        self._set_up: tuple[Scenario, bool] | None = None
        self.machines = MachineRow(playable=True, audible=services is not None)
        self.machines.pulled.connect(self.pull)
        self.status, self.again = Caption(role="strong"), button(tr("Play again"), self._deal)
        self.regret, self.scoreboard, self.world = RegretPane(has_choice=False), Scoreboard(False), WorldCard()
        self._coins = sized(card(tr("Coins"), (self.scoreboard, 1)), width=12)
        self._top, self._bottom = row((self.machines, 1), (self.world, 1)), row((self.regret, 1), self._coins)
        self._column = column(row((self.status, 1), self.again), (self._top, 1), self._bottom, gap=0.4)
        self.setLayout(self._column)
        self.controls = [self.again]

    def show_stage(self, stage: LessonPage) -> None:
        """Pulls made by hand are kept, unless the lesson lists its own."""
        same_game, self.page = self._set_up == (stage.scenario, stage.open_book), stage
        if not same_game:
            self._deal()
        elif self._is_scripted and stage.pulled[: self.game.rounds] != self._pulled:
            self._deal(self.game.seed)
        to_make = stage.pulled[self.game.rounds : self.game.length]
        for position in to_make:
            self.game.pull(position)
        self.regret.setVisible(stage.regret)
        self._coins.setVisible(bool(stage.scenario.players))
        (self._bottom if stage.regret else self._top).addWidget(self._coins)
        self._column.setStretch(2, int(stage.regret))
        self._refresh(animate=len(to_make) == 1)
        self.machines.buttons[0].setFocus()

    def leave(self) -> None:
        if self._autosave:
            self._autosave.flush()

    def pull(self, position: int) -> None:
        if not self.game.finished and position < len(self.game.order):
            self.game.pull(position)
            if self._autosave:
                self._autosave.save()
            self._refresh(animate=True)
            celebrate_and_announce(self, self.game)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (position := position_of(event)) is None:
            event.ignore()
        else:
            self.pull(position)

    @property
    def _pulled(self) -> tuple[int, ...]:
        return tuple(self.game.order.index(machine) for machine in self.game.human.machines)

    def _deal(self, seed: int | None = None) -> None:
        page = self.page
        self._set_up = page.scenario, page.open_book
        scenario = replace(page.scenario, title=page.title or page.scenario.title)
        self.game = HumanGame(scenario, None if seed is None else scenario.deal(seed), open_book=page.open_book)
        if self._autosave:
            self._autosave.follow(self.game)
            self.lecture.games.append(self.game)
        self._refresh()

    def _refresh(self, animate: bool = False) -> None:
        game, colours = self.game, player_colours([seat.player for seat in self.game.seats])
        coins = game.human.coins(game.rounds)
        won = tr_n("{amount} coin", "{amount} coins", coins, amount=amount(coins))
        self.status.setText(verdict(game) if game.finished else f"{pulls_to_go(game)} · {won}")
        self.again.setVisible(game.finished and not self._is_scripted)
        self.machines.show_faces(faces(game, game.human, game.rounds, game.revealed), not game.finished, animate)
        self.regret.show_game(game, colours, game.rounds, game.seats[0], game.revealed)
        seats = zip(game.seats, colours, strict=True)
        self.scoreboard.show_scores([Score(s.label, c, s.track.coins(game.rounds), not s.player) for s, c in seats])
        self.world.setVisible(told := game.finished and game.deal.moves)
        self.machines.setVisible(not told)  # one number on each would mislead
        if told:
            self.world.show_game(game)
        self.described.emit(machines_in_words(game.scenario, hidden=not game.open_book))
