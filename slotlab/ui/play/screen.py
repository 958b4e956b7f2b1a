"""Play: a human against the auto-players."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Self

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QProgressBar

from slotlab.display.face import faces
from slotlab.display.standings import marks, pulls_to_go, verdict
from slotlab.model.autoplayer import AutoPlayer
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import candidates
from slotlab.model.players.player import Player
from slotlab.model.scenario import OWN_TITLE, USUAL_INTRO, Scenario
from slotlab.model.world import FIXED
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.store.autosave import Autosave
from slotlab.store.game_table import game_table
from slotlab.store.library import Bookmark
from slotlab.teaching import ladder
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.layout import add_item, button, column, label, panel, row, sized
from slotlab.ui.kit.pacer import Pacer
from slotlab.ui.kit.painting import RIGHT
from slotlab.ui.kit.worker import ProgressCallback, Worker, relay_progress
from slotlab.ui.machines.machine_row import MachineRow
from slotlab.ui.machines.outcome import celebrate_and_announce
from slotlab.ui.play.results import ResultCards, WorldCard
from slotlab.ui.screen import MARGIN, Screen, Services, position_of

if TYPE_CHECKING:
    from slotlab.ui.play.debrief import Debrief

_HAND_OVER_SECONDS = 4


class PlayScreen(Screen):
    """The tab in which a human pulls. Every pull is saved as it is made."""

    game: HumanGame

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._autosave = Autosave(services.library, services.notice.post)
        self._helper: AutoPlayer | None = None
        self._pacer = Pacer(self, self._let_helper_pull)
        self._pacer.ticked.connect(self._after_pulls)
        self._warmer = Worker(self)

        self.headline = Caption(role="headline")
        self.marks = label(role="muted")
        self.pulls_left = label(role="strong")
        self.pulls_left.setAlignment(RIGHT)
        self._progress = named(QProgressBar(textVisible=False), tr("Pulls made"))
        self.hand_over = button(tr("Finish for me"), tip=tr("An auto-player makes your remaining pulls."))
        self.helpers = QMenu(self)
        self.helpers.aboutToShow.connect(self._list_helpers)
        self.hand_over.setMenu(self.helpers)
        self.take_back = button(tr("Stop"), self._take_back)
        self.replay = button(tr("Replay"), self._replay, tip=tr("The same machines and the same luck."))
        self.again = button(tr("Play again"), self.play_again, tip=tr("Fresh luck."))
        self.go_on = button(
            tr("What if it went on?"), self._go_on, "primary", tr("Your way of playing against UCB's, for far longer.")
        )
        self._during = panel(row(sized(self._progress, 6), self.pulls_left, self.hand_over, self.take_back))
        self.why = button(tr("Debrief"), self._toggle_debrief, tip=tr("What was skill, and what was luck?"))
        self.why.setCheckable(True)
        self.debrief: Debrief | None = None
        self._after = panel(row(self.why, self.replay, self.again, self.go_on))

        self.machines = MachineRow(playable=True)
        self.machines.pulled.connect(self.pull)
        self.results, self.world = ResultCards(), WorldCard()
        self.results.hand_in.clicked.connect(self._hand_in)
        top = sized(panel(row((self.headline, 1), self.marks, self._during, self._after)), height=2.6)
        self._column = column(top, (self.machines, 10), self.world, (self.results, 10), margin=MARGIN)
        self.setLayout(self._column)

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self.show_game(HumanGame(scenario, open_book=open_book))

    def show_game(self, game: HumanGame, saved: Bookmark | None = None) -> None:
        self._pacer.stop()
        self._autosave.follow(game, saved)
        self._lay_out(game)
        self.enter()

    def take_over(self, old: Self) -> None:
        self._autosave = old._autosave
        if old.scenario:
            self._lay_out(old.game, old.why.isChecked())

    def enter(self) -> None:
        if self.scenario is None:
            self.start(self.services.settings.scenario)
        self.machines.buttons[0].setFocus()

    def leave(self) -> None:
        self._take_back()
        self._autosave.flush()

    def use_reloaded_players(self) -> None:
        """A game keeps the players that it began with. The next one gets the new versions."""

    def export(self) -> None:
        if not self.game.rounds:
            raise InputError(tr("There is nothing to export until a machine is pulled."))

        def export() -> None:
            self._autosave.note_export()
            self._refresh()
            self.services.exporter.ask(game_table(self.game), tr(self.game.scenario.title))

        if self.game.ranked and not self.game.finished:
            confirm(self, tr("An export shows the odds, so this game will no longer be ranked."), tr("Export"), export)
        else:
            export()

    def pull(self, position: int) -> None:
        if self.game.finished or self._pacer.running or position >= len(self.game.order):
            return
        self.game.pull(position)
        self._after_pulls()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (position := position_of(event)) is not None:
            for machine in self.machines.buttons[position : position + 1]:
                machine.setFocus()  # so that the arrow keys go on from here
            self.pull(position)
        else:
            event.ignore()

    def play_again(self) -> None:
        self.start(ladder.next_game(self.game, self.services.registry), self.game.open_book)

    def finish_with(self, player: Player) -> None:
        self._helper = self.game.helper(player)
        self._pacer.rate = max(5, (self.game.scenario.briefing.horizon - self.game.rounds) / _HAND_OVER_SECONDS)
        self.machines.buttons[0].setFocus()
        self._pacer.start()

    def _lay_out(self, game: HumanGame, debrief: bool = False) -> None:
        self.game, self.scenario = game, game.scenario
        title = game.scenario.title  # a student must see that this is the game that was set
        is_ours = title == OWN_TITLE or any(title == built_in(name).title for name in SCENARIOS)
        self._own_title = [] if is_ours or ladder.goal(game.scenario) else [title[:30]]
        self._progress.setMaximum(game.scenario.pulls)
        self._progress.setVisible(not game.scenario.world.stop_chance)
        self._column.setStretch(1, 13 if len(game.order) > 24 else 10)
        self.pulls_left.setMinimumWidth(0)
        self.why.setChecked(debrief)
        self._toggle_debrief()
        self._refresh()

    def _toggle_debrief(self) -> None:
        wanted = self.why.isChecked()
        self.why.setFocus()
        self.results.setVisible(not wanted)
        self._show_world()
        if wanted:
            self.debrief = self.debrief or self._build_debrief()
            self.debrief.show_game(self.game)
            self.debrief.show()
        elif self.debrief:
            self.debrief.worker.cancel()
            self.debrief.hide()

    def _show_world(self) -> None:
        """At the end, moving odds take the machines' place, since one number on each would mislead."""
        game, debriefing = self.game, self.why.isChecked()
        plotted = game.finished and game.deal.moves
        self.machines.setVisible(not (debriefing or plotted))
        self.world.setVisible(told := game.finished and game.scenario.world != FIXED and not debriefing)
        self._column.setStretch(2, 14 if plotted else 0)
        if told:
            self.world.show_game(game)

    def _build_debrief(self) -> "Debrief":
        from slotlab.ui.play.debrief import Debrief  # it needs the Lab, which Play must not wait for

        debrief = Debrief()
        debrief.watch_wanted.connect(self._watch_ucb)
        self._column.addWidget(debrief, 1)
        return debrief

    def _hand_in(self) -> None:
        from slotlab.ui.play.hand_in import ask_to_hand_in

        ask_to_hand_in(self, self.services, self.scenario)

    def _go_on(self) -> None:
        from slotlab.ui.long_game.screen import LongGameScreen

        self.services.screen_of(LongGameScreen).go_on_from(self.game)
        self.services.go_to("long-game")

    def _watch_ucb(self) -> None:
        from slotlab.ui.watch.screen import WatchScreen

        self.services.screen_of(WatchScreen).watch_game(self.game, "ucb")
        self.services.go_to("watch")

    def _list_helpers(self) -> None:
        self.helpers.clear()
        for player in candidates(self.game.scenario.players, self.game.scenario.briefing, self.services.registry):
            add_item(
                self.helpers, tr("Let {player} finish for me", player=player.label), partial(self.finish_with, player)
            )

    def _let_helper_pull(self) -> bool:
        assert self._helper
        self.game.pull_with(self._helper)
        return not self.game.finished

    def _take_back(self) -> None:
        if self._pacer.running:
            self._pacer.stop()
            self._refresh()
            self.machines.buttons[0].setFocus()

    def _replay(self) -> None:
        scenario = replace(self.game.scenario, seed=self.game.seed)
        self.show_game(
            HumanGame(scenario, open_book=self.game.open_book, replay=True, secret_turns=self.game.secret_turns)
        )

    def _after_pulls(self) -> None:
        self.services.notice.withdraw_offer()
        self._autosave.save()
        ladder.record_win(self.game, self.services.settings)
        self._refresh(animate=not self._pacer.running)
        if self.game.finished and not self._warmer.busy:
            self._warmer.start(_ready_the_long_game)
        if not self._pacer.running:
            celebrate_and_announce(self, self.game)

    def _refresh(self, animate: bool = False) -> None:
        game, helped = self.game, self._pacer.running
        if game.finished:
            self.headline.setText(verdict(game))
            rung = ladder.next_rung(self.game)
            self.again.setText(tr("Next: {opponent}", opponent=rung.players[0].label) if rung else tr("Play again"))
        elif helped and self._helper:
            player = self._helper.player
            self.headline.setText(
                tr("{player} is playing for you, knowing the odds.", player=player.label)
                if player.algorithm.peeks
                else tr("{player} is playing for you, from what you have seen.", player=player.label)
            )
        else:
            intro = tr(game.scenario.intro) or ladder.goal(game.scenario) or tr(USUAL_INTRO)
            self.headline.setText(intro)
        title = [] if game.finished else self._own_title
        self.marks.setText(", ".join(title + marks(game.open_book, game.replay, game.exported, game.assisted)))
        self.pulls_left.setText(pulls_to_go(game))
        self.pulls_left.setMinimumWidth(max(self.pulls_left.minimumWidth(), self.pulls_left.sizeHint().width()))
        self._progress.setUpdatesEnabled(False)  # or it would paint the whole window at once, and again later
        self._progress.setValue(game.rounds)
        self._progress.setUpdatesEnabled(True)
        self.hand_over.setVisible(not helped)
        self.take_back.setVisible(helped)
        self._during.setVisible(not game.finished)
        self._after.setVisible(game.finished)
        shown = faces(game, game.human, game.rounds, game.revealed)
        if game.finished:
            self._show_world()
        self.machines.show_faces(shown, not (game.finished or helped), animate)
        self.results.show_game(game, game.rounds, game.seats[0], game.revealed)


def _ready_the_long_game(report: ProgressCallback) -> None:
    """While the human reads the result."""
    from slotlab.lab.long_game import warm_up

    warm_up(relay_progress(report))
