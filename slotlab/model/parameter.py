"""A setting of a machine or a player. Forms, sliders, help and validation all derive from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from slotlab.model import limits

OfBriefing = Callable[[Any], float]


@dataclass(frozen=True)
class Parameter:
    """A named number, with the values that it may take."""

    name: str
    help: str
    default: float | None = None  # None: required of a machine; of a player, `tuned` or else unused
    low: float = -limits.MAGNITUDE
    high: float = limits.MAGNITUDE
    above_low: bool = False  # `low` itself is not allowed
    whole: bool = False
    choices: tuple[str, ...] = ()  # words, which a score function receives as 0, 1, ...
    symbol: str = ""
    slider: tuple[float, float] | None = None  # its ends, as ints for whole steps; by default from the usual value
    replaces: tuple[str, ...] = ()  # the parameters that it sets, if it is chosen
    follows_gap: bool = False  # the Lab keeps it equal to the gap, as that is turned
    # These three are given the briefing.
    tuned: OfBriefing | None = field(default=None, compare=False)  # a default that follows the game's length
    most: OfBriefing | None = field(default=None, compare=False)  # the largest value that the game allows
    matters: OfBriefing | None = field(default=None, compare=False)  # whether it changes anything in this game

    def write(self, value: float) -> str:
        return self.choices[int(value)] if self.choices else f"{value:.12g}"
