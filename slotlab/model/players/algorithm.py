"""What an algorithm is: a function that scores one machine, and a record that describes it.

The machine with the highest score is pulled. The game calls the function as it is; the Lab compiles it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

from slotlab.model.briefing import Briefing
from slotlab.model.luck import below, draw, wrap
from slotlab.model.parameter import Parameter


class Stats(NamedTuple):
    """What the player has seen of one machine before this round."""

    number: int  # its place in the order that the player tries the machines in, from 0
    pulls: int
    total: float  # the sum of its rewards: its wins, on a win-or-lose machine
    squares: float  # the sum of their squares
    mean: float  # total / pulls, or 0 before the first pull
    error: float  # sigma / √pulls: how far off that mean typically is


class Turn(NamedTuple):
    """The round being played, and the briefing."""

    t: int  # from 1
    dice: int  # 64 random bits, fresh each round
    machines: int
    horizon: int
    sigma: float
    low: float
    high: float
    bounded: bool
    win_or_lose: bool


def stats_from(number: int, pulls: int, total: float, squares: float, sigma: float) -> Stats:
    n = max(pulls, 1)
    return Stats(number, pulls, total, squares, total / n, sigma / sqrt(n))


def make_turn(briefing: Briefing, t: int, dice: int) -> Turn:
    machines, horizon, sigma, low, high, bounded, win_or_lose = briefing
    return Turn(t, dice, machines, horizon, sigma, low, high, bounded, win_or_lose)


def tie_break(dice: int, tied: int) -> int:
    """Which of the machines with the top score is pulled. It reads the dice's low half; `uniform` reads the high."""
    return below(wrap(dice << 32), tied)


def dice_for(machine: Stats, turn: Turn) -> int:
    """Random bits of this machine's own, fresh each round."""
    return draw(turn.dice, machine.number + 1)


class Plan(NamedTuple):
    """How a player will play one scenario."""

    briefing: Briefing
    warm_up: int  # pulls of every machine, in turn, before any score counts
    arguments: tuple[Any, ...]  # what `score` takes after the machine and the turn


Planner = Callable[[Briefing, Mapping[str, float]], Plan]


def once_each(briefing: Briefing, settings: Mapping[str, float]) -> Plan:
    return Plan(briefing, 1, tuple(settings.values()))


def straight_in(briefing: Briefing, settings: Mapping[str, float]) -> Plan:
    return Plan(briefing, 0, tuple(settings.values()))


# The plan applies this one to the briefing, so score functions read it as `turn.sigma`.
SIGMA = Parameter("sigma", "the noise that it assumes; by default the true scale", low=0, above_low=True, symbol="σ")


@dataclass(frozen=True, eq=False)
class Algorithm:
    name: str
    label: str
    description: str
    citation: str
    score: Callable[..., float]
    parameters: tuple[Parameter, ...] = ()
    plan: Planner = once_each  # raises InputError for a scenario that does not suit it
    commits: bool = False  # its first choice by score is for good
    steady: bool = False  # a score changes only when its machine is pulled, so the Lab may keep it
    peeks: bool = False  # it is told the true means in place of its averages
    # The score of a machine left alone never falls, uses no dice, and is at least its average. Of a built-in player,
    # the Lab can then take many pulls at a time.
    never_falls: bool = False
    blind: bool = False  # it never looks at a reward
    source: Path | None = None  # the file, if it is a plug-in
