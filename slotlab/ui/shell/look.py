"""Applies the View settings, and the window's size, to everything in the window."""

from PySide6.QtWidgets import QApplication, QWidget

from slotlab.ui.kit.accessible import reword
from slotlab.ui.kit.layout import rescale
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.sound import speaker
from slotlab.ui.kit.theme import em_for, em_for_a_room, theme

_LARGER = 1.2


class Look:
    def __init__(self, window: QWidget, settings: Settings) -> None:
        self._window, self._settings = window, settings
        self._applied: object = None

    def apply(self, for_a_room: bool) -> bool:
        """Says whether anything visible changed."""
        window, is_on = self._window, self._settings.is_on
        theme.still, speaker.muted = is_on("still"), is_on("mute")
        if for_a_room:
            em = em_for_a_room(window.width(), window.height())
        else:
            em = round(em_for(window.width(), window.height()) * (_LARGER if is_on("large") else 1))
        look = ("light" if is_on("light") else "dark", em, round(em * 0.8) if for_a_room else 0, self._settings.skin)
        if look == self._applied:
            return False
        theme.name, theme.em, theme.smallest_text, theme.skin = self._applied = look
        QApplication.setPalette(theme.palette())
        window.setStyleSheet(theme.style_sheet())
        rescale(window)
        reword(window)
        return True
