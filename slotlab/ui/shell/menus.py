"""Builds a menu bar from a table, and fills the menus that need nothing of the window."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QWidget

from slotlab.text.languages import languages
from slotlab.text.messages import tr, tr_later
from slotlab.text.skins import skin_keys, skin_named
from slotlab.ui.kit.dialogs import inform
from slotlab.ui.kit.keys import keys_for
from slotlab.ui.kit.theme import theme

_HOW_TO_PLAY = {
    tr_later("The game"): tr_later(
        "Each machine pays by its own hidden odds. Trying a machine costs you pulls, "
        "and so does never finding the best one."
    ),
    tr_later("Your opponents"): tr_later(
        "Each pulls once whenever you do, with the same luck: the fifth pull of a machine pays the "
        "same whoever makes it. They do not know the odds either."
    ),
    tr_later("Regret"): tr_later(
        "How far a player is behind someone who knew the best machine all along. Lower is better. "
        "At the end you can see it with the luck removed."
    ),
    tr_later("Keys"): tr_later(
        "1 to 9, and 0, pull the first ten machines. The arrow keys choose any machine, and Space pulls it."
    ),
}


class Item(NamedTuple):
    """A line of a menu."""

    text: str
    action: Callable[[], object]
    keys: str = ""
    checked: bool | None = None  # None has no tick box


class LiveMenu(NamedTuple):
    """A menu that is listed afresh each time it opens."""

    text: str
    items: Callable[[], Sequence[Item]]


Line = Item | LiveMenu | None  # None is a separator


def menu_bar(window: QWidget, menus: Mapping[str, Sequence[Line]]) -> QMenuBar:
    """Its fixed items become the window's only actions, so that their keys work while the bar is hidden."""
    for action in window.actions():
        window.removeAction(action)
    bar = QMenuBar()
    bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    for title, lines in menus.items():
        window.addActions(_fill(bar.addMenu(title), lines))
    return bar


def skin_items(use: Callable[[str], object]) -> list[Item]:
    return [Item(tr(skin_named(key).name), partial(use, key), checked=key == theme.skin.key) for key in skin_keys()]


def language_items(use: Callable[[str], object], chosen: str) -> list[Item]:
    names = {"": tr("Follow the system")} | {
        code: tr("{language} (model-translated)", language=name) if by_a_model else name
        for code, (name, by_a_model) in languages().items()
    }
    return [Item(name, partial(use, code), checked=code == chosen) for code, name in names.items()]


def explain_the_game(window: QWidget) -> None:
    inform(window, tr("How to play"), {tr(heading): tr(text) for heading, text in _HOW_TO_PLAY.items()})


def _fill(menu: QMenu, lines: Sequence[Line]) -> list[QAction]:
    menu.clear()
    actions = []
    for line in lines:
        if line is None:
            menu.addSeparator()
        elif isinstance(line, LiveMenu):
            _fill_on_opening(menu.addMenu(line.text), line.items)
        else:
            actions.append(action := menu.addAction(line.text))
            action.setShortcut(keys_for(line.keys))
            action.setCheckable(line.checked is not None)
            action.setChecked(bool(line.checked))
            action.triggered.connect(lambda _=False, act=line.action: act())
    return actions


def _fill_on_opening(menu: QMenu, items: Callable[[], Sequence[Item]]) -> None:
    _fill(menu, items())  # a Mac hides an empty menu
    menu.aboutToShow.connect(lambda: _fill(menu, items()))
