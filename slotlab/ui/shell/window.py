"""The one window: a header of tabs and menus over the current screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QStackedWidget

from slotlab.assets import ROOT
from slotlab.model import limits
from slotlab.model.game import Game, HumanGame
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.scenario import Scenario
from slotlab.plugins.loading import load_plugin
from slotlab.reading.scenario_file import read_scenario
from slotlab.store.library import CLASS, GAME, Bookmark, Library, load_alone
from slotlab.text.errors import InputError
from slotlab.text.numbers import counted, listed
from slotlab.ui.exporter import Exporter
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.dialogs import SCENARIO_FILES, choose_file, confirm
from slotlab.ui.kit.layout import button, column, label, panel, row
from slotlab.ui.kit.notice import Notice
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.sound import speaker
from slotlab.ui.kit.theme import theme
from slotlab.ui.kit.worker import Worker
from slotlab.ui.screen import Screen, Services
from slotlab.ui.shell.look import Look
from slotlab.ui.shell.menus import build_menus

if TYPE_CHECKING:
    from slotlab.reading.lesson_file import Page
    from slotlab.ui.classroom.screen import ClassroomScreen
    from slotlab.ui.lesson.screen import LessonScreen
    from slotlab.ui.play.screen import PlayScreen
    from slotlab.ui.watch.screen import WatchScreen

TABS = ("play", "watch", "lab", "class", "history")
_OPENS_AT_ONCE = 400_000  # pulls, of all players; a longer game is read in the background
_SMALLEST = QSize(960, 580)
_MODULES = {"class": "classroom"}  # Python keeps that word for itself


class Window(QMainWindow):
    def __init__(self, registry: Registry = BUILT_IN) -> None:
        super().__init__()
        self.registry = dict(registry)
        self.settings, self.library = Settings(self.registry), Library(registry=self.registry)
        self.setWindowTitle("slotlab")
        self.setWindowIcon(QIcon(str(ROOT / "images" / "icon.svg")))
        self.setMinimumSize(_SMALLEST.boundedTo(self.screen().availableSize()))
        if not self.restoreGeometry(self.settings.geometry):
            self.resize(self.screen().availableSize() * 0.85)
        self._look = Look(self, self.settings)
        self._screens: dict[str, Screen] = {}
        self._for_a_room = self._quitting = False
        self._lesson: Path | None = None  # None is the built-in one
        self._usual_geometry = self.saveGeometry()
        self._look.apply(for_a_room=False)

        self.notice = Notice(self)
        self.exporter = Exporter(self, self.settings, self.notice)
        self.loader = Worker(self)
        self.loader.finished.connect(self._show_saved)
        self.loader.failed.connect(self.notice.post)
        actions = (self.start, self.open_game, self.watch_game, self.exporter.ask, self.present)
        ways = (self.go_back, self.go_to, self.screen_named, self.ask_for_game)
        self._services = Services(self.registry, self.library, self.settings, self.notice, *actions, *ways)
        self._stack = QStackedWidget()
        self.tabs = ChoiceBar({name: name.capitalize() for name in TABS}, role="tab")
        self.tabs.chosen.connect(self.go_to)
        menus = build_menus(self)
        menus.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.new_game = button("New game", self.ask_for_game)
        self._logo = label("slotlab", "logo")
        header = row(self._logo, self.tabs, None, menus, self.new_game, gap=1.2, margin=(1.4, 0.5))
        self.header = panel(header, "header")
        self.setCentralWidget(panel(column(self.header, (self._stack, 1), gap=0)))

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def screen_named(self, name: str) -> Screen:
        """Screens are imported and built on first use, so that Play starts at once."""
        if name not in self._screens:
            module = _MODULES.get(name, name)
            path = "booth.desk" if name == "desk" else f"{module}.screen"
            build = getattr(import_module(f"slotlab.ui.{path}"), f"{module.capitalize()}Screen")
            self._screens[name] = build(self._services)
            self._screens[name].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._stack.addWidget(self._screens[name])
        return self._screens[name]

    def begin(self, name: str, scenario: Scenario | None, open_book: bool = False) -> None:
        if scenario or open_book:
            self.start(name, scenario or self.settings.scenario, open_book)
        else:
            self.go_to(name)
        if name == "play" and not scenario:
            self._offer_to_continue()

    def begin_class(self, scenario: Scenario | None, public_url: str) -> None:
        cast("ClassroomScreen", self.screen_named("class")).welcome.public_url.setText(public_url)
        self.begin("class", scenario)

    def go_to(self, name: str) -> None:
        self.loader.cancel()
        screen = self.screen_named(name)
        if screen is not self.current:
            self.current.leave()
            self.notice.withdraw_if_brief()
        self._fill_the_display(screen.for_a_room)
        self.notice.silence(screen.locked)
        for action in self.actions():
            action.setEnabled(not screen.locked)
        if name in TABS:
            self.tabs.select(name)
        else:
            self.tabs.select_none()
        self._stack.setCurrentWidget(screen)
        screen.enter()

    def go_back(self) -> None:
        self.go_to(self.tabs.current)

    def start(self, name: str, scenario: Scenario, open_book: bool = False) -> None:
        screen = self.screen_named(name)
        screen.start(scenario.check(limits.OF_SCREEN[name]), open_book)
        self.go_to(name)

    def open_game(self, game_id: int) -> None:
        entry = self.library.entry(game_id)
        if entry.kind == CLASS:
            cast("ClassroomScreen", self.screen_named("class")).show_saved(game_id)
            self.go_to("class")
        elif entry.rounds * entry.seats <= _OPENS_AT_ONCE:
            self._show_saved((game_id, self.library.load(game_id)))
        else:
            self.notice.post(f"Opening game {game_id}…", "Cancel", self.loader.cancel)
            self.loader.start(lambda _: (game_id, load_alone(self.library, game_id)))

    def watch_game(self, game: Game, algorithm: str) -> None:
        cast("WatchScreen", self.screen_named("watch")).watch_game(game, algorithm)
        self.go_to("watch")

    def give_lesson(self, path: Path | None = None) -> None:
        """With no `path`, it goes back to the lesson that was last given."""
        from slotlab.lab.lessons import read_lesson

        self.present(read_lesson(path or self._lesson, self.registry))
        self._lesson = path or self._lesson

    def present(self, pages: Sequence["Page"]) -> None:
        cast("LessonScreen", self.screen_named("lesson")).open_pages(pages)
        self.go_to("lesson")

    def ask_for_lesson(self) -> None:
        choose_file(self, self.settings, "Open a lesson", {"Lesson (*.toml)": "toml"}, self.give_lesson)

    def ask_for_game(self) -> None:
        from slotlab.ui.new_game.form import NewGameForm

        name = self._screen_for_scenarios()
        screen = self.screen_named(name)
        scenario = screen.scenario or self.settings.scenario
        form = NewGameForm(
            self, self.settings, self.registry, replace(scenario, seed=None), limits.OF_SCREEN[name], name == "play"
        )
        form.started.connect(partial(self._start_and_remember, name))
        form.open()

    def ask_for_scenario(self) -> None:
        def opened(path: Path) -> None:
            self._start_and_remember(self._screen_for_scenarios(), read_scenario(path, self.registry))

        choose_file(self, self.settings, "Open a scenario", SCENARIO_FILES, opened)

    def ask_for_plugin(self) -> None:
        choose_file(self, self.settings, "Load an algorithm", {"Python (*.py)": "py"}, self.add_plugin)

    def add_plugin(self, path: Path) -> None:
        """It joins the players in Watch and in the Lab. A game in Play is left to finish."""
        name, shown = load_plugin(path, self.registry).name, "lab" if self.tabs.current == "lab" else "watch"
        for where in ("lab", "watch"):
            try:
                self.screen_named(where).add_player(name)
            except InputError:
                if where == shown:  # otherwise it need not suit that screen's machines
                    raise
        self.go_to(shown)

    def reload_plugins(self) -> None:
        paths = [algorithm.source for algorithm in self.registry.values() if algorithm.source]
        if not paths:
            raise InputError("No algorithm of your own is loaded. Load one from the File menu.")
        names = [load_plugin(path, self.registry).label for path in paths]
        self.notice.post(f"Reloaded {listed(names)}.", brief=True)
        for screen in self._screens.values():
            screen.use_reloaded_players()
        self.current.enter()

    def toggle(self, setting: str) -> None:
        self.settings.switch(setting, not self.settings.is_on(setting))
        self._restyle()

    def use_skin(self, skin: str) -> None:
        self.settings.set("skin", skin)
        self._restyle()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def quit(self) -> None:
        """Closes the window without asking."""
        self._quitting = True
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isFullScreen() and not self.current.locked:
            self.toggle_full_screen()
        elif not self.current.isAncestorOf(self.focusWidget() or self):
            self.current.keyPressEvent(event)  # its keys work while the header has the focus

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        forced = self._quitting or cast(QGuiApplication, QGuiApplication.instance()).isSavingSession()
        losses = [self.exporter.lost_by_quitting(), *(screen.lost_by_quitting() for screen in self._screens.values())]
        if not forced and (self.current.locked or any(losses)):
            event.ignore()
            if not self.current.locked:
                confirm(self, " ".join(["Quit now?", *filter(None, losses)]), "Quit", self.quit)
            return
        for screen in self._screens.values():
            screen.shut()
        Worker.shut_down_all()
        speaker.close()
        self.settings.geometry = self._usual_geometry if self._for_a_room else self.saveGeometry()
        self.library.close()

    def _show_saved(self, saved: tuple[int, HumanGame]) -> None:
        game_id, game = saved
        self.notice.withdraw_offer()
        cast("PlayScreen", self.screen_named("play")).show_game(game, Bookmark(game_id, game.rounds))
        self.go_to("play")

    def _screen_for_scenarios(self) -> str:
        return self.tabs.current if self.current.scenario else "play"

    def _start_and_remember(self, name: str, scenario: Scenario, open_book: bool = False) -> None:
        self.start(name, scenario, open_book)
        if name == "play":
            self.settings.scenario = scenario

    def _offer_to_continue(self) -> None:
        try:
            latest = self.library.entries(limit=1, kinds=[GAME])
        except InputError:
            return  # the first save says what is wrong
        if latest and not (entry := latest[0]).finished:
            text = f"Your last game, {entry.title[:60]}, has {counted(entry.pulls - entry.rounds, 'pull')} left."
            self.notice.post(text, "Continue", partial(self.open_game, entry.id))

    def _fill_the_display(self, wanted: bool) -> None:
        if wanted == self._for_a_room:
            return
        self._for_a_room = wanted
        self.header.setVisible(not wanted)
        if wanted:
            self._usual_geometry = self.saveGeometry()
            self.setGeometry(self.screen().geometry())  # enough where there is no window manager to ask
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.restoreGeometry(self._usual_geometry)
        self._restyle()

    def _restyle(self) -> None:
        if self._look.apply(self._for_a_room):
            for screen in self._screens.values():
                screen.restyle()
        self.notice.place()
        ems = self.width() / theme.em
        self._logo.setVisible(ems > 67)
        self.new_game.setVisible(ems > 61)
