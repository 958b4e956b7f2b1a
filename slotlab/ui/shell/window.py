"""The one window: a header of tabs and menus over the current screen."""

import gc
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QIcon, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QStackedWidget, QWidget

from slotlab.assets import ROOT
from slotlab.model import limits
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import BUILT_IN, Registry
from slotlab.model.scenario import Scenario
from slotlab.store.library import CLASS, GAME, Bookmark, Library, load_alone
from slotlab.text.errors import InputError
from slotlab.text.languages import catalogue_of
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.ui.exporter import Exporter
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.dialogs import confirm
from slotlab.ui.kit.layout import button, column, discard, label, panel, row
from slotlab.ui.kit.notice import Notice
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.sound import speaker
from slotlab.ui.kit.theme import theme
from slotlab.ui.kit.worker import Worker
from slotlab.ui.screen import Screen
from slotlab.ui.shell.appearance import Appearance
from slotlab.ui.shell.commands import Commands

_TABS = {
    "play": tr_later("Play"),
    "watch": tr_later("Watch"),
    "lab": tr_later("Lab"),
    "class": tr_later("Class"),
    "history": tr_later("History"),
    "ladder": tr_later("Ladder"),
}
_SCREENS = {  # imported and built on first use, so that Play starts at once
    "play": "slotlab.ui.play.screen:PlayScreen",
    "watch": "slotlab.ui.watch.screen:WatchScreen",
    "lab": "slotlab.ui.lab.screen:LabScreen",
    "class": "slotlab.ui.classroom.screen:ClassroomScreen",
    "history": "slotlab.ui.history.screen:HistoryScreen",
    "ladder": "slotlab.ui.ladder.screen:LadderScreen",
    "long-game": "slotlab.ui.long_game.screen:LongGameScreen",
    "lesson": "slotlab.ui.lesson.screen:LessonScreen",
    "hands": "slotlab.ui.lesson.screen:HandsScreen",
    "contest": "slotlab.ui.contest.screen:ContestScreen",
    "homework": "slotlab.ui.classroom.homework:HomeworkScreen",
    "booth": "slotlab.ui.booth.screen:BoothScreen",
    "desk": "slotlab.ui.booth.desk:DeskScreen",
}
_OPENS_AT_ONCE = 400_000  # pulls, of all players; a longer game is read in the background
_SMALLEST = QSize(960, 580)


