"""Lesson: pages for a lecture, stepped with a clicker."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtGui import QKeySequence, QShortcut

from slotlab.lab.lessons import read_lesson
from slotlab.model.scenario import Scenario
from slotlab.reading.lesson_file import LessonPage
from slotlab.text.messages import tr, tr_later
from slotlab.ui.kit.keys import on_clicker
from slotlab.ui.kit.layout import column, discard
from slotlab.ui.kit.worker import Worker
from slotlab.ui.lesson.body import Lecture
from slotlab.ui.lesson.class_body import by_show_of_hands
from slotlab.ui.lesson.deck import Deck
from slotlab.ui.screen import Screen, Services


class LessonScreen(Screen):
    """The full-screen slide show."""

    for_a_room = True
    deck: Deck

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.pages: Sequence[LessonPage] = ()
        self._path: Path | None = None  # None is the built-in lesson
        self.preparer, self._column = Worker(self), column()
        self.setLayout(self._column)
        for by in (1, -1):
            on_clicker(self, by, partial(self.step, by))
        QShortcut(QKeySequence.StandardKey.Cancel, self, services.go_back)

    def open_file(self, path: Path | None) -> None:
        """With no `path`, it goes back to the lesson that was last given."""
        self.open_pages(read_lesson(path or self._path, self.services.registry))
        self._path = path or self._path

    def open_pages(self, pages: Sequence[LessonPage]) -> None:
        """The lesson that is already open carries on from its page."""
        if pages == self.pages:
            return
        if self.pages:
            self.deck.leave()
            discard(self.deck)
        self.pages, self.deck = pages, Deck(pages, Lecture(self.services))
        self.deck.closed.connect(self.services.go_back)
        self.deck.failed.connect(self.services.notice.post)
        self._column.addWidget(self.deck)
        self.preparer.start(partial(self.deck.lecture.prepared.prepare, pages))

    def enter(self) -> None:
        self.deck.enter()

    def leave(self) -> None:
        if self.pages:
            self.deck.leave()

    def take_over(self, old: Self) -> None:
        if old.pages:
            self.open_pages(old.pages)
            self._path, self.deck.number, self.deck.stage = old._path, old.deck.number, old.deck.stage
            self.deck.lecture.games += old.deck.lecture.games

    def step(self, by: int) -> None:
        self.deck.step(by)

    def export(self) -> None:
        from slotlab.ui.charts.figure_file import save_pages

        self.services.exporter.ask_for_slide(tr(self.deck.page.title), partial(save_pages, [self.deck.draw_slide]))


class HandsScreen(LessonScreen):
    """A show of hands on its own, which leaves any lesson where it was."""

    def start(self, scenario: Scenario, open_book: bool = False) -> None:
        caption = tr_later("Hands up for the machine to pull next. The most hands win.")
        self.open_pages([LessonPage(tr_later("Show of hands"), caption, "play", by_show_of_hands(scenario))])
