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
    mean_sd: float = 0  # of a Gaussian step that each game adds to the mean of a Gaussian machine

    def values(self, seed: int, index: int) -> tuple[float, ...]:
        """Its values in the game with this seed, where it stands at this index."""
        if self.lowest == self.highest:
            return self.lowest
        key = luck.stream(seed, luck.RANGES)
        first, *others = (
            low if low == high else low + (high - low) * luck.uniform(luck.draw_for(key, index, n))
            for n, (low, high) in enumerate(self.spans, start=1)
        )
        if self.mean_sd:
            step = self.mean_sd * luck.normals(luck.draw_for(key, index, 0))  # the same digits for an array of seeds
            first = first + (step if step.ndim else float(step))
        return (first, *others)

    @cached_property
    def lowest(self) -> tuple[float, ...]:
        """A mean that is drawn from a Gaussian has no ends, so here and in `highest` it is one sd out."""
        return (self.spans[0].low - self.mean_sd, *(span.low for span in self.spans[1:]))

    @cached_property
    def highest(self) -> tuple[float, ...]:
        return (self.spans[0].high + self.mean_sd, *(span.high for span in self.spans[1:]))

    @property
    def win_or_lose(self) -> bool:
        return self.kind is BERNOULLI or (self.kind is TABLE and set(self.lowest[::2]) <= {0, 1})
