"""The list of students, for removing one."""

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
    """A dialog that finds a student, and removes them."""

    def __init__(
        self, parent: QWidget, students: Sequence[Student], names: bool, remove: Callable[[int], None]
    ) -> None:
        """Typed names show only with `names`, since this may be on the projector. A search finds them either way."""
        super().__init__(parent, tr("Students"))
        self._students, self._names, self._remove = [s for s in students if not s.removed], names, remove
        self.search = named(QLineEdit(placeholderText=tr("Find a name")), tr("Find a name"))
        self.search.textChanged.connect(self._list_students)
        self.list = sized(named(QListWidget(), tr("Students")), 26, 18)
        self.list.setUniformItemSizes(True)
        self.remove_button = button(
            tr("Remove"), self._remove_chosen, tip=tr("Their pulls leave every plot and export.")
        )
        buttons = row(self.remove_button, None, button(tr("Close"), self.accept, "primary"))
        self.setLayout(column(self.search, self.list, buttons, margin=(1.2, 1.2)))
        self._list_students()

    def _list_students(self) -> None:
        self.list.clear()
        for student in reversed(self._students):
            if self.search.text().casefold() in f"{student.alias} {student.name}".casefold():
                text = student_label(student.name if self._names else student.alias, student.simulated)
                QListWidgetItem(text, self.list).setData(Qt.ItemDataRole.UserRole, student.number)
        self.list.setCurrentRow(0)
        self.remove_button.setEnabled(self.list.count() > 0)

    def _remove_chosen(self) -> None:
        number = self.list.currentItem().data(Qt.ItemDataRole.UserRole)
        self._remove(number)
        self._students = [student for student in self._students if student.number != number]
        self._list_students()
