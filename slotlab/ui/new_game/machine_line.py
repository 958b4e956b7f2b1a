"""One row of the New Game form: some machines that are alike."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from slotlab.model import limits
from slotlab.model.machines import Machine
from slotlab.reading.spelling import whole_number
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.layout import button, label, offer, row, sized
from slotlab.ui.new_game.drafts import SHAPES, TEXT, BoxError, Draft, draft_of, usual_draft
from slotlab.ui.new_game.payout_picture import PayoutPicture

COUNT_EMS, KIND_EMS, PICTURE_EMS, REMOVE_EMS, GAP_EMS = 3, 8.8, 6.5, 1.9, 0.35


class _KindBox(QComboBox):
    """Leaves the wheel to the list, so that scrolling changes no machine."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class MachineLine(QWidget):
    """How many, a kind, its values and a picture."""

    edited = Signal()

    def __init__(self, count: int, spelling: str) -> None:
        super().__init__()
        self.machine: Machine | None = None  # None while something is wrong
        self.copies = count
        self.fault: tuple[QLineEdit, str] | None = None
        self._draft = draft_of(spelling)
        self._as_given = {self._draft: spelling}
        self._left: dict[str, Draft] = {}  # by kind, so that a look at another kind loses nothing
        self._number = 0
        self.count = sized(QLineEdit(str(count)), COUNT_EMS)
        self.kind = sized(_KindBox(), KIND_EMS)
        self.kind.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        offer(self.kind, {key: tr(shape.label) for key, shape in SHAPES.items()})
        self.kind.setCurrentIndex(self.kind.findData(self._draft.kind))
        most = max(len(shape.boxes) for shape in SHAPES.values())
        self.boxes = [QLineEdit(maxLength=limits.FILE_BYTES) for _ in range(most)]
        for box in self.boxes:
            box.setMinimumWidth(1)  # they share what room there is
        self._labels = [label(role="muted") for _ in self.boxes]
        self.picture = sized(PayoutPicture(), PICTURE_EMS, 2.5)
        self.remove = sized(button("×", role="chip", tip=tr("Remove")), REMOVE_EMS)
        values = [part for words, box in zip(self._labels, self.boxes, strict=True) for part in (words, (box, 1))]
        self.setLayout(row(self.count, self.kind, *values, self.picture, self.remove, gap=GAP_EMS))
        self._show(self._draft)
        self.kind.currentIndexChanged.connect(self._change_kind)
        for field in (self.count, *self.boxes):
            field.textChanged.connect(self._read)

    @property
    def spelling(self) -> str:
        return self._as_given.get(self._draft, self._draft.spelling)

    def set_number(self, number: int) -> None:
        """Its place in the list, by which a screen reader names its controls."""
        self._number = number
        parts: dict[QWidget, str] = {self.count: tr("How many"), self.kind: tr("Kind"), self.remove: tr("Remove")}
        parts |= {box: words.text() for box, words in zip(self.boxes, self._labels, strict=True)}
        for widget, name in parts.items():
            named(widget, tr("Row {number}: {text}", number=number, text=name))

    def _change_kind(self) -> None:
        kept = self._draft
        if kept.kind == TEXT:  # text that boxes can show belongs to their kind
            self._left.pop(TEXT, None)
            kept = draft_of(self.spelling)
        self._left[kept.kind] = kept
        kind = self.kind.currentData()
        self._show(self._left.get(kind, Draft(TEXT, (self.spelling,)) if kind == TEXT else usual_draft(kind)))

    def _show(self, draft: Draft) -> None:
        for words, field, box, text in zip(
            self._labels, self.boxes, SHAPES[draft.kind].boxes, draft.texts, strict=False
        ):
            words.setText(tr(box.label))
            field.setPlaceholderText(tr("same") if box.ends_range else "")
            with QSignalBlocker(field):
                field.setText(text)
            field.setCursorPosition(0)
        for place, pair in enumerate(zip(self._labels, self.boxes, strict=True)):
            for widget in pair:
                widget.setVisible(place < len(draft.texts))
        self.set_number(self._number)
        self._read()

    def _read(self) -> None:
        kind = self.kind.currentData()
        self._draft = Draft(kind, tuple(box.text().strip() for box in self.boxes[: len(SHAPES[kind].boxes)]))
        self.machine, self.fault, self.copies = None, None, 1
        try:
            self.copies = whole_number(self.count.text(), tr("How many"), 1, limits.LAB.machines)
            self.machine = self._draft.machine()
        except InputError as error:
            self.fault = (self.boxes[error.place] if isinstance(error, BoxError) else self.count, str(error))
        self.edited.emit()
