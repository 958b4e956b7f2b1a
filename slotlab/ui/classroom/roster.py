"""The list of students, for removing one or undoing that."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from slotlab.classroom.rules.room import Student
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.dialogs import Dialog
from slotlab.ui.kit.layout import button, column, row, sized


def student_label(name: str, simulated: bool) -> str:
    return tr("{name} (simulated)", name=name) if simulated else name


class Roster(Dialog):
    """A dialog that finds a student, and removes or restores them."""

    def __init__(self, parent: QWidget, students: Sequence[Student], names: bool, order: Callable[[str], None]) -> None:
        """Typed names show only with `names`, since this may be on the projector. A search finds them either way."""
        super().__init__(parent, tr("Students"))
        self._students = {each.number: each for each in students if not (each.simulated and each.removed)}
        self._names, self._order = names, order
        self.search = named(QLineEdit(placeholderText=tr("Find a name")), tr("Find a name"))
        self.search.textChanged.connect(self._list_students)
        self.list = sized(named(QListWidget(), tr("Students")), 26, 18)
        self.list.setUniformItemSizes(True)
        self.list.currentRowChanged.connect(self._offer)
        self.restore_button = button(tr("Restore"), self._toggle_chosen, tip=tr("They get their seat and pulls back."))
        self.remove_button = button(
            tr("Remove"), self._toggle_chosen, tip=tr("Their pulls leave every plot and export.")
        )
        buttons = row(self.remove_button, self.restore_button, None, button(tr("Close"), self.accept, "primary"))
        self.setLayout(column(self.search, self.list, buttons, margin=(1.2, 1.2)))
        self._list_students()

    def _list_students(self) -> None:
        self.list.clear()
        for student in reversed(self._students.values()):
            if self.search.text().casefold() in f"{student.alias} {student.name}".casefold():
                QListWidgetItem(self._label(student), self.list).setData(Qt.ItemDataRole.UserRole, student.number)
        self.list.setCurrentRow(0)
        self._offer()

    def _label(self, student: Student) -> str:
        name = student.name if self._names else student.alias
        return tr("{name} (removed)", name=name) if student.removed else student_label(name, student.simulated)

    def _chosen(self) -> Student | None:
        item = self.list.currentItem()
        return self._students[item.data(Qt.ItemDataRole.UserRole)] if item else None

    def _offer(self) -> None:
        student = self._chosen()
        self.remove_button.setEnabled(bool(student and not student.removed))
        self.restore_button.setEnabled(bool(student and student.removed))

    def _toggle_chosen(self) -> None:
        if student := self._chosen():
            self._order(f"{'restore' if student.removed else 'remove'} {student.number}")
            student = self._students[student.number] = student._replace(removed=not student.removed)
            self.list.currentItem().setText(self._label(student))
            self._offer()
