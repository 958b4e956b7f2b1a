"""A setting of a machine or a player. Forms, sliders, help and validation all derive from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from slotlab.model import limits


@dataclass(frozen=True)
class Parameter:
    name: str
    help: str
    default: float | None = None  # None: required of a machine, worked out from the game for a player
    low: float = -limits.MAGNITUDE
    high: float = limits.MAGNITUDE
    above_low: bool = False  # `low` itself is not allowed
    whole: bool = False
    choices: tuple[str, ...] = ()  # words, which a score function receives as 0, 1, ...
    symbol: str = ""
    matters: Callable[[Any], bool] | None = field(default=None, compare=False)  # given the briefing; None: always

    def write(self, value: float) -> str:
        return self.choices[int(value)] if self.choices else f"{value:.12g}"
