"""A machine as a scenario describes it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from slotlab.model import luck
from slotlab.model.kinds import BERNOULLI, TABLE, Kind


class Span(NamedTuple):
    """A range to draw from. A plain number has low == high."""

    low: float
    high: float


@dataclass(frozen=True)
class Machine:
    """A kind of machine, a number or a range for each of its values, and how it was spelt."""

    kind: Kind
    spans: tuple[Span, ...]
    spelling: str = field(compare=False)

    def values(self, seed: int, index: int) -> tuple[float, ...]:
        """Its values in the game with this seed, where it stands at this index."""
        if self.lowest == self.highest:
            return self.lowest
        key = luck.stream(seed, luck.RANGES)
        return tuple(
            low if low == high else low + (high - low) * luck.uniform(luck.draw_for(key, index, n))
            for n, (low, high) in enumerate(self.spans, start=1)
        )

    @cached_property
    def lowest(self) -> tuple[float, ...]:
        return tuple(span.low for span in self.spans)

    @cached_property
    def highest(self) -> tuple[float, ...]:
        return tuple(span.high for span in self.spans)

    @property
    def win_or_lose(self) -> bool:
        return self.kind is BERNOULLI or (self.kind is TABLE and set(self.lowest[::2]) <= {0, 1})
