"""A setting of a machine or a player. Forms, sliders, help and validation all derive from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from slotlab.model import limits
from slotlab.reading import spelling
from slotlab.text.errors import InputError, quoted, unknown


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

    def read(self, text: str) -> float:
        if self.choices:
            if text not in self.choices:
                raise unknown(self.name, text, self.choices)
            return self.choices.index(text)
        if self.whole:
            return spelling.whole_number(text, self.name, int(self.low), int(self.high))
        value = spelling.number(text, self.name)
        if not self.low <= value <= self.high or (self.above_low and value == self.low):
            raise InputError(f"{self.name} must be {self.allowed}, not {quoted(text)}.")
        return value

    def write(self, value: float) -> str:
        return self.choices[int(value)] if self.choices else f"{value:.12g}"

    @property
    def allowed(self) -> str:
        """The range in words."""
        if self.choices:
            return " or ".join(self.choices)
        if self.low == -limits.MAGNITUDE:
            return "any number" if self.high == limits.MAGNITUDE else f"at most {self.high:g}"
        floor = f"above {self.low:g}" if self.above_low else f"at least {self.low:g}"
        return floor if self.high == limits.MAGNITUDE else f"{floor} and at most {self.high:g}"


def read_options(owner: str, parameters: tuple[Parameter, ...], options: dict[str, str]) -> dict[Parameter, str]:
    """Pairs each typed option with its parameter."""
    by_name = {parameter.name.lower(): parameter for parameter in parameters}
    for key in options:
        if key not in by_name:
            raise unknown(f"{owner} parameter", key, by_name)
    return {by_name[key]: text for key, text in options.items()}
