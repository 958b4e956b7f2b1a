"""Lesson: pages for a lecture, stepped with a clicker."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from slotlab.lab.lessons import read_lesson, warm_up
from slotlab.reading.lesson_file import LessonPage
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, discard, label, row, sized
from slotlab.ui.kit.worker import Worker
from slotlab.ui.lesson.pages import Body, body_for
from slotlab.ui.screen import Screen, Services


class LessonScreen(Screen):
    """The full-screen slide show. Each page's body is built when it is first reached."""

    for_a_room = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.pages: Sequence[LessonPage] = ()
        self._path: Path | None = None  # None is the built-in lesson
        self.number = 0  # from 0
        self._bodies: dict[int, Body] = {}
        self._stack, self._engine = QStackedWidget(), Worker(self)
        self.title, self.caption = Caption(role="display"), sized(Caption(role="lead"), height=2.9)
        self.count = label(role="muted")
        back = named(button("‹", partial(self.step, -1), "tab"), tr("Previous page"))
        forward = named(button("›", partial(self.step, 1), "tab"), tr("Next page"))
        close = named(button("✕", services.go_back, "tab"), tr("Leave the lesson"))
        heading = row((self.title, 1), back, self.count, forward, close, gap=0)
        self.setLayout(column(heading, self.caption, (self._stack, 1), gap=0.3, margin=(1.2, 0.6)))
        # Shortcuts, because a focused slider would take these keys for itself.
        for key, action in (
            ("PgUp", partial(self.step, -1)),
            ("PgDown", partial(self.step, 1)),
            ("Esc", services.go_back),
        ):
            QShortcut(QKeySequence(key), self, action, context=Qt.ShortcutContext.WindowShortcut)

    @property
    def body(self) -> Body:
        return self._bodies[self.number]

    def open_file(self, path: Path | None) -> None:
        """With no `path`, it goes back to the lesson that was last given."""
        self.open_pages(read_lesson(path or self._path, self.services.registry))
        self._path = path or self._path

    def open_pages(self, pages: Sequence[LessonPage]) -> None:
        """The lesson that is already open carries on from its page."""
        if pages != self.pages:
            for body in self._bodies.values():
                body.leave()
                discard(body)
            self.pages, self.number, self._bodies = pages, 0, {}
            self._engine.start(lambda report: warm_up(pages, lambda _: report(None)))

    def enter(self) -> None:
        page = self.pages[self.number]
        self.title.setText(tr(page.title))
        self.caption.setText(tr(page.caption))
        self.count.setText(f"{self.number + 1} / {len(self.pages)}")
        if self.number not in self._bodies:
            self._bodies[self.number] = body_for(page, self.services)
            self._stack.addWidget(self.body)
        self._stack.setCurrentWidget(self.body)
        self.setFocus()
        self.body.enter()

    def leave(self) -> None:
        if self._bodies:
            self.body.leave()

    def take_over(self, old: Self) -> None:
        self.pages, self.number, self._path = old.pages, old.number, old._path

    def step(self, by: int) -> None:
        if 0 <= self.number + by < len(self.pages):
            self.leave()
            self.number += by
            self.enter()
