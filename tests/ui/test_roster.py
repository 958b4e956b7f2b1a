"""The list of students."""

from ui_support import click

from slotlab.classroom.rules.room import Student
from slotlab.ui.classroom.roster import Roster


def test_a_removal_can_be_undone_then_or_later(open_window):
    students = [Student(1, "", "Owl", removed=True), Student(2, "", "Fox"), Student(3, "", "Bot", "", True, True)]
    (roster := Roster(open_window(), students, False, (orders := []).append)).open()
    click(roster.remove_button)
    assert [roster.list.item(row).text() for row in range(roster.list.count())] == ["Fox (removed)", "Owl (removed)"]
    assert not roster.remove_button.isEnabled()
    click(roster.restore_button)
    roster.search.setText("owl")
    click(roster.restore_button)
    assert orders == ["remove 2", "restore 2", "restore 1"] and not roster.restore_button.isEnabled()
