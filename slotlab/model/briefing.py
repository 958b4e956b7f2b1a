"""What every auto-player is told before a game. It never depends on how the ranges were drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from slotlab.model.machines import Machine


class Briefing(NamedTuple):
    machines: int  # K
    horizon: int  # T
    sigma: float  # the scale of the rewards
    low: float  # if bounded, [low, high] holds [0, 1] and every reward
    high: float
    bounded: bool
    win_or_lose: bool


def least_plot_height(briefing: Briefing) -> float:
    """So that the first few pulls do not fill a regret plot."""
    return 4 * briefing.sigma


def brief(machines: Sequence[Machine], horizon: int) -> Briefing:
    rewards: list[float] = []
    scales = []
    for machine in machines:
        if extremes := machine.kind.extremes:
            rewards += [*extremes(machine.lowest), *extremes(machine.highest)]
        else:
            _, largest_sd = machine.highest
            scales.append(largest_sd)
    bounded = not scales
    low, high = float(min([0, *rewards])), float(max([1, *rewards]))
    if rewards:
        scales.append((high - low) / 2)
    win_or_lose = all(machine.win_or_lose for machine in machines)
    return Briefing(len(machines), horizon, max(scales), low, high, bounded, win_or_lose)
