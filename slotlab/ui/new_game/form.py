"""The New Game form. It checks everything as it is typed."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from slotlab.model.kinds import BERNOULLI, KINDS
from slotlab.model.limits import Limits
from slotlab.model.players.catalog import Registry
from slotlab.model.scenario import OWN_TITLE, Scenario
from slotlab.reading.scenario_file import SCENARIOS, built_in, read_scenario
from slotlab.reading.scenarios import overridden
from slotlab.store.files import write_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.dialogs import SCENARIO_FILES, Dialog, choose_file
from slotlab.ui.kit.layout import button, column, combo, label, row, sized
from slotlab.ui.kit.settings import Settings
from slotlab.ui.new_game.opponents import Opponents

_HINT = tr_later("One a line: a chance such as 0.3, a range such as 0.5..0.7, or\n{examples}")
_EXAMPLES = "    ".join(kind.example for kind in KINDS.values() if kind is not BERNOULLI)


class NewGameForm(Dialog):
    """The dialog in which a scenario is chosen or typed."""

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

        self.preset = combo(
            tr("Scenario"), {name: tr(built_in(name).title) for name in SCENARIOS} | {"": tr(OWN_TITLE)}
        )
        self.preset.activated.connect(self._choose_preset)
        self.machines = named(QPlainTextEdit(tabChangesFocus=True), tr("Machines"))
        self.pulls = named(QLineEdit(), tr("Pulls"))
        self.seed = named(QLineEdit(placeholderText=tr("fresh luck")), tr("Seed"))
        self.open_book = QCheckBox(tr("Open book: show the true odds from the start"))
        self.opponents = Opponents(registry)
        self.problem = sized(Caption(role="error"), height=2.6)
        self._count = label(role="muted")
        self.start_button = button(tr("Start"), self._start, "primary")
        self.start_button.setDefault(True)
        self.save_button = button(tr("Save as…"), self._ask_to_save)
        self._arrange()
        self.open_book.setVisible(offers_open_book)
        self.show_scenario(scenario)
        for signal in (
            self.machines.textChanged,
            self.pulls.textChanged,
            self.seed.textChanged,
            self.opponents.edited,
        ):
            signal.connect(self._validate)

    def show_scenario(self, scenario: Scenario) -> None:
        self._base = scenario
        self.machines.setPlainText("\n".join(machine.spelling for machine in scenario.machines))
        self.pulls.setText(str(scenario.pulls))
        self.seed.setText("" if scenario.seed is None else str(scenario.seed))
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

    def _arrange(self) -> None:
        left = column(
            row(label(tr("Scenario"), "title"), (self.preset, 1)),
            row(label(tr("Machines"), "title"), None, self._count),
            (self.machines, 1),
            label(tr(_HINT, examples=_EXAMPLES), "muted", wrap=True),
        )
        numbers = row(label(tr("Pulls"), "title"), self.pulls, label(tr("Seed"), "title"), self.seed)
        right = column(numbers, (self.opponents, 1), self.open_book)
        buttons = row(
            button(tr("Open…"), self._ask_to_open),
            self.save_button,
            None,
            button(tr("Cancel"), self.reject),
            self.start_button,
        )
        self.setLayout(column((row((left, 1), (right, 1), gap=2), 1), self.problem, buttons, margin=(1.4, 1.2)))
        sized(self, 61, 31)

    def _choose_preset(self, index: int) -> None:
        if index < len(SCENARIOS):
            self.show_scenario(built_in(SCENARIOS[index]))
        else:
            self.machines.setFocus()
            self.machines.selectAll()

    def _validate(self) -> None:
        scenario, self._valid = replace(self._base, seed=None), None
        culprit: QWidget | None
        try:
            culprit = self.machines
            scenario = overridden(scenario, machines=self.machines.toPlainText())
            self._count.setText(tr_n("{count:,} machine", "{count:,} machines", len(scenario.machines)))
            presets = [built_in(name).machines for name in SCENARIOS]
            self.preset.setCurrentIndex([*presets, scenario.machines].index(scenario.machines))
            for line in self.opponents.rows:
                line.hide_idle_fields(scenario.briefing)
            culprit = self.pulls
            scenario = overridden(scenario, pulls=self.pulls.text())
            culprit = self.seed
            scenario = overridden(scenario, seed=self.seed.text().strip() or None)
            culprit = None
            scenario = replace(scenario, players=self.opponents.players())
            self._valid = scenario.check(self._allowed)
            self.problem.clear()
        except InputError as error:
            self.problem.setText(str(error))
        for field in (self.machines, self.pulls, self.seed):
            field.setProperty("invalid", field is culprit)
            field.style().polish(field)
        self.start_button.setEnabled(self._valid is not None)
        self.save_button.setEnabled(self._valid is not None)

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
