"""Which of this computer's addresses the phones should use."""

from PySide6.QtWidgets import QComboBox

from slotlab.classroom.server import network
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named


class NetworkPicker(QComboBox):
    """A list of this computer's addresses, read again when it opens."""

    def __init__(self) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        named(self, tr("Network"))

    @property
    def offline(self) -> bool:
        return bool(self.itemData(0) == network.LOOPBACK)

    def refresh(self, chosen: str = "") -> None:
        self.clear()
        for address in network.addresses():
            self.addItem(f"{address.ip}  ({address.label})", address.ip)
        self.setCurrentIndex(max(0, self.findData(chosen)))

    def showPopup(self) -> None:
        self.refresh(self.currentData())  # a hotspot may have come up since
        super().showPopup()
