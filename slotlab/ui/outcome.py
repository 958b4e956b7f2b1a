"""The outcome of a human's pull, for the ears."""

from PySide6.QtWidgets import QWidget

from slotlab.model.game import HumanGame
from slotlab.model.standings import latest_pull, places, verdict
from slotlab.ui.sound import speaker
from slotlab.ui.worded import announce


def celebrate_and_announce(screen: QWidget, game: HumanGame) -> None:
    announce(screen, f"{latest_pull(game)} {verdict(game)}" if game.finished else latest_pull(game))
    if game.finished and places(game, game.rounds)[0] == 1:
        speaker.celebrate()
