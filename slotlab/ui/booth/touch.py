"""Controls and layouts for a touch screen that may stand either way up."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from slotlab.text.messages import tr_n
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, sized

HOLD_SECONDS = 4
_ACROSS, _DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom


def touch_button(text: str, action: Callable[[], object] | None, role: str = "") -> QPushButton:
    widget = button(text, action, role)
    widget.setProperty("touch", True)
    widget.setAutoDefault(True)  # so that Enter presses it, as Space does
    return widget


def staff_button(action: Callable[[], object]) -> QPushButton:
    """It looks like a logo, and acts only when it is held."""
    name = tr_n(
        "Staff: hold for {count} second to leave the booth",
        "Staff: hold for {count} seconds to leave the booth",
        HOLD_SECONDS,
    )
    logo = named(touch_button("slotlab", None, "logo"), name)
    logo.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    logo.unsetCursor()
    hold = QTimer(logo, singleShot=True, interval=HOLD_SECONDS * 1000)
    hold.timeout.connect(action)
    logo.pressed.connect(hold.start)
    logo.released.connect(hold.stop)
    return logo


def centred(text: str, role: str, height: float) -> Caption:
    caption = sized(Caption(text, role), height=height)
    caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return caption


def untouchable[AnyWidget: QWidget](widget: AnyWidget) -> AnyWidget:
    """Touches go through it, to the page."""
    widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return widget


class TouchPage(QWidget):
    """A page of the booth. When the display stands upright, its `turning` layouts swap across for down."""

    def __init__(self) -> None:
        super().__init__()
        self.turning: list[QBoxLayout] = []
        self._upright = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._upright != (self.height() > self.width()):
            self._upright = not self._upright
            for box in self.turning:
                box.setDirection(_DOWN if box.direction() == _ACROSS else _ACROSS)
