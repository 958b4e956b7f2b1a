"""What the window asks of every screen, and what it lends them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from slotlab.lab.figures.figure import Figure
from slotlab.model.game import Game
from slotlab.model.players.catalog import Registry
from slotlab.model.scenario import Scenario
from slotlab.reading.scenarios import reloaded
from slotlab.store.library import Library
from slotlab.store.tables import Table
from slotlab.text.errors import InputError
from slotlab.ui.kit.notice import Notice
from slotlab.ui.kit.settings import Settings

if TYPE_CHECKING:
    from slotlab.reading.lesson_file import Page

MARGIN = (1.4, 0.8)
_DIGITS = {key: position for position, key in enumerate("1234567890")}


class Services(NamedTuple):
    registry: Registry
    library: Library
    settings: Settings
    notice: Notice
    start: Callable[[str, Scenario], object]  # a scenario on another screen
    open_game: Callable[[int], object]
    watch: Callable[[Game, str], object]  # an algorithm playing the same game
    export: Callable[[Table, str, Figure | None], object]  # with a name to suggest
    present: Callable[[Sequence["Page"]], object]
    go_back: Callable[[], object]  # to the tab that was showing before the whole display was taken
    go_to: Callable[[str], object]
    screen_named: Callable[[str], "Screen"]
    ask_for_game: Callable[[], object]


def position_of(event: QKeyEvent) -> int | None:
    """The machine that a key stands for."""
    return _DIGITS.get(event.text())


class Screen(QWidget):
    for_a_room = False  # it takes the whole display, with no header and with large text
    locked = False  # it cannot be left by the menus' keys or by closing the window, and shows no notices
    scenario: Scenario | None = None  # None where the screen has none of its own

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.services = services

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        raise NotImplementedError

    def enter(self) -> None:
        """It has come to the front."""
        self.setFocus()

    def leave(self) -> None:
        """It is going behind another screen."""

    def lost_by_quitting(self) -> str:
        """A warning of what closing the window would cut short, if anything."""
        return ""

    def shut(self) -> None:
        """The window is closing."""
        self.leave()

    def recover(self, error: BaseException) -> None:
        """From whatever a click or a key raised. An InputError is a message for the user; the rest are our bugs."""
        ours = not isinstance(error, InputError)
        self.services.notice.post(f"Something went wrong in slotlab: {error!r}" if ours else str(error))

    def holds_open(self, entry_id: int) -> bool:
        """Whether this entry of the library is in use, and so cannot be deleted."""
        return False

    def add_player(self, name: str) -> None:
        """Lets an algorithm of the registry join its scenario."""
        raise NotImplementedError

    def use_reloaded_players(self) -> None:
        if self.scenario and any(player.algorithm.source for player in self.scenario.players):
            self.start(reloaded(self.scenario, self.services.registry))

    def restyle(self) -> None:
        """The theme or the size of an em has changed."""

    def export(self) -> None:
        raise InputError("There is nothing to export on this screen.")
