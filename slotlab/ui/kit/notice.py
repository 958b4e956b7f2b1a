"""A message along the foot of the window, which covers nothing and never stops the game."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget

from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import announce
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, row, sized


class Notice(QFrame):
    """The window's one banner: a message, and at most one offer."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("banner")
        self.message = sized(Caption(), height=2.6)
        self.offer = button("", self._accept, "primary")
        self._action: Callable[[], object] | None = None
        self._silenced = False
        self._dismiss = button("", self.hide)
        self.setLayout(row((self.message, 1), self.offer, self._dismiss, margin=(1.4, 0.1)))
        self._timer = QTimer(self, singleShot=True, interval=5000)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def post(self, text: str, offer: str = "", action: Callable[[], object] | None = None, brief: bool = False) -> None:
        """A `brief` message goes away by itself."""
        if self._silenced:
            return
        self._timer.stop()
        if brief:
            self._timer.start()
        self.message.setText(text)
        self._dismiss.setText(tr("Dismiss"))  # a notice outlives a change of skin
        self.offer.setText(offer)
        self.offer.setVisible(bool(offer))
        self._action = action
        self.show()
        announce(self, text)

    def silence(self, silenced: bool) -> None:
        self._silenced = silenced
        if silenced:
            self.hide()

    def withdraw_if_brief(self) -> None:
        if self._timer.isActive():
            self.hide()

    def withdraw_offer(self) -> None:
        if self._action:
            self.hide()

    def _accept(self) -> None:
        self.hide()
        if self._action:
            self._action()
