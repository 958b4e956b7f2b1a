"""The New Game form. It checks everything as it is typed."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from slotlab.model.limits import Limits
from slotlab.model.players.catalog import Registry
from slotlab.model.scenario import OWN_TITLE, Scenario
from slotlab.model.world import FIXED, Change, World
from slotlab.reading.scenario_file import built_in, read_scenario
from slotlab.reading.scenarios import overridden
from slotlab.store.files import write_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_n
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.dialogs import SCENARIO_FILES, Dialog, choose_file
from slotlab.ui.kit.layout import button, column, label, row, sized
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.theme import theme
from slotlab.ui.new_game.gallery import OWN, Gallery
from slotlab.ui.new_game.machine_editor import MachineEditor
from slotlab.ui.new_game.opponents import Opponents


class NewGameForm(Dialog):
    """The dialog in which a scenario is chosen or made."""

    started = Signal(Scenario, bool)  # and whether it is open book

    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        registry: Registry,
        scenario: Scenario,
        allowed: Limits,
        offers_open_book: bool,
    ) -> None:
        super().__init__(parent, tr("New game"))
        self._settings, self._registry, self._allowed = settings, registry, allowed
        self._base = scenario
        self._valid: Scenario | None = None
        self._own = overridden(built_in(), machines="30% 60%")  # what its card in the gallery brings back
        self._culprit: QWidget | None = None

        self.gallery = Gallery()
        self.gallery.chosen.connect(self._choose)
        self.machines = MachineEditor()
        self.pulls = named(QLineEdit(), tr("Pulls"))
        self.seed = named(QLineEdit(placeholderText=tr("fresh luck")), tr("Seed"))
        self.open_book = QCheckBox(tr("Open book: show the true odds from the start"))
        self.changing, self.open_ended = QCheckBox(tr("Machines change")), QCheckBox(tr("May end early"))
        self.opponents = Opponents(registry)
        self.problem = sized(Caption(role="error"), height=2.2)
        self.start_button = button(tr("Start"), self._start, "primary")
        self.start_button.setDefault(True)
        self.save_button = button(tr("Save as…"), self._ask_to_save)
        self._arrange(parent)
        self.open_book.setVisible(offers_open_book)
        self.show_scenario(scenario)
        for signal in (
            self.machines.edited,
            self.pulls.textChanged,
            self.seed.textChanged,
            self.opponents.edited,
            self.changing.clicked,
            self.open_ended.clicked,
        ):
            signal.connect(self._validate)
        self.gallery.setFocus()

    def show_scenario(self, scenario: Scenario) -> None:
        self._base = scenario
        with QSignalBlocker(self.machines), QSignalBlocker(self.pulls), QSignalBlocker(self.seed):
            self.machines.show_text("\n".join(machine.spelling for machine in scenario.machines))
            self.pulls.setText(str(scenario.pulls))
            self.seed.setText("" if scenario.seed is None else str(scenario.seed))
        self.changing.setChecked(scenario.world.moves)
        self.open_ended.setChecked(bool(scenario.world.stop_chance))
        with QSignalBlocker(self.opponents):
            self.opponents.show_players(scenario.players)
        self._validate()

    def open_file(self, path: Path) -> None:
        try:
            self.show_scenario(read_scenario(path, self._registry))
        except InputError as error:
            self.problem.setText(str(error))

    def save_file(self, path: Path) -> None:
        assert self._valid
        title = path.stem if self._valid.title == OWN_TITLE else self._valid.title
        try:
            write_scenario(replace(self._valid, title=title), path)
        except InputError as error:
            self.problem.setText(str(error))

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab follows the layout. Qt would put rows that were added later after the last button."""
        stops = [w for w in self.findChildren(QWidget) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for first, second in pairwise(stop for stop in stops if stop.window() is self):
            self.setTabOrder(first, second)
        return super().focusNextPrevChild(next)

    def _arrange(self, room: QWidget) -> None:
        numbers = row(label(tr("Pulls"), "title"), self.pulls, label(tr("Seed"), "title"), self.seed)
        right = column(numbers, row(self.changing, self.open_ended, None), (self.opponents, 1))
        buttons = row(
            button(tr("Open…"), self._ask_to_open),
            self.save_button,
            None,
            self.open_book,
            None,
            button(tr("Cancel"), self.reject),
            self.start_button,
        )
        middle = row((self.machines, 8), (right, 5), gap=1.4)
        self.setLayout(column(self.gallery, (middle, 1), self.problem, buttons, margin=(1.1, 0.9)))
        sized(self, min(72, room.width() / theme.em - 1), min(41, room.height() / theme.em - 1))

    def _choose(self, name: str) -> None:
        self.show_scenario(self._own if name == OWN else built_in(name))

    def _validate(self) -> None:
        scenario, self._valid = replace(self._base, seed=None, world=FIXED), None
        culprit: QWidget | None
        name = OWN
        try:
            self.machines.count.clear()
            if fault := self.machines.fault():
                culprit, problem = fault
                raise InputError(problem)
            culprit = self.machines.text
            scenario = overridden(scenario, machines=self.machines.text.toPlainText())
            self.machines.count.setText(tr_n("{count:,} machine", "{count:,} machines", len(scenario.machines)))
            alike = [
                name for name in self.gallery.cards if name != OWN and built_in(name).machines == scenario.machines
            ]
            name = min(alike, key=lambda name: built_in(name).title != scenario.title, default=OWN)
            for line in self.opponents.rows:
                line.hide_idle_fields(scenario.briefing)
            culprit = self.pulls
            scenario = overridden(scenario, pulls=self.pulls.text())
            culprit = self.seed
            scenario = overridden(scenario, seed=self.seed.text().strip() or None)
            culprit = None
            scenario = replace(scenario, players=self.opponents.players(), world=self._world(scenario.pulls))
            if scenario.world != self._base.world:
                scenario, name = replace(scenario, title=OWN_TITLE, intro=""), OWN
            self._valid = scenario.check(self._allowed)
            self.problem.clear()
        except InputError as error:
            self.problem.setText(str(error))
        if self._valid and name == OWN:
            self._own = self._valid
        self.gallery.select(name)
        self._blame(culprit)
        self.start_button.setEnabled(self._valid is not None)
        self.save_button.setEnabled(self._valid is not None)

    def _world(self, pulls: int) -> World:
        """The scenario's own, where it has one. Otherwise the machines trade places near the middle of the game."""
        own = self._base.world
        usual = World((Change(max(2, round(0.4 * pulls)), max(2, round(0.6 * pulls))),))
        world = (own if own.moves else usual) if self.changing.isChecked() else FIXED
        return world._replace(stop_chance=self.open_ended.isChecked() * (own.stop_chance or min(0.5, 2 / pulls)))

    def _blame(self, culprit: QWidget | None) -> None:
        for field in filter(None, (self._culprit, culprit)):
            field.setProperty("invalid", field is culprit)
            field.style().polish(field)
        self._culprit = culprit

    def _ask_to_open(self) -> None:
        choose_file(self, self._settings, tr("Open a scenario"), SCENARIO_FILES, self.open_file)

    def _ask_to_save(self) -> None:
        assert self._valid
        choose_file(
            self, self._settings, tr("Save the scenario"), SCENARIO_FILES, self.save_file, tr(self._valid.title)
        )

    def _start(self) -> None:
        self.accept()
        self.started.emit(self._valid, self.open_book.isChecked())
