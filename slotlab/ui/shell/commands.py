"""The menus, and the commands in them that open files."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtWidgets import QMenuBar, QWidget

from slotlab.model.scenario import Scenario
from slotlab.plugins.loading import load_plugin
from slotlab.reading.lesson_file import LESSONS
from slotlab.reading.scenario_file import read_scenario
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import listed
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.dialogs import SCENARIO_FILES, choose_file
from slotlab.ui.screen import Screen, Services
from slotlab.ui.shell.menus import Item, Line, LiveMenu, explain_the_game, language_items, menu_bar, skin_items


class Shell(Services, Protocol):
    """What the commands use of the window, beyond what any screen may."""

    tabs: ChoiceBar
    screens: dict[type[Screen], Screen]

    @property
    def current(self) -> Screen: ...
    def screen_named(self, name: str) -> Screen: ...
    def start_chosen(self, scenario: Scenario) -> None: ...
    def give_lesson(self, path: Path | None = None) -> None: ...
    def toggle(self, setting: str) -> None: ...
    def toggle_full_screen(self) -> None: ...
    def use_skin(self, key: str) -> None: ...
    def use_language(self, code: str) -> None: ...


class Commands:
    """Builds the window's menu bar, and carries out its lines."""

    def __init__(self, window: QWidget, shell: Shell) -> None:
        self._window, self._shell, self._settings = window, shell, shell.settings

    def menu_bar(self, tabs: Mapping[str, str]) -> QMenuBar:
        helping = [Item(tr("&How to play"), partial(explain_the_game, self._window), "F1")]
        menus = {
            tr("&File"): self._file_menu(),
            tr("&Present"): self._present_menu(),
            tr("&View"): self._view_menu(tabs),
            tr("&Help"): helping,
        }
        return menu_bar(self._window, menus)

    def ask_for_scenario(self) -> None:
        def opened(path: Path) -> None:
            self._shell.start_chosen(read_scenario(path, self._shell.registry))

        choose_file(self._window, self._settings, tr("Open a scenario"), SCENARIO_FILES, opened)

    def ask_for_lesson(self) -> None:
        kinds = {tr_later("Lesson"): "toml"}
        choose_file(self._window, self._settings, tr("Open a lesson"), kinds, self._shell.give_lesson)

    def ask_for_plugin(self) -> None:
        choose_file(self._window, self._settings, tr("Load an algorithm"), {tr_later("Python"): "py"}, self.add_plugin)

    def ask_for_homework(self) -> None:
        from slotlab.ui.classroom.homework import HomeworkScreen

        self._shell.screen_of(HomeworkScreen).ask_for_folder()

    def hand_in(self) -> None:
        """The games of the scenario that is in Play."""
        from slotlab.ui.play.hand_in import ask_to_hand_in

        ask_to_hand_in(self._window, self._shell, self._shell.screen_named("play").scenario)

    def add_plugin(self, path: Path) -> None:
        """It joins the players in Watch and in the Lab. A game in Play is left to finish."""
        shell = self._shell
        name, shown = load_plugin(path, shell.registry).name, "lab" if shell.tabs.current == "lab" else "watch"
        for where in ("lab", "watch"):
            try:
                shell.screen_named(where).add_player(name)
            except InputError:
                if where == shown:  # otherwise it need not suit that screen's machines
                    raise
        shell.go_to(shown)

    def reload_plugins(self) -> None:
        shell = self._shell
        paths = [algorithm.source for algorithm in shell.registry.values() if algorithm.source]
        if not paths:
            raise InputError(tr("No algorithm of your own is loaded. Load one from the File menu."))
        names = [tr(load_plugin(path, shell.registry).label) for path in paths]
        shell.notice.post(tr("Reloaded {algorithms}.", algorithms=listed(names)), brief=True)
        for screen in shell.screens.values():
            screen.use_reloaded_players()
        shell.current.enter()

    def _file_menu(self) -> Sequence[Line]:
        return [
            Item(tr("&New game…"), self._shell.ask_for_game, "Ctrl+N"),
            Item(tr("&Open a scenario…"), self.ask_for_scenario, "Ctrl+O"),
            Item(tr("&Export…"), lambda: self._shell.current.export(), "Ctrl+E"),
            None,
            Item(tr("&Hand in…"), self.hand_in),
            Item(tr("Open home&work…"), self.ask_for_homework),
            None,
            Item(tr("&Load an algorithm…"), self.ask_for_plugin, "Ctrl+L"),
            Item(tr("&Reload algorithms"), self.reload_plugins, "F5"),
            None,
            Item(tr("&Quit"), self._window.close, "Ctrl+Q"),
        ]

    def _present_menu(self) -> Sequence[Line]:
        shell = self._shell

        def lessons() -> list[Item]:
            return [Item(tr(title), partial(shell.give_lesson, Path(name))) for name, title in LESSONS.items()]

        return [
            Item(tr("Give the &lesson"), shell.give_lesson, "Ctrl+Shift+L"),
            LiveMenu(tr("&Choose a lesson"), lessons),
            Item(tr("&Open a lesson…"), self.ask_for_lesson),
            None,
            Item(tr("Hold a con&test"), partial(shell.go_to, "contest")),
            None,
            Item(tr("Open the &booth"), partial(shell.go_to, "booth")),
            Item(tr("The booth's &desk"), partial(shell.go_to, "desk")),
        ]

    def _view_menu(self, tabs: Mapping[str, str]) -> Sequence[Line]:
        shell = self._shell

        def switch(text: str, setting: str, keys: str = "") -> Item:
            return Item(text, partial(shell.toggle, setting), keys, self._settings.is_on(setting))

        return [
            *(Item(tr(tabs[name]), partial(shell.go_to, name), f"Ctrl+{n}") for n, name in enumerate(tabs, start=1)),
            None,
            switch(tr("Light &theme"), "light", "Ctrl+T"),
            switch(tr("Lar&ger text"), "large", "Ctrl+Shift+T"),
            switch(tr("&Reduced motion"), "still"),
            switch(tr("&Mute"), "mute", "Ctrl+M"),
            LiveMenu(tr("&Skin"), partial(skin_items, shell.use_skin)),
            LiveMenu(tr("L&anguage"), lambda: language_items(shell.use_language, self._settings.chosen_language)),
            Item(tr("&Full screen"), shell.toggle_full_screen, "F11"),
        ]
