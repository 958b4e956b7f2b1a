"""The theory curves that hold for a scenario, each named for what it is."""

from collections.abc import Iterator

import numpy as np

from slotlab.lab.batch import Counts
from slotlab.lab.figures.figure import Series
from slotlab.model import bounds
from slotlab.model.players.capped import CAPPED
from slotlab.model.players.naive import NAIVE
from slotlab.model.players.player import Player
from slotlab.model.players.ucb import UCB, UCB1
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario
from slotlab.text.numbers import amount

Curve = tuple[str, Floats, Floats]


def theory_curves(scenario: Scenario, rounds: Counts, log_time: bool) -> dict[str, Series]:
    """By a key that stays the same while sliders move."""
    gaps, found = bounds.fixed_gaps(scenario), {}
    if gaps is None:
        return {}
    t = rounds.astype(float)
    for index, player in enumerate(scenario.players):
        for name, x, y in _curves_for(player, scenario, gaps, t):
            if len(x) > 1:
                label = f"{player.algorithm.label} {name}"
                colour = None if name == "exact" else index  # it lies on the player's own curve
                found[f"{index} {name}"] = Series(label, colour, x, y, amount(y[-1]), guide=True)
    slope = bounds.lai_robbins(scenario)
    if log_time and slope is not None and scenario.pulls > 10:
        # Not a floor, so it starts from zero: only its steepness means anything.
        x = np.geomspace(max(1, scenario.pulls / 100), scenario.pulls, 20)
        found["slope"] = Series("Lai–Robbins slope", None, x, slope * np.log(x / x[0]), guide=True)
    return found


def _curves_for(player: Player, scenario: Scenario, gaps: Floats, t: Floats) -> Iterator[Curve]:
    told, warm_up, arguments = player.plan(scenario.briefing)
    sigma, count = scenario.briefing.sigma, len(gaps)
    late = t[t >= count * warm_up]
    if player.algorithm is NAIVE:
        yield "exact", t, bounds.in_blocks(gaps, scenario.pulls, t) if arguments[0] else bounds.in_turn(gaps, t)
    elif player.algorithm is CAPPED:
        if count == 2 and (sd := bounds.common_sd(scenario)):
            yield "exact", late, bounds.capped_exact(gaps.max(), sd, warm_up, late)
        yield "bound on the average", late, bounds.capped_bound(gaps, sigma, warm_up, late)
    elif player.algorithm in (UCB, UCB1):
        (delta,) = arguments
        if told.sigma >= sigma:
            yield "bound on the average", late, bounds.ucb_expected(gaps, told.sigma, delta, late)
        if bounds.good_event_fails(count, delta, told.sigma, sigma) is not None:
            yield "bound on good games", late, bounds.ucb_on_good_event(gaps, told.sigma, delta, late)
        if (told.low, told.high, told.sigma, told.bounded) == (0, 1, 0.5, True) and 2 * count * delta < 1:
            yield "bound as taught", late, bounds.ucb_as_taught(count, delta, late)
