"""The part of the New Game form that sets the machines, as rows or as text."""

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedLayout, QWidget

from slotlab.model.kinds import BERNOULLI, KINDS
from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import button, column, discard, label, panel, row, scrolling, sized
from slotlab.ui.kit.theme import theme
from slotlab.ui.new_game.drafts import MOST_ROWS, rows_of, usual_draft
from slotlab.ui.new_game.machine_line import COUNT_EMS, GAP_EMS, KIND_EMS, PICTURE_EMS, REMOVE_EMS, MachineLine
from slotlab.ui.new_game.payout_picture import reach

_ROOMY_EMS = 40  # any narrower, and the boxes need the pictures' room
_ROWS_HINT = tr_later("Fill in “to” for a secret value in that range, drawn afresh for each game.")
_TEXT_HINT = tr_later("One a line: a chance such as 0.3, a range such as 0.5..0.7, or\n{examples}")
_EXAMPLES = "    ".join(kind.example for kind in KINDS.values() if kind is not BERNOULLI)


class MachineEditor(QWidget):
    """The text is always current. The rows write to it, and are rebuilt only if it was changed some other way."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[MachineLine] = []
        self._rows_say: str | None = None  # the text that the rows stand for
        self.text = named(QPlainTextEdit(tabChangesFocus=True), tr("Machines"))
        self.text.textChanged.connect(self.edited)
        self.count = label(role="muted")
        self.views = ChoiceBar({"rows": tr("Rows"), "text": tr("Text")})
        self.views.chosen.connect(self._show_view)
        self.add_button = named(button(tr("Add"), self._add_another), tr("Add a machine"))
        self._list = column(gap=0.25)
        self._scroll = scrolling(panel(self._list))
        self._over_pictures = sized(label(tr("What it pays"), "muted"), PICTURE_EMS + REMOVE_EMS)
        headings = row(
            sized(label(tr("Count"), "muted"), COUNT_EMS),
            sized(label(tr("Kind"), "muted"), KIND_EMS),
            None,
            self._over_pictures,
            gap=GAP_EMS,
        )
        self._pages = QStackedLayout()
        top = row(label(tr("Machines"), "title"), self.count, None, self.views, self.add_button)
        self.setLayout(column(top, (self._pages, 1), gap=0.3))
        for parts, hint in (
            ((headings, (self._scroll, 1)), tr(_ROWS_HINT)),
            (((self.text, 1),), tr(_TEXT_HINT, examples=_EXAMPLES)),
        ):
            self._pages.addWidget(panel(column(*parts, label(hint, "muted", wrap=True), gap=0.3)))

    def show_text(self, text: str) -> None:
        self._rows_say = None
        with QSignalBlocker(self.text):
            self.text.setPlainText(text)
        self._show_view(self.views.current)

    def fault(self) -> tuple[QWidget, str] | None:
        """The first wrong box that is on show, and what is wrong with it."""
        for number, line in enumerate(self.lines if self.views.current == "rows" else (), start=1):
            if line.fault:
                return line.fault[0], tr("Row {number}: {text}", number=number, text=line.fault[1])
        return None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pictures()

    def _fit_pictures(self) -> None:
        for part in (self._over_pictures, *(line.picture for line in self.lines)):
            part.setVisible(self.width() >= theme.px(_ROOMY_EMS))

    def _show_view(self, view: str) -> None:
        if view == "rows" and self._rows_say != (text := self.text.toPlainText()):
            for line in self.lines:
                discard(line)
            self.lines, self._rows_say = [], text
            for count, spelling in rows_of(text):
                self._append(count, spelling)
        self._pages.setCurrentIndex(view == "text")
        self._refresh()

    def _append(self, count: int, spelling: str) -> MachineLine:
        line = MachineLine(count, spelling)
        line.edited.connect(self._write)
        line.remove.clicked.connect(lambda: self._remove(line))
        self._list.addWidget(line)
        self.lines.append(line)
        line.set_number(len(self.lines))
        return line

    def _add_another(self) -> None:
        line = self._append(1, self.lines[-1].spelling if self.lines else usual_draft(BERNOULLI.name).spelling)
        line.show()
        line.boxes[0].setFocus()
        line.boxes[0].selectAll()
        self._write()
        QTimer.singleShot(50, line, lambda: self._scroll.ensureWidgetVisible(line))  # once it has been laid out

    def _remove(self, line: MachineLine) -> None:
        self.lines.remove(line)
        discard(line)
        for number, each in enumerate(self.lines, start=1):
            each.set_number(number)
        self._write()

    def _write(self) -> None:
        with QSignalBlocker(self.text):
            self.text.setPlainText("\n".join(line.spelling for line in self.lines for _ in range(line.copies)))
        self._rows_say = self.text.toPlainText()
        self._refresh()

    def _refresh(self) -> None:
        axis = reach(line.machine for line in self.lines if line.machine)
        for line in self.lines:
            line.picture.show_machine(line.machine, axis)
        self._fit_pictures()
        self.add_button.setEnabled(self.views.current == "rows" and len(self.lines) < MOST_ROWS)
        self.edited.emit()
