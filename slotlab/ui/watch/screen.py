"""Watch: auto-players at the levers, with every pull explained."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QMenu

from slotlab.display.colours import player_colours
from slotlab.lab.dials import Dial, dials_of
from slotlab.lab.simulation import Progress
from slotlab.lab.single_games import Found, Moment, find_wrong_ending, lengthened
from slotlab.model import limits
from slotlab.model.game import Game
from slotlab.model.players.catalog import candidates
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.model.world import FIXED
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import parse_player, reloaded
from slotlab.store.database import LibraryError
from slotlab.store.game_table import game_table
from slotlab.teaching import seating
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.charts.dial_panel import DialPanel
from slotlab.ui.charts.regret_pane import RegretPane
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import add_item, button, column, combo, offer, panel, row, sized
from slotlab.ui.kit.worker import Worker, relay_progress
from slotlab.ui.screen import MARGIN, Screen, Services, position_of
from slotlab.ui.watch.playback import Playback
from slotlab.ui.watch.proof.view import ProofView
from slotlab.ui.watch.stage import Stage
from slotlab.ui.watch.transport import SPEEDS, Transport


class WatchScreen(Screen):
    """The tab that steps through a game of auto-players, as pulls or as the proof."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._watched = [0]  # one or two seats
        self._guess: int | None = None  # the position that the audience chose for the pull on show
        self._asking = False
        self.playback = Playback(self)
        self.playback.moved.connect(self._moved)
        self.playback.failed.connect(services.notice.post)
        self.transport = Transport(self.playback)
        self.transport.intercept = self._ask_first
        self.search = Worker(self)
        self.search.reported.connect(self._show_search)
        self.search.failed.connect(services.notice.post)
        self.search.finished.connect(self._open_found)

        self.views = ChoiceBar({"pulls": tr("Pulls"), "proof": tr("Proof")}, role="tab")
        self.views.chosen.connect(self._change_view)
        self.who, self.beside = combo(tr("At the levers"), {}), combo(tr("Beside"), {})
        for box in (self.who, self.beside):
            box.setMinimumWidth(1)  # these give way in a narrow window
            box.activated.connect(self._choose)
        self.guessing = QCheckBox(tr("Guess the next pull"))
        self.guessing.toggled.connect(self._set_asking)
        self.dials = DialPanel(across=True)
        self.dials.turned.connect(self._turn)
        self.forward = button(tr("Fast-forward"), self._fast_forward, tip=tr("Carry on to 1,000,000 pulls."))
        finder, self.finds = button(tr("Find a game")), QMenu(self)
        finder.setMenu(self.finds)
        add_item(self.finds, tr("Any game, with fresh luck"), lambda: self._load(self._as_set_up()))
        add_item(self.finds, tr("Where capped commits to the wrong machine"), partial(self._find, "capped"))
        add_item(self.finds, tr("Where greedy gets stuck"), partial(self._find, "greedy"))

        self.stages, self.regret, self.proof = (Stage(), Stage()), RegretPane(), ProofView()
        for stage in self.stages:
            stage.machines.pulled.connect(self._answer)
        self._row = row((self.stages[0], 3), (self.stages[1], 3), (self.regret, 2))
        self._pulls = panel(self._row)
        top = row(self.views, self.who, self.beside, self.guessing, self.dials, None, self.forward, finder)
        self.remark, back = Caption(), button(tr("Back to your rule"), partial(services.go_to, "long-game"))
        self._remark = sized(panel(row((self.remark, 1), back, margin=(0.9, 0.2)), "hint"), height=3)
        body = (self._remark, (self._pulls, 1), (self.proof, 1))
        self.setLayout(column(sized(panel(top), height=2.6), *body, self.transport, margin=MARGIN))

    @property
    def game(self) -> Game:
        return self.playback.game

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self._watched = [len(scenario.players) - 1]
        self._usual_pulls, self.is_a_detour = scenario.pulls, False
        self.views.select("pulls")
        self._load(scenario)
        if scenario.seed is not None:
            with suppress(LibraryError):  # then nothing is being ranked
                self.services.library.note_seen(self.game.deal)

    def watch_game(self, played: Game, name: str) -> None:
        """The same machines in the same order, with the same luck."""
        self.start(replace(played.scenario, seed=played.seed, players=played.scenario.players or (parse_player(name),)))
        self.game.order, self.is_a_detour = played.order, True
        self._seat([self._player_named(name)])
        self.playback.play()

    def watch_moment(self, moment: Moment) -> None:
        """A rule beside UCB, with a way back to the long game."""
        self.start(moment.scenario)
        self._watched, self.is_a_detour = [0, 1], True
        self.playback.seek(moment.pull)
        self.transport.speed.setValue(SPEEDS.index(10))
        self.remark.setText(moment.sentence)
        self._remark.show()

    def enter(self) -> None:
        if self.scenario is None:
            self.start(built_in())
        self._refresh()
        self.transport.run.setFocus()

    def leave(self) -> None:
        self.is_a_detour = False
        self.playback.stop()
        self.search.cancel()
        self.proof.stop()

    def use_reloaded_players(self) -> None:
        """The same luck and the same pull, so that an edit can be compared with what went before."""
        if self.scenario and any(player.algorithm.source for player in self.scenario.players):
            place, past_warm_up = self.playback.place, len(self.game.order) + 1
            self._load(replace(reloaded(self.scenario, self.services.registry), seed=self.game.seed), past_warm_up)
            self.playback.seek(place)  # by now, a mistake in a score has shown

    def take_over(self, old: Self) -> None:
        if old.scenario:
            self._watched, self._usual_pulls = old._watched, old._usual_pulls
            self.views.select(old.views.current)
            self.transport.speed.setValue(old.transport.speed.value())
            self._show_game(old.game, old.playback.at)

    def add_player(self, name: str) -> None:
        joined = seating.joined_by(self.scenario or built_in(), name, self.services.registry)
        self.start(joined.check(limits.WATCHING))

    def export(self) -> None:
        if not self.playback.at:
            raise InputError(tr("There is nothing to export until a machine is pulled."))
        self.services.exporter.ask(game_table(self.game, self.playback.at), tr(self.game.scenario.title))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (position := position_of(event)) is not None:
            self._answer(position)
        else:
            event.ignore()

    def _load(self, scenario: Scenario, at: int = 0) -> None:
        """Machines stay in their places for as long as the seed stays."""
        game = Game(scenario)
        if self.scenario and (self.game.seed, self.game.scenario.machines) == (game.seed, scenario.machines):
            game.order = self.game.order
        self._show_game(game, at)

    def _show_game(self, game: Game, at: int) -> None:
        self.scenario = scenario = game.scenario
        self._remark.hide()
        self.views.buttons["proof"].setVisible(not scenario.world.moves)
        self.forward.setVisible(scenario.world == FIXED)
        for search in self.finds.actions()[1:]:
            search.setVisible(scenario.world == FIXED)
        self._candidates = candidates(scenario.players, scenario.briefing, self.services.registry)
        names = [player.label for player in self._candidates]
        companions = [tr("alone"), *(tr("beside {player}", player=name) for name in names)]
        for box, items in ((self.who, names), (self.beside, companions)):
            offer(box, {str(place): words for place, words in enumerate(items)})
        self.playback.load(game, at)

    def _player_named(self, *names: str) -> Player:
        players = [*(self.game.scenario.players[seat] for seat in self._watched), *self._candidates]
        return next(player for player in players if player.algorithm.name in names)

    def _seat(self, watched: list[Player]) -> None:
        scenario, self._watched = seating.seat(self.game.scenario, watched)
        if scenario == self.game.scenario:
            self._refresh()
        else:
            self._load(replace(scenario, seed=self.game.seed), self.playback.at)

    def _choose(self) -> None:
        indexes = (self.who.currentIndex(), self.beside.currentIndex() - 1)
        self._seat([self._candidates[index] for index in indexes if index >= 0])

    def _change_view(self, view: str) -> None:
        if view == "proof":  # first, because anything else would draw the proof for a player that has none
            self._seat([self._player_named(*(name for name, each in self.services.registry.items() if each.proof))])
        else:
            self._refresh()
        self.guessing.setChecked(False)

    def _turn(self, dial: Dial, value: float) -> None:
        self._load(replace(dial.turn(self.game.scenario, value), seed=self.game.seed), self.playback.place)

    def _fast_forward(self) -> None:
        self.guessing.setChecked(False)
        scenario = self.game.scenario
        if scenario.pulls < limits.GAME.pulls:
            longer = replace(lengthened(scenario, limits.GAME.pulls), seed=self.game.seed)
            suited, self._watched = seating.without_unsuited(longer, self._watched)
            self._load(suited, self.playback.at)
        elif self.playback.at == scenario.pulls:
            self.playback.seek(0)
        self.playback.glide_to_end()

    def _as_set_up(self, seed: int | None = None) -> Scenario:
        """At its length before any fast-forward."""
        return replace(self.game.scenario, pulls=self._usual_pulls, seed=seed)

    def _find(self, name: str) -> None:
        player, scenario = self._player_named(name), self._as_set_up(self.game.scenario.seed)
        self.search.start(lambda report: (player, find_wrong_ending(scenario, player, relay_progress(report))))

    def _show_search(self, progress: Progress) -> None:
        self.services.notice.post(tr("{stage}…", stage=progress.stage), tr("Cancel"), self.search.cancel)

    def _open_found(self, news: tuple[Player, Found]) -> None:
        player, (seed, sentence) = news
        self.views.select("pulls")
        self._seat([player])
        self._load(self._as_set_up(seed), self._usual_pulls)
        self.services.notice.post(sentence, brief=True)

    def _set_asking(self, asking: bool) -> None:
        self.playback.pause()
        self._asking = asking and self.playback.at < self.game.length
        self._refresh()

    def _answer(self, position: int) -> None:
        if not self._ask_first() and self._asking and position < len(self.game.order):
            self._guess = position
            self.playback.seek(self.playback.at + 1)

    def _ask_first(self) -> bool:
        """While the audience guesses, every pull is a question before it is an answer."""
        due = self.guessing.isChecked() and not self._asking
        if due:
            self._set_asking(True)
        return due

    def _moved(self) -> None:
        if self.guessing.isChecked():
            self.playback.pause()
        self._asking = False
        self._refresh()
        self._guess = None

    def _refresh(self) -> None:
        game, at, proving = self.game, self.playback.at, self.views.current == "proof"
        seats = [game.seats[seat] for seat in self._watched]
        self.who.setCurrentIndex(self._watched[0])
        self.beside.setCurrentIndex(self._watched[1] + 1 if len(seats) > 1 else 0)
        for widget in (self._pulls, self.who, self.beside, self.guessing):
            widget.setVisible(not proving)
        self.proof.setVisible(proving)
        self.dials.setVisible(proving)
        if proving:
            self.dials.show_dials([dial for dial in dials_of(game.scenario) if dial.player == self._watched[0]])
            self.proof.show_pull(game, self._watched[0], at)
            return
        self.stages[1].setVisible(len(seats) > 1)
        for stage, seat in zip(self.stages, self._watched, strict=False):
            if self._asking:
                stage.ask(game, seat, at)
            else:
                stage.show_pull(game, seat, at, self.playback.calm, self._guess)
        self.regret.scale_to = seats
        self.regret.show_game(game, player_colours(game.scenario.players), at, seats[0], revealed=True)
