"""What a player has seen of each machine: all that an auto-player may know."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Tally:
    pulls: list[int]
    totals: list[float]
    squares: list[float]
    rounds: int = 0
    last: int | None = None  # the machine pulled most recently

    @classmethod
    def empty(cls, machines: int) -> "Tally":
        return cls([0] * machines, [0.0] * machines, [0.0] * machines)

    def add(self, machine: int, reward: float) -> None:
        self.pulls[machine] += 1
        self.totals[machine] += reward
        self.squares[machine] += reward * reward
        self.rounds += 1
        self.last = machine

    def reordered(self, order: Sequence[int]) -> "Tally":
        """The same tally, with machine order[i] at position i."""
        return Tally(
            [self.pulls[machine] for machine in order],
            [self.totals[machine] for machine in order],
            [self.squares[machine] for machine in order],
            self.rounds,
            None if self.last is None else order.index(self.last),
        )
