"""Lab: what is true on average, in the tail and in the long run."""

from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from slotlab.display.colours import player_colours
from slotlab.lab.dials import Dial, dials_of, own_dials
from slotlab.lab.figures.simulation import BANDS
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.question import Answer, Question, dials_for
from slotlab.lab.simulation import checkpoints
from slotlab.model import limits, regret
from slotlab.model.game import fresh_seed
from slotlab.model.machines import Span
from slotlab.model.scenario import Scenario
from slotlab.plugins.bench import Bench
from slotlab.reading.machines import read_range
from slotlab.reading.scenario_file import built_in
from slotlab.reading.spelling import split
from slotlab.store import tables
from slotlab.teaching import seating
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_n
from slotlab.ui.charts.dial_panel import DialPanel
from slotlab.ui.charts.live_figure import LiveFigure
from slotlab.ui.charts.pull_grid import GridRow, PullGrid
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import add_item, button, card, column, combo, offer, panel, row, scrolling, sized
from slotlab.ui.screen import MARGIN, Screen, Services

_RUNS = (100, 2_000, 20_000, 200_000)


class LabScreen(Screen):
    """The tab that turns its controls into a Question, and shows the answer."""

    scenario: Scenario | None

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._theory: set[str] = set()
        self._ranges: tuple[Span, ...] = ()
        self._bench = Bench()
        views = {
            "regret": tr("Regret"),
            "spread": tr("Spread"),
            "reward": tr("Reward"),
            "best": tr("Best machine"),
            "sweep": tr("Sweep"),
        }
        self.views = ChoiceBar(views, role="tab")
        self.runs = combo(tr("Games"), {str(n): tr_n("{count:,} game", "{count:,} games", n) for n in _RUNS}, "2000")
        self.band = combo(tr("Bands"), {key: tr("Bands: {band}", band=tr(words)) for key, words in BANDS.items()})
        self.against = combo(tr("Sweep against"), {})
        self.range = sized(named(QLineEdit(placeholderText=tr("Range, as 0.1..2")), tr("Range of the sweep")), 9)
        self.range.editingFinished.connect(self._read_range)
        self.against.activated.connect(self._forget_range)  # before it asks
        self.each_pull = QCheckBox(tr("At each pull"))
        self.log_x, self.log_y = QCheckBox(tr("Log pulls")), QCheckBox(tr("Log regret"))
        self.theory_menu = QMenu(self)
        self.theory_menu.aboutToShow.connect(self._list_theory)
        self.theory_button = button(tr("Theory"), tip=tr("Exact curves and bounds, where they hold."))
        self.theory_button.setMenu(self.theory_menu)
        for signal in (self.views.chosen, self.runs.activated, self.band.activated, self.against.activated):
            signal.connect(self._ask)
        for box in (self.each_pull, self.log_x, self.log_y):
            box.toggled.connect(self._ask)

        self.figure = LiveFigure()
        self.figure.answered.connect(self._show_pulls)
        self.figure.worker.failed.connect(self._go_on_without)
        self.grid = PullGrid(tr("Pulls of each machine"))
        self._grid_card = card(tr("Pulls of each machine, on average"), self.grid)
        self.dials = DialPanel()
        self.dials.turned.connect(self._turn)
        side = sized(
            panel(column((scrolling(self.dials), 1), row(self.runs, margin=(0.4, 0)), margin=(0.5, 0.7)), "card"), 15.5
        )
        save = button(tr("Save…"), self.export, tip=tr("The figure, its numbers, or this scenario."))
        top = row(self.views, None, button(tr("Machines and players…"), services.ask_for_game), save)
        options = (self.against, self.range, self.band, self.each_pull, self.log_x, self.log_y)
        self._options = panel(row(*options, None, self.theory_button, gap=1))
        main = column((self.figure, 5), (self._grid_card, 2), self._options)
        self.setLayout(column(top, (row((main, 1), side, gap=0.8), 1), margin=MARGIN))

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        self.scenario = replace(scenario, seed=fresh_seed()) if scenario.seed is None else scenario
        self._theory.clear()
        self._bench = Bench()
        swept = [dial for dial in dials_of(scenario) if not (dial.words or dial.idle)]
        choices = {dial.key: dial.label for dial in swept}
        if len(own := own_dials(swept)) > 1:
            choices[" ".join(dial.key for dial in own)] = tr("each player's setting")
        offer(self.against, {keys: tr("Against: {setting}", setting=name) for keys, name in choices.items()})
        self._forget_range()
        self.against.setCurrentIndex(next((n for n, dial in enumerate(swept) if dial.player is not None), 0))

    def enter(self) -> None:
        if self.scenario is None:
            self.start(built_in("textbook"))
        self._ask()
        next(iter(self.dials.sliders.values())).slider.setFocus()

    def leave(self) -> None:
        self.figure.stop()

    def take_over(self, old: Self) -> None:
        if old.scenario:
            self.start(old.scenario)
            self._theory, self._ranges = old._theory, old._ranges
            self.views.select(old.views.current)
            for box, was in ((self.runs, old.runs), (self.band, old.band), (self.against, old.against)):
                box.setCurrentIndex(was.currentIndex())
            self.range.setText(old.range.text())
            self.each_pull.setChecked(old.each_pull.isChecked())
            self.log_x.setChecked(old.log_x.isChecked())
            self.log_y.setChecked(old.log_y.isChecked())

    def add_player(self, name: str) -> None:
        self.start(seating.joined_by(self.scenario or built_in("textbook"), name, self.services.registry))

    def export(self) -> None:
        if self.figure.figure is None or self.scenario is None:
            raise InputError(tr("There is no figure to save yet."))
        figure, name = self.figure.figure, self.views.buttons[self.views.current].text()
        self.services.exporter.ask(
            tables.from_columns("Lab", figure.columns), name, figure, self.scenario.playable()[0]
        )

    def _turn(self, dial: Dial, value: float) -> None:
        assert self.scenario
        self.scenario = dial.turn(self.scenario, value)
        self._ask()

    def _read_range(self) -> None:
        if (ranges := tuple(map(read_range, split(self.range.text())))) != self._ranges:
            self._ranges = ranges
            self._ask()

    def _forget_range(self) -> None:
        self.range.clear()
        self._ranges = ()

    def _ask(self) -> None:
        assert self.scenario
        view = self.views.current
        widget: QWidget
        for widget in (self.band, self.log_y, self.theory_button):
            widget.setVisible(view == "regret")
        self.log_x.setVisible(view in ("regret", "reward", "best"))
        for widget in (self.against, self.range):
            widget.setVisible(view == "sweep")
        for widget in (self.each_pull, self._grid_card):
            widget.setVisible(view == "best")
        self._options.setVisible(view != "spread")
        question = self._question(self.scenario, view)
        self.figure.ask(replace(question, scenario=self._bench.applied_to(self.scenario)))
        self.dials.show_dials(dials_for(question))

    def _go_on_without(self, failure: str) -> None:
        if self.scenario and self._bench.takes(self.scenario, failure):
            self.figure.show_message("")
            self.services.notice.post(failure)
            self._ask()

    def _question(self, scenario: Scenario, view: str) -> Question:
        runs = int(self.runs.currentData())
        if view == "sweep":
            keys = tuple(self.against.currentData().split())
            return Question(scenario, view, runs, log_x=True if keys[1:] else None, sweep=keys, ranges=self._ranges)
        view = "best-each" if view == "best" and self.each_pull.isChecked() else view
        log_x, log_y = self.log_x.isChecked(), self.log_y.isChecked()
        return Question(scenario, view, runs, self.band.currentData(), log_x, log_y, frozenset(self._theory))

    def _list_theory(self) -> None:
        assert self.scenario
        scenario, semi_log = self.scenario.playable()[0], self.log_x.isChecked() and not self.log_y.isChecked()
        offered = theory_curves(scenario, checkpoints(scenario.pulls), semi_log)
        self.theory_menu.clear()
        for key, curve in offered.items():
            action = add_item(self.theory_menu, curve.label, partial(self._toggle_theory, key))
            action.setCheckable(True)
            action.setChecked(key in self._theory)
        if scenario.has_ranges:
            add_item(self.theory_menu, tr("Theory needs fixed odds, and these machines have ranges"))
        elif not semi_log:
            add_item(self.theory_menu, tr("The Lai–Robbins slope needs log pulls, and plain regret"))
        elif not offered:
            add_item(self.theory_menu, tr("No theory curve holds for these players and machines"))

    def _toggle_theory(self, key: str) -> None:
        self._theory ^= {key}
        self._ask()

    def _show_pulls(self, news: Answer) -> None:
        if news.results and self.views.current == "best":
            scenario = news.results.scenario
            pairs = zip(news.results.players, player_colours(scenario.players), strict=True)
            shown = limits.GAME.machines  # more columns than this could not be told apart
            rows = [
                GridRow(result.label, colour, result.pulls_per_machine[:shown].tolist()) for result, colour in pairs
            ]
            best = regret.gaps(scenario.typical_means) == 0
            unknown = scenario.world.moves or (scenario.has_ranges and best.all())
            self.grid.show_rows(rows, (best & (not unknown))[:shown].tolist())
