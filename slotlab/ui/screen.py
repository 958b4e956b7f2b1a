"""What the window asks of every screen, and what it lends them."""

from typing import Protocol, Self

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from slotlab.model.players.algorithm import Algorithm
from slotlab.model.scenario import Scenario
from slotlab.reading.scenarios import reloaded
from slotlab.store.library import Library
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.exporter import Exporter
from slotlab.ui.kit.notice import Notice
from slotlab.ui.kit.settings import Settings

MARGIN = (1.4, 0.8)
_DIGITS = {key: position for position, key in enumerate("1234567890")}


class Services(Protocol):
    """What a screen may use of the window."""

    registry: dict[str, Algorithm]
    library: Library
    settings: Settings
    notice: Notice
    exporter: Exporter

    def go_to(self, name: str) -> None: ...
    def go_back(self) -> None: ...
    def start(self, name: str, scenario: Scenario, open_book: bool = False) -> None: ...
    def screen_of[AnyScreen: Screen](self, kind: type[AnyScreen]) -> AnyScreen: ...
    def open_game(self, game_id: int) -> None: ...
    def ask_for_game(self) -> None: ...


def position_of(event: QKeyEvent) -> int | None:
    """The machine that a key stands for."""
    return _DIGITS.get(event.text())


class Screen(QWidget):
    """One page of the window. The window calls these methods, and a screen overrides those it needs."""

    for_a_room = False  # it takes the whole display, with no header and with large text
    locked = False  # it cannot be left by the menus' keys or by closing the window, and shows no notices
    is_a_detour = False  # it shows a game that another screen sent it, so a new game belongs in Play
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

    def check_replaceable(self) -> None:
        """Raises an InputError if a new screen could not take over from it now."""

    def take_over(self, old: Self) -> None:
        """Carries on from the screen that it replaces when the skin changes. That one has been shut."""

    def recover(self, error: BaseException) -> None:
        """From whatever a click or a key raised. An InputError is a message for the user; the rest are our bugs."""
        ours = not isinstance(error, InputError)
        self.services.notice.post(
            tr("Something went wrong in slotlab: {error}", error=repr(error)) if ours else str(error)
        )

    def add_player(self, name: str) -> None:
        """Lets an algorithm of the registry join its scenario."""
        raise NotImplementedError

    def use_reloaded_players(self) -> None:
        if self.scenario and any(player.algorithm.source for player in self.scenario.players):
            self.start(reloaded(self.scenario, self.services.registry))

    def restyle(self) -> None:
        """The theme or the size of an em has changed."""

    def export(self) -> None:
        raise InputError(tr("There is nothing to export on this screen."))
