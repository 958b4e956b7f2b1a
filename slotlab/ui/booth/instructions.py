"""How to play, in one picture, and a choice of names."""

from collections.abc import Callable, Container
from functools import partial

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QMouseEvent, QPainter

from slotlab.display.face import Face
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.names import fresh_name
from slotlab.ui.booth.picture import Picture, draw_machine
from slotlab.ui.booth.touch import TouchPage, centred, touch_button
from slotlab.ui.kit.accessible import literal
from slotlab.ui.kit.layout import column, panel, row
from slotlab.ui.kit.painting import CENTRE, draw_image, draw_text
from slotlab.ui.kit.theme import theme
from slotlab.ui.machines.cabinet import Pose


def hidden_odds(painter: QPainter) -> None:
    for place in range(3):
        draw_text(painter, QRectF(place * 208, 50, 188, 130), "?", 130, theme.colour("you"), CENTRE, True)
        draw_machine(painter, place * 208, 195, 0.68, Face(place + 1, win_or_lose=True), Pose())


def a_touch(painter: QPainter) -> None:
    winning = Face(2, win_or_lose=True, pulls=1, total=1, recent=(1,), latest=True)
    draw_machine(painter, 90, 30, 1.45, winning, Pose(celebrates=True))
    draw_image(painter, QRectF(345, 245, 190, 190), "hand")


def a_race(painter: QPainter) -> None:
    for top, who, wins in ((50, "visitor", 5), (240, "robot", 3)):
        draw_image(painter, QRectF(0, top, 150, 150), who)
        for win in range(wins):
            draw_image(painter, QRectF(165 + win * 91, top + 40, 88, 88), "win", theme.skin.folder)


_PANELS = {tr_later("Hidden odds"): hidden_odds, tr_later("A touch on a machine"): a_touch, tr_later("A race"): a_race}


class InstructionsPage(TouchPage):
    """The booth's second page: three pictures, and names to play under."""

    def __init__(self, play_as: Callable[[str], object], other_names: Callable[[], object]) -> None:
        super().__init__()
        self._play_as = play_as
        self._captions = [centred("", "strong", 4.8) for _ in _PANELS]
        panels = [
            column((Picture(tr(name), paint), 1), (caption, 1), margin=(0.9, 0.6))
            for (name, paint), caption in zip(_PANELS.items(), self._captions, strict=True)
        ]
        self.names = [touch_button("", partial(self._pick, place), "primary") for place in range(3)]
        self.others = touch_button(tr("Other names"), other_names)
        steps = row(*((panel(each, "card"), 1) for each in panels), gap=0.8)
        choices = row(row(*self.names[:2]), row(self.names[2], self.others))
        self.turning = [steps, choices, *panels]
        self.setLayout(column((steps, 1), centred(tr("Pick a name to start"), "display", 2.8), choices))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A visitor who does as the pictures say, and touches a machine, plays under the first name."""
        if event.type() != QEvent.Type.MouseButtonDblClick:  # that is the tap which opened this page, made twice
            self._pick(0)

    def explain(self, scenario: Scenario) -> None:
        steps = (
            tr("One machine is best,\nbut that can change.")
            if scenario.world.moves
            else tr("One machine is best.\nNobody tells you which."),
            tr("Touch a machine to pull.\nAny pull may be your last.")
            if scenario.world.stop_chance
            else tr_n(
                "Touch a machine to pull.\nYou have {count:,} pull.",
                "Touch a machine to pull.\nYou have {count:,} pulls.",
                scenario.pulls,
            ),
            tr("Get more coins than\n{opponent}, the computer.", opponent=scenario.players[0].label),
        )
        for caption, step in zip(self._captions, steps, strict=True):
            caption.setText(step)
        self.spoken = " ".join(steps).replace("\n", " ")

    def offer_names(self, taken: Container[str]) -> None:
        offered: set[str] = set()
        while len(offered) < len(self.names):
            offered.add(fresh_name(taken))
        self._offered = list(offered)
        for choice, name in zip(self.names, self._offered, strict=True):
            choice.setText(literal(name))

    def _pick(self, place: int) -> None:
        self._play_as(self._offered[place])
