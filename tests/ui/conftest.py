import threading
from gettext import NullTranslations

import pytest
from PySide6.QtCore import QTimer

from slotlab.text.messages import use_catalogue
from slotlab.ui.kit.application import application
from slotlab.ui.kit.settings import Settings
from slotlab.ui.shell.window import Window


@pytest.fixture
def open_window(qapp, qtbot):
    """Opens the window as the command line would. Closing it must leave no thread or timer running."""
    windows, threads = [], set(threading.enumerate())

    def opened(scenario=None, screen="play", open_book=False, size=(1280, 720)):
        application()
        Settings().switch("mute", True)
        windows.append(window := Window())
        window.resize(*size)
        window.begin(screen, scenario, open_book)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield opened
    for window in windows:
        window.quit()
        assert not [timer for timer in window.findChildren(QTimer) if timer.isActive() and not timer.isSingleShot()]
        window.deleteLater()
    use_catalogue(NullTranslations())
    # A plug-in goes on compiling for the next window, on a daemon that cannot hold up an exit.
    assert {thread for thread in threading.enumerate() if "plug-in compiler" not in thread.name} <= threads