class Window(QMainWindow):
    """The main window. It builds screens, moves between them, and is their Services."""

    def __init__(self, registry: Registry = BUILT_IN) -> None:
        super().__init__()
        self.registry = dict(registry)
        self.settings, self.library = Settings(self.registry), Library(registry=self.registry)
        self.setWindowTitle("slotlab")
        self.setWindowIcon(QIcon(str(ROOT / "images" / "icon.svg")))
        self.setMinimumSize(_SMALLEST.boundedTo(self.screen().availableSize()))
        if not self.restoreGeometry(self.settings.geometry):
            self.resize(self.screen().availableSize() * 0.85)
        self.screens: dict[type[Screen], Screen] = {}
        self._showing = ""  # the current screen's name
        self._quitting = False
        self._appearance = Appearance(self, self.settings)
        self._appearance.use_words()
        self._appearance.apply()

        self.notice = Notice(self)
        self.exporter = Exporter(self, self.settings, self.notice)
        self.commands = Commands(self, self)
        self.loader = Worker(self)
        self.loader.finished.connect(self._show_saved)
        self.loader.failed.connect(self.notice.post)
        self._stack = QStackedWidget()
        self._column = column(self._build_header(), (self._stack, 1), self.notice, gap=0)
        self.setCentralWidget(panel(self._column))

    @property
    def current(self) -> Screen:
        screen = self._stack.currentWidget()
        assert isinstance(screen, Screen)
        return screen

    def screen_named(self, name: str) -> Screen:
        kind: type[Screen] = resolve_name(_SCREENS[name])
        return self.screen_of(kind)

    def screen_of[AnyScreen: Screen](self, kind: type[AnyScreen]) -> AnyScreen:
        """The one screen of this class."""
        if (screen := self.screens.get(kind)) is None:
            screen = self.screens[kind] = kind(self)
            screen.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._stack.addWidget(screen)
        assert isinstance(screen, kind)
        return screen

    def begin(self, name: str, scenario: Scenario | None, open_book: bool = False) -> None:
        if scenario or open_book:
            self.start(name, scenario or self.settings.scenario, open_book)
        else:
            self.go_to(name)
        if name == "play" and not scenario:
            self._offer_to_continue()

    def begin_class(self, scenario: Scenario | None, public_url: str) -> None:
        from slotlab.ui.classroom.screen import ClassroomScreen

        self.screen_of(ClassroomScreen).use_public_url(public_url)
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
        if name in _TABS:
            self.tabs.select(name)
        else:
            self.tabs.select_none()
        self._showing = name
        self._stack.setCurrentWidget(screen)
        screen.enter()

    def go_back(self) -> None:
        """To the tab that was showing before a screen took the whole display."""
        self.go_to(self.tabs.current)

    def start(self, name: str, scenario: Scenario, open_book: bool = False) -> None:
        screen = self.screen_named(name)
        screen.start(scenario.check(limits.OF_SCREEN.get(name, limits.GAME)), open_book)
        self.go_to(name)

    def open_game(self, game_id: int) -> None:
        entry = self.library.entry(game_id)
        if entry.kind == CLASS:
            from slotlab.ui.classroom.screen import ClassroomScreen

            self.screen_of(ClassroomScreen).show_saved(game_id)
            self.go_to("class")
        elif entry.rounds * entry.seats <= _OPENS_AT_ONCE:
            self._show_saved((game_id, self.library.load(game_id)))
        else:
            self.notice.post(tr("Opening game {number}…", number=game_id), tr("Cancel"), self.loader.cancel)
            self.loader.start(lambda _: (game_id, load_alone(self.library, game_id)))

    def give_lesson(self, path: Path | None = None) -> None:
        from slotlab.ui.lesson.screen import LessonScreen

        self.screen_of(LessonScreen).open_file(path)
        self.go_to("lesson")

    def ask_for_game(self) -> None:
        from slotlab.ui.new_game.form import NewGameForm

        name = self._screen_for_scenarios()
        screen = self.screen_named(name)
        scenario = screen.scenario or self.settings.scenario
        form = NewGameForm(
            self, self.settings, self.registry, replace(scenario, seed=None), limits.OF_SCREEN[name], name == "play"
        )
        form.started.connect(self.start_chosen)
        form.open()

    def start_chosen(self, scenario: Scenario, open_book: bool = False) -> None:
        """On this screen, if it has a scenario of its own, and otherwise in Play, which remembers it."""
        self.start(name := self._screen_for_scenarios(), scenario, open_book)
        if name == "play":
            self.settings.scenario = scenario

    def toggle(self, setting: str) -> None:
        self.settings.switch(setting, not self.settings.is_on(setting))
        self._restyle()

    def use_skin(self, key: str) -> None:
        if key != theme.skin.key:
            self._reword(partial(self.settings.set, "skin", key))

    def use_language(self, code: str) -> None:
        """An empty code follows the system."""
        if code != self.settings.chosen_language:
            catalogue_of(code or self.settings.language)  # one that cannot be read must not become the setting
            self._reword(partial(self.settings.choose_language, code))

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
        app = QApplication.instance()
        forced = self._quitting or (isinstance(app, QApplication) and app.isSavingSession())
        if not forced and self.current.locked:
            event.ignore()
            return
        losses = [self.exporter.lost_by_quitting(), *(screen.lost_by_quitting() for screen in self.screens.values())]
        if not forced and any(losses):
            event.ignore()
            confirm(self, "\n\n".join([tr("Quit now?"), *filter(None, losses)]), tr("Quit"), self.quit)
            return
        for screen in self.screens.values():
            screen.shut()
        Worker.shut_down_all()
        speaker.close()
        self.settings.geometry = self._appearance.usual_geometry
        self.library.close()

    def _reword(self, choose: Callable[[], None]) -> None:
        """Widgets take their words when they are built, so the header and the screens are built again."""
        for screen in self.screens.values():
            screen.check_replaceable()
        choose()
        self._appearance.use_words()
        self.notice.hide()
        old_header, old_tab, old_screens = self.header, self.tabs.current, self.screens
        self._column.replaceWidget(old_header, self._build_header())
        self.tabs.select(old_tab)
        discard(old_header)
        self.screens = {}
        for kind, old in old_screens.items():
            old.shut()
            (new := self.screen_of(kind)).take_over(old)
            new.leave()
            for worker in old.findChildren(Worker):
                worker.cancel()
            discard(old)  # this takes it off the stack; after removeWidget, PySide would never free it
        QTimer.singleShot(0, gc.collect)  # the old screens hold their games in cycles, and full collections are rare
        self._restyle()
        self.go_to(self._showing)

    def _build_header(self) -> QWidget:
        self.tabs = ChoiceBar({name: tr(words) for name, words in _TABS.items()}, role="tab")
        self.tabs.chosen.connect(self.go_to)
        self.new_game, self._logo = button(tr("New game"), self.ask_for_game), label("slotlab", "logo")
        menus = self.commands.menu_bar(_TABS)
        parts = row(self._logo, self.tabs, None, menus, self.new_game, gap=1.2, margin=(1.4, 0.5))
        self.header = panel(parts, "header")
        return self.header

    def _show_saved(self, saved: tuple[int, HumanGame]) -> None:
        from slotlab.ui.play.screen import PlayScreen

        game_id, game = saved
        self.notice.withdraw_offer()
        self.screen_of(PlayScreen).show_game(game, Bookmark(game_id, game.rounds))
        self.go_to("play")

    def _screen_for_scenarios(self) -> str:
        return self.tabs.current if self.current.scenario and not self.current.is_a_detour else "play"

    def _offer_to_continue(self) -> None:
        try:
            latest = self.library.entries(limit=1, kinds=[GAME])
        except InputError:
            return  # the first save says what is wrong
        if latest and not (entry := latest[0]).finished:
            text = tr_n(
                "Your last game, {title}, has {count:,} pull left.",
                "Your last game, {title}, has {count:,} pulls left.",
                entry.pulls - entry.rounds,
                title=tr(entry.title)[:60],
            )
            if not entry.pulls:
                text = tr("Your last game, {title}, has not ended.", title=tr(entry.title)[:60])
            self.notice.post(text, tr("Continue"), partial(self.open_game, entry.id))

    def _fill_the_display(self, wanted: bool) -> None:
        if wanted != self._appearance.for_a_room:
            self.header.setVisible(not wanted)
            self._appearance.fill_the_display(wanted)
            self._restyle()

    def _restyle(self) -> None:
        if self._appearance.apply():
            for screen in self.screens.values():
                screen.restyle()
        ems = self.width() / theme.em
        self._logo.setVisible(ems > 67)
        self.new_game.setVisible(ems > 61)
