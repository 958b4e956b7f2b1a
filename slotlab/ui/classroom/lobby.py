"""The way in, and who has come."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from slotlab.classroom.projector.report import ClassReport
from slotlab.classroom.server.options import Opened
from slotlab.text.messages import tr, tr_later
from slotlab.ui.classroom.network_picker import NetworkPicker
from slotlab.ui.classroom.qr_code import QrCode
from slotlab.ui.classroom.roster import student_label
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import column, label, panel, row, sized
from slotlab.ui.kit.painting import CENTRE, Canvas, draw_text, fill, text_width
from slotlab.ui.kit.theme import theme

_PATIENCE_MS = 30_000
_ADVICE = tr_later("""No phone has arrived yet. Try one, and if it cannot connect:
• Allow slotlab (or Python) through this computer's firewall.
• Check that the phones are on the network named below.
• Campus Wi-Fi often isolates its clients. Use a hotspot instead.""")


class Arrivals(Canvas):
    """The newest names, as many as fit."""

    def __init__(self) -> None:
        super().__init__(tr("Newest students"))
        self._names: Sequence[tuple[str, bool]] = ()

    def show_names(self, names: Sequence[tuple[str, bool]]) -> None:
        self._names = names
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        chip, gap = QRectF(0, 0, 0, theme.px(1.9)), theme.px(0.4)
        for alias, simulated in self._names:
            name = student_label(alias, simulated)
            chip.setWidth(text_width(name, theme.em) + theme.px(1.4))
            if chip.right() > area.right():
                chip.moveTo(0, chip.bottom() + gap)
            if chip.bottom() > area.bottom():
                return
            fill(painter, chip, theme.colour("raised"), chip.height() / 2)
            draw_text(painter, chip, name, theme.em, theme.colour("muted" if simulated else "text"), CENTRE)
            chip.moveLeft(chip.right() + gap)


class Lobby(QWidget):
    """The projector before a round: the QR code, the address and the arrivals."""

    def __init__(self) -> None:
        super().__init__()
        self.qr_code, self.network, self._arrivals = QrCode(), NetworkPicker(), Arrivals()
        self.address, self.code = sized(Caption(role="poster"), height=3.8), sized(Caption(role="poster"), height=3.8)
        self.advice = panel(column(Caption(tr(_ADVICE)), margin=(1, 0.6)), "banner")
        self.advice.hide()
        self.patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self.patience.timeout.connect(self.advice.show)
        words = column(
            label(tr("Scan the code, or go to"), "headline"),
            self.address,
            label(tr("and type"), "headline"),
            self.code,
            (self._arrivals, 1),
            (self.advice, 2),
            row(label(tr("Network"), "muted"), self.network, None),
            gap=0.4,
            margin=(1.6, 1.2),
        )
        self.setLayout(row((self.qr_code, 5), (panel(words, "card"), 6), gap=1))

    def show_address(self, opened: Opened) -> None:
        self.qr_code.show_link(opened.join_url)
        self.address.setText(opened.short_address)
        self.code.setText(opened.code)
        self.advice.hide()
        self.patience.start()

    def show_report(self, report: ClassReport) -> None:
        self._arrivals.show_names(report["arrivals"])
        if report["students"] > report["simulated"]:
            self.patience.stop()
            self.advice.hide()
