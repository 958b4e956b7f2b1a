"""The menus and their shortcuts."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar

from slotlab.teaching.ladder import RUNGS, rung_scenario
from slotlab.text.skins import skin_keys, skin_named
from slotlab.ui.kit.dialogs import inform

if TYPE_CHECKING:
    from slotlab.ui.shell.window import Window

_HOW_TO_PLAY = {
    "The game": "Each machine pays by its own hidden odds. Trying a machine costs you pulls, "
    "and so does never finding the best one.",
    "Your opponents": "Each pulls once whenever you do, with the same luck: the fifth pull of a machine pays the "
    "same whoever makes it. They do not know the odds either.",
    "Regret": "How far a player is behind someone who knew the best machine all along. Lower is better. "
    "At the end you can see it with the luck removed.",
    "Keys": "1 to 9, and 0, pull the first ten machines. The arrow keys choose any machine, and Space pulls it.",
}


def build_menus(window: "Window") -> QMenuBar:
    bar = QMenuBar()

    def add(menu: QMenu, text: str, keys: str, action: Callable[[], object]) -> QAction:
        item = menu.addAction(text)
        item.setShortcut(QKeySequence(keys))
        item.triggered.connect(lambda: action())
        window.addAction(item)  # so that the shortcut works while the bar is hidden
        return item

    def add_switch(menu: QMenu, text: str, keys: str, setting: str) -> None:
        item = add(menu, text, keys, partial(window.toggle, setting))
        item.setCheckable(True)
        item.setChecked(window.settings.is_on(setting))

    file = bar.addMenu("&File")
    add(file, "&New game…", "Ctrl+N", window.ask_for_game)
    add(file, "&Open a scenario…", "Ctrl+O", window.ask_for_scenario)
    add(file, "&Export…", "Ctrl+E", lambda: window.current.export())
    file.addSeparator()
    add(file, "&Load an algorithm…", "Ctrl+L", window.ask_for_plugin)
    add(file, "&Reload algorithms", "F5", window.reload_plugins)
    file.addSeparator()
    add(file, "&Quit", "Ctrl+Q", window.close)

    ladder = bar.addMenu("&Ladder")
    ladder.aboutToShow.connect(partial(_list_rungs, window, ladder))

    present = bar.addMenu("&Present")
    add(present, "Give the &lesson", "Ctrl+Shift+L", window.give_lesson)
    add(present, "&Open a lesson…", "", window.ask_for_lesson)
    present.addSeparator()
    add(present, "Open the &booth", "", partial(window.go_to, "booth"))
    add(present, "The booth's &desk", "", partial(window.go_to, "desk"))

    view = bar.addMenu("&View")
    for number, name in enumerate(window.tabs.buttons, start=1):
        add(view, name.capitalize(), f"Ctrl+{number}", partial(window.go_to, name))
    view.addSeparator()
    add_switch(view, "Light &theme", "Ctrl+T", "light")
    add_switch(view, "Lar&ger text", "Ctrl+Shift+T", "large")
    add_switch(view, "&Reduced motion", "", "still")
    add_switch(view, "&Mute", "Ctrl+M", "mute")
    skins, one_of = view.addMenu("&Skin"), QActionGroup(view)
    for key in skin_keys():
        item = one_of.addAction(add(skins, skin_named(key).name, "", partial(window.use_skin, key)))
        item.setCheckable(True)
        item.setChecked(key == window.settings.skin.key)
    add(view, "&Full screen", "F11", window.toggle_full_screen)

    help_menu = bar.addMenu("&Help")
    add(help_menu, "&How to play", "F1", partial(inform, window, "How to play", _HOW_TO_PLAY))
    return bar


def _list_rungs(window: "Window", menu: QMenu) -> None:
    menu.clear()
    for rung, name in enumerate(RUNGS):
        scenario = rung_scenario(rung)
        beaten = "\t✓ beaten" if window.settings.is_on(f"beaten/{name}") else ""
        menu.addAction(
            f"&{rung + 1}  Beat {scenario.players[0].label}{beaten}", partial(window.start, "play", scenario)
        )
