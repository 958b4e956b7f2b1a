"""Homework: a folder of hand-ins, shown as a class's reveal."""

from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtWidgets import QPlainTextEdit

from slotlab.classroom.homework.collection import Homework
from slotlab.classroom.homework.folder import read_folder
from slotlab.classroom.homework.hand_in import MARKS
from slotlab.classroom.projector.report import ClassReport
from slotlab.display.standings import marks
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import listed
from slotlab.ui.classroom.recall import Recall
from slotlab.ui.classroom.room_page import RoomPage
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.dialogs import choose_folder
from slotlab.ui.kit.layout import button, column, panel, row, sized
from slotlab.ui.kit.worker import Worker
from slotlab.ui.screen import MARGIN, Screen, Services


class HomeworkScreen(Screen):
    """The reveal of a folder of hand-ins, and a list of what it leaves out."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.homework: Homework | None = None
        self._folder: Path | None = None
        self.reader, self.recall = Worker(self), Recall(self)
        self.reader.finished.connect(self._take_homework)
        self.recall.reported.connect(self._take_report)
        self.summary = Caption(role="lead")
        self.reader.failed.connect(self.summary.setText)
        self.recall.failed.connect(services.notice.post)
        self.list_button = button("", self._lay_out)
        self.list_button.setCheckable(True)
        self.list = named(QPlainTextEdit(readOnly=True), tr("Left out of the reveal"))

        self.page = RoomPage()
        self.page.round_chosen.connect(self._show_round)
        controls = self.page.controls
        controls.room_button.hide()
        controls.export.clicked.connect(lambda: self.export())
        controls.forward.clicked.connect(lambda: self.page.turn(1))
        controls.back.clicked.connect(lambda: self.page.turn(-1))
        top = sized(panel(row((self.summary, 1), self.list_button)), height=2.3)
        body = panel(column(self.page, self.list))  # it keeps its room while both are hidden
        self.setLayout(column(top, (body, 1), gap=0.3, margin=MARGIN))

    def ask_for_folder(self) -> None:
        choose_folder(self.window(), self.services.settings, tr("Open a folder of hand-ins"), self.open_folder)

    def open_folder(self, folder: Path) -> None:
        self._read(folder)
        self.services.go_to("homework")

    def take_over(self, old: Self) -> None:
        if old._folder:
            self._read(old._folder)

    def export(self) -> None:
        if not (self.homework and self.homework.authors):
            raise InputError(tr("There is nothing to export until a hand-in is open."))
        self.page.export(self.services.exporter, self.homework.table(), "homework")

    def _read(self, folder: Path) -> None:
        self._folder, self.homework = folder, None
        self.recall.cancel()
        self.page.forget()
        self.summary.setText(tr("Checking the hand-ins in {folder}…", folder=folder.name))
        self.list_button.setChecked(False)
        self.list_button.hide()
        self._lay_out()
        self.reader.start(lambda report: read_folder(folder, partial(report, None)))

    def _take_homework(self, homework: Homework) -> None:
        self.homework, lines = homework, _left_out(homework)
        self.summary.setText(_summary(homework))
        self.list.setPlainText("\n\n".join(lines))
        self.list_button.setText(tr("Left out: {count:,}", count=len(lines)))
        self.list_button.setVisible(bool(lines and homework.rounds))
        self.list_button.setChecked(bool(lines) and not homework.rounds)
        self._lay_out()
        if homework.rounds:
            self._show_round(homework.rounds[0])

    def _show_round(self, number: int) -> None:
        assert self.homework
        self.recall.ask(self.homework, number)

    def _take_report(self, report: ClassReport) -> None:
        assert self.homework
        self.page.show_report(report, self.homework.rounds)
        self._lay_out()

    def _lay_out(self) -> None:
        """The list waits to be asked for, since files carry students' names and this may be on the projector."""
        listing = self.list_button.isChecked()
        self.list.setVisible(listing)
        self.page.setVisible(bool(self.page.report) and not listing)


def _summary(homework: Homework) -> str:
    if not homework.authors:
        return tr("That folder has no hand-in to show.")
    return tr_n(
        "Homework: {count:,} hand-in, checked against its seeds. Round 1 is the first game.",
        "Homework: {count:,} hand-ins, checked against their seeds. Round 1 is everyone's first game.",
        len(homework.authors),
    )


def _left_out(homework: Homework) -> list[str]:
    """The files, and then the marked games."""
    games = [
        (
            author.file,
            tr(
                "Game {number} by {name} is only in the workbook, marked: {marks}.",
                number=number,
                name=author.name,
                marks=listed(marks(*(mark in game.marks for mark in MARKS))),
            ),
        )
        for author in homework.authors
        for number, game in enumerate(author.games, start=1)
        if game.marks
    ]
    return [f"{file}\n{reason}" for file, reason in (*homework.left_out, *games)]
