"""What every kind of lesson page has in common."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from slotlab.lab.dials import Dial
from slotlab.lab.lessons import Prepared, slider_keys
from slotlab.model.game import HumanGame
from slotlab.reading.lesson_file import LessonPage
from slotlab.ui.charts.dial_panel import DialPanel
from slotlab.ui.classroom.screen import ClassroomScreen
from slotlab.ui.screen import Services


@dataclass
class Lecture:
    """One giving of a lesson: what its pages share."""

    services: Services | None  # None for a handout, which has no window and saves no games
    prepared: Prepared = field(default_factory=Prepared)
    games: list[HumanGame] = field(default_factory=list)  # those that the room called out, oldest first

    @property
    def open_room(self) -> ClassroomScreen | None:
        room = self.services and self.services.screen_of(ClassroomScreen)
        return room if room and room.report else None


class Body(QWidget):
    """The live picture under a page's caption."""

    described = Signal(str)  # what its machines are now
    failed = Signal(str)
    fills_the_page = False  # it brings its own heading

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__()
        self.page, self.lecture = page, lecture  # `page` is at the stage on show
        self.controls: list[QWidget] = []  # a slide leaves these out
        self.dials = DialPanel(across=True)
        self.dials.turned.connect(self.turn)

    def show_stage(self, stage: LessonPage) -> None:
        """The whole of that stage, whichever came before, so that a step back undoes a step forward."""
        raise NotImplementedError

    def take_step(self, by: int) -> bool:
        """Says whether it has used a press of the clicker for itself."""
        return False

    def turn(self, dial: Dial, value: float) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        raise NotImplementedError

    def show_dials(self, dials: Sequence[Dial]) -> None:
        wanted = slider_keys(self.page)
        self.dials.show_dials([dial for dial in dials if dial.key in wanted])
