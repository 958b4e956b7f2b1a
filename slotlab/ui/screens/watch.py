"""Watch: an auto-player at the levers."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox

from slotlab.model import limits
from slotlab.model.errors import InputError
from slotlab.model.game import Game
from slotlab.model.players.catalog import candidates
from slotlab.model.scenario import Scenario
from slotlab.model.scenario_file import built_in
from slotlab.store.game_table import game_table
from slotlab.ui.layout import button, column, label, named, row, sized, slider
from slotlab.ui.pacer import FLAT_OUT, Pacer
from slotlab.ui.screens.screen import MARGIN, Screen, Services
from slotlab.ui.widgets.caption import Caption
from slotlab.ui.widgets.machine_face import faces
from slotlab.ui.widgets.machine_row import MachineRow
from slotlab.ui.widgets.results import Results

SPEEDS = (1, 2, 5, 10, 30, 100, 1000, FLAT_OUT)


class WatchScreen(Screen):
    game: Game

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._seat = 0
        self._pacer = Pacer(self, self._advance)
        self._pacer.ticked.connect(self._refresh)
        self.who = named(QComboBox(), "At the levers")
        self.who.activated.connect(self._choose)
        self.run = sized(button("Play", self._toggle, "primary"), 5.5)
        self._pacer.toggled.connect(lambda running: self.run.setText("Pause" if running else "Play"))
        self.step = button("Step", self._step)
        self.speed = slider("Speed", len(SPEEDS) - 1)
        self._speed_text = sized(label(role="muted"), 7)
        self.speed.valueChanged.connect(self._set_speed)
        self._set_speed(0)
        self.count = label(role="strong")
        self.sentence = Caption(role="headline")
        self.machines = MachineRow(playable=False)
        self.results = Results()
        controls = row(
            label("At the levers"),
            sized(self.who, 11),
            self.run,
            self.step,
            sized(self.speed, 8),
            self._speed_text,
            None,
            self.count,
        )
        self.setLayout(column(controls, self.sentence, (self.machines, 1), (self.results, 1), margin=MARGIN))

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self._pacer.stop()
        self.scenario, self.game = scenario, Game(scenario)
        self._seat = len(scenario.players) - 1
        self._candidates = candidates(scenario.players, scenario.briefing)
        self.who.clear()
        self.who.addItems([player.label for player in self._candidates])
        self.who.setCurrentIndex(self._seat)
        self._refresh()

    def enter(self) -> None:
        if self.scenario is None:
            self.start(built_in())
        self.run.setFocus()

    def leave(self) -> None:
        self._pacer.stop()

    def export(self) -> None:
        if not self.game.rounds:
            raise InputError("There is nothing to export until a machine is pulled.")
        self.services.export(game_table(self.game), self.game.scenario.title)

    def _choose(self, index: int) -> None:
        scenario = self.game.scenario
        if index >= len(scenario.players):
            players = (*scenario.players[: limits.AUTO_PLAYERS - 1], self._candidates[index])
            self.start(replace(scenario, players=players, seed=self.game.seed))
        else:
            self._seat = index
            self._refresh()

    def _set_speed(self, index: int) -> None:
        self._pacer.rate = rate = SPEEDS[index]
        self._speed_text.setText("flat out" if rate == FLAT_OUT else f"{rate:,} a second")

    def _toggle(self) -> None:
        if self._pacer.running:
            self._pacer.stop()
        elif not self.game.finished:
            self._pacer.start()

    def _step(self) -> None:
        self._pacer.stop()
        if not self.game.finished:
            self._advance()
            self._refresh()

    def _advance(self) -> bool:
        self.game.advance()
        return not self.game.finished

    def _refresh(self) -> None:
        game, seat = self.game, self.game.seats[self._seat]
        self.count.setText(f"Pull {game.rounds:,} of {game.scenario.pulls:,}")
        self.sentence.setText(game.scenario.players[self._seat].algorithm.description)
        calm = not self._pacer.running or self._pacer.rate <= 2
        self.machines.show_faces(faces(game, seat.track, game.rounds, True), animate=calm)
        self.results.show_game(game, game.rounds, seat, True)
