"""The theory curves that hold for a scenario, and what must be said of them."""

from typing import NamedTuple

import numpy as np

from slotlab.lab.batch import Counts
from slotlab.lab.figures.figure import Series
from slotlab.model import bounds
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import amount

_SLOPE = tr_later("Lai–Robbins slope")


class Theory(NamedTuple):
    """A theory curve, ready to draw."""

    name: str  # as in a lesson file
    series: Series
    caveat: str = ""

    @property
    def label(self) -> str:
        return self.series.label


def theory_curves(scenario: Scenario, rounds: Counts, log_time: bool) -> dict[str, Theory]:
    """By a key that stays the same while sliders move."""
    if not (truth := bounds.truth_of(scenario)):
        return {}
    found, worst = {}, truth.gaps.max() * scenario.pulls
    for index, player in enumerate(scenario.players):
        algorithm, plan = player.algorithm, player.plan(scenario.briefing)
        for key, label, x, y, is_bound in (
            algorithm.theory(plan, truth, rounds.astype(float)) if algorithm.theory else ()
        ):
            if len(x) > 1:
                colour = index if is_bound else None  # an exact curve lies on the player's own
                words, heading = tr(label, player=tr(algorithm.label)), label.format(player=algorithm.label)
                series = Series(words, colour, x, y, amount(y[-1]), guide=True, heading=heading)
                empty = tr(
                    "A bound of {bound} says nothing here: the worst possible regret is {worst}.",
                    bound=series.value,
                    worst=amount(worst),
                )
                found[f"{index} {key}"] = Theory(
                    f"{algorithm.name}-{key}", series, empty if is_bound and y[-1] >= worst else ""
                )
    slope = bounds.lai_robbins(scenario)
    if log_time and slope is not None and scenario.pulls > 10:
        # Not a floor, so it starts from zero: only its steepness means anything.
        x = np.geomspace(max(1, scenario.pulls / 100), scenario.pulls, 20)
        series = Series(tr(_SLOPE), None, x, slope * np.log(x / x[0]), guide=True, heading=_SLOPE)
        found["slope"] = Theory(
            "lai-robbins-slope", series, tr("Lai–Robbins is the eventual slope of the best players, not a floor.")
        )
    return found
