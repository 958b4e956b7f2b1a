"""A lesson's page on which the whole room plays."""

from dataclasses import replace
from itertools import pairwise

from slotlab.lab.dials import with_horizon
from slotlab.model.scenario import Scenario
from slotlab.model.world import Change
from slotlab.reading.lesson_file import LessonPage
from slotlab.teaching.machines_in_words import machines_in_words
from slotlab.ui.classroom.screen import ClassroomScreen
from slotlab.ui.kit.layout import column
from slotlab.ui.lesson.body import Body, Lecture
from slotlab.ui.lesson.game_body import GameBody

_VOTES = 20  # each takes a room a quarter of a minute


def by_show_of_hands(scenario: Scenario) -> Scenario:
    """The same story, in few enough pulls to vote on, and with time to try every machine twice."""
    votes = max(_VOTES, 2 * len(scenario.machines))
    if (length := scenario.briefing.horizon) <= votes:
        return scenario
    world = scenario.world.stretched(votes / length)
    if any(earlier.last >= later.first for earlier, later in pairwise((Change(1, 1), *world.changes))):
        return scenario  # its changes come too close together to be told so briefly
    return with_horizon(replace(scenario, world=world), round(scenario.pulls * votes / length)).playable()[0]


class ClassBody(Body):
    """The open class, borrowed from its own screen. With none open, a show of hands."""

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        self.hands = GameBody(page, lecture)
        self.hands.described.connect(self.described)
        self.hands.failed.connect(self.failed)
        self.controls = self.hands.controls
        self._room: ClassroomScreen | None = None
        self._column = column(self.hands)
        self.setLayout(self._column)

    def show_stage(self, stage: LessonPage) -> None:
        self.page, self._room = stage, self.lecture.open_room
        self.fills_the_page = self._room is not None
        self.hands.setVisible(not self._room)
        if self._room:
            self._room.lend_to(self._column)
            self.described.emit(machines_in_words(self._room.scenario, hidden=True))
        else:
            self.hands.show_stage(replace(stage, scenario=by_show_of_hands(stage.scenario)))

    def take_step(self, by: int) -> bool:
        return self._room is not None and self._room.step_in_round(by)

    def leave(self) -> None:
        self.hands.leave()
        if self._room:
            self._room.lend_to(None)
            self._room = None
