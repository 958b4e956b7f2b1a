"""The outcome of a human's pull, for the ears."""

from PySide6.QtWidgets import QWidget

from slotlab.display.standings import latest_pull, places, verdict
from slotlab.model.game import HumanGame
from slotlab.ui.kit.accessible import announce
from slotlab.ui.kit.sound import speaker


def celebrate_and_announce(screen: QWidget, game: HumanGame) -> None:
    announce(screen, f"{latest_pull(game)} {verdict(game)}" if game.finished else latest_pull(game))
    if game.finished and places(game, game.rounds)[0] == 1:
        speaker.celebrate()
