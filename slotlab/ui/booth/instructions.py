"""How to play, in one picture, and a choice of names."""

from collections.abc import Callable, Container
from functools import partial

from slotlab.model.scenario import Scenario
from slotlab.text.names import fresh_name
from slotlab.text.numbers import counted
from slotlab.ui.booth import pictures
from slotlab.ui.booth.touch import Page, centred, touch_button
from slotlab.ui.kit.layout import column, panel, row
from slotlab.ui.kit.theme import Verbatim

_PANELS = {"Hidden odds": pictures.hidden_odds, "A touch on a machine": pictures.a_touch, "A race": pictures.a_race}


class InstructionsPage(Page):
    def __init__(self, play_as: Callable[[str], object], other_names: Callable[[], object]) -> None:
        super().__init__()
        self._play_as = play_as
        self._captions = [centred("", "strong", 4.8) for _ in _PANELS]
        panels = [
            column((pictures.Picture(name, paint), 1), (caption, 1), margin=(0.9, 0.6))
            for (name, paint), caption in zip(_PANELS.items(), self._captions, strict=True)
        ]
        self.names = [touch_button("", partial(self._pick, place), "primary") for place in range(3)]
        self.others = touch_button("Other names", other_names)
        steps = row(*((panel(each, "card"), 1) for each in panels), gap=0.8)
        choices = row(row(*self.names[:2]), row(self.names[2], self.others))
        self.turning = [steps, choices, *panels]
        self.setLayout(column((steps, 1), centred("Pick a name to start", "display", 2.8), choices))

    def explain(self, scenario: Scenario) -> None:
        steps = (
            "One machine is best.\nNobody tells you which.",
            f"Touch a machine to pull.\nYou have {counted(scenario.pulls, 'pull')}.",
            f"Get more coins than\n{scenario.players[0].label}, the computer.",
        )
        for caption, step in zip(self._captions, steps, strict=True):
            caption.setText(step)
        self.spoken = " ".join(steps).replace("\n", " ")

    def offer_names(self, taken: Container[str]) -> None:
        offered: set[str] = set()
        while len(offered) < len(self.names):
            offered.add(fresh_name(taken))
        for choice, name in zip(self.names, offered, strict=True):
            choice.setText(Verbatim(name))

    def _pick(self, place: int) -> None:
        self._play_as(self.names[place].text())
