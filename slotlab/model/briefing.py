"""What every auto-player is told before a game. It never depends on how the ranges were drawn."""

from collections.abc import Sequence
from typing import NamedTuple

from slotlab.model.machines import Machine
from slotlab.model.world import FIXED, World
from slotlab.text.messages import tr
from slotlab.text.numbers import written


class Briefing(NamedTuple):
    """The size of a game, and the kind and scale of its rewards."""

    machines: int  # K
    horizon: int  # T, or 1/q if the game may stop with chance q
    sigma: float  # the scale of the rewards
    low: float  # if bounded, [low, high] holds every reward
    high: float
    bounded: bool
    win_or_lose: bool
    longest: int  # the most pulls that there can be: T, unless the game may stop
    stop_chance: float
    moves: bool  # the machines change or drift

    @property
    def in_words(self) -> str:
        sigma, low, high = (
            written(value, ",.10g").replace("-", "−") for value in (float(f"{self.sigma:.4g}"), self.low, self.high)
        )
        if self.bounded:
            return tr("Players are told σ = {sigma}, for rewards from {low} to {high}", sigma=sigma, low=low, high=high)
        return tr("Players are told σ = {sigma}", sigma=sigma)


def least_plot_height(briefing: Briefing) -> float:
    """So that the first few pulls do not fill a regret plot."""
    return 4 * briefing.sigma


def brief(machines: Sequence[Machine], pulls: int, world: World = FIXED) -> Briefing:
    rewards: list[float] = []
    scales = []
    for machine in (*machines, *world.later_machines):
        if extremes := machine.kind.extremes:
            rewards += [*extremes(machine.lowest), *extremes(machine.highest)]
        else:
            _, largest_sd = machine.highest
            scales.append(largest_sd)
    bounded = not scales
    low, high = _interval(rewards)
    if rewards:
        scales.append((high - low) / 2)
    win_or_lose = all(machine.win_or_lose for machine in machines)
    horizon = round(1 / world.stop_chance) if world.stop_chance else pulls
    return Briefing(
        len(machines), horizon, max(scales), low, high, bounded, win_or_lose, pulls, world.stop_chance, world.moves
    )


def _interval(rewards: Sequence[float]) -> tuple[float, float]:
    """[0, 1], as the textbooks assume, if it holds every reward. Otherwise the rewards' own range."""
    low, high = float(min(rewards, default=0)), float(max(rewards, default=1))
    if low >= 0 and high <= 1:
        return 0.0, 1.0
    return (low, high) if low < high else (low - 0.5, high + 0.5)
