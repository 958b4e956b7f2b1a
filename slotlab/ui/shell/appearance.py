"""How the window looks: its words, its theme, the size of its text, and whether it fills the display."""

from PySide6.QtCore import QByteArray, QLibraryInfo, Qt, QTranslator
from PySide6.QtWidgets import QApplication, QWidget

from slotlab.text.languages import catalogue_of
from slotlab.text.messages import use_catalogue
from slotlab.text.notation import ENGLISH
from slotlab.ui.kit.layout import rescale
from slotlab.ui.kit.settings import Settings
from slotlab.ui.kit.sound import speaker
from slotlab.ui.kit.theme import em_for, em_for_a_room, theme

_LARGER_TEXT = 1.2


class Appearance:
    """Keeps the theme in step with a window's size and the View settings."""

    def __init__(self, window: QWidget, settings: Settings) -> None:
        self._window, self._settings = window, settings
        self.for_a_room = False
        self._usual_geometry = window.saveGeometry()
        self._look: object = None
        self._qt_words = QTranslator(window)  # for Qt's own dialogs, and the names of keys

    @property
    def usual_geometry(self) -> QByteArray:
        """The window's, when no screen has taken the whole display."""
        return self._usual_geometry if self.for_a_room else self._window.saveGeometry()

    def fill_the_display(self, wanted: bool) -> None:
        window, self.for_a_room = self._window, wanted
        if wanted:
            self._usual_geometry = window.saveGeometry()
            window.setGeometry(window.screen().geometry())  # enough where there is no window manager to ask
            window.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.restoreGeometry(self._usual_geometry)

    def use_words(self) -> None:
        """Those of the chosen language and skin, for every widget that is built from now on."""
        code, folder = self._settings.language, QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        use_catalogue(catalogue_of(code, self._settings.skin.key))
        QApplication.removeTranslator(self._qt_words)
        if code != ENGLISH and self._qt_words.load(f"qtbase_{code}", folder):
            QApplication.installTranslator(self._qt_words)

    def apply(self) -> bool:
        """Says whether anything visible changed."""
        window, is_on, room = self._window, self._settings.is_on, self.for_a_room
        theme.still, speaker.muted = is_on("still"), is_on("mute")
        if room:
            em = em_for_a_room(window.width(), window.height())
        else:
            em = round(em_for(window.width(), window.height()) * (_LARGER_TEXT if is_on("large") else 1))
        look = ("light" if is_on("light") else "dark", em, round(em * 0.8) if room else 0, self._settings.skin)
        if look == self._look:
            return False
        theme.name, theme.em, theme.smallest_text, theme.skin = self._look = look
        QApplication.setPalette(theme.palette())
        window.setStyleSheet(theme.style_sheet())
        rescale(window)
        return True
