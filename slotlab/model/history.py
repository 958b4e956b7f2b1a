"""What one player has seen, which is all that an auto-player may know."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slotlab.model.regret import Floats

RECENT = 14  # rewards remembered for each machine's display
_LANDMARK = 8192  # rounds between remembered tallies, so that looking back costs the same anywhere in a game


@dataclass
class Tally:
    """The counts and sums of one player's rewards, by machine."""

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

    def copy(self) -> "Tally":
        return self.reordered(range(len(self.pulls)))

    def reordered(self, order: Sequence[int]) -> "Tally":
        """The same tally, with machine order[i] at position i."""
        return Tally(
            [self.pulls[machine] for machine in order],
            [self.totals[machine] for machine in order],
            [self.squares[machine] for machine in order],
            self.rounds,
            None if self.last is None else order.index(self.last),
        )


class History:
    """One player's pulls and rewards, in order."""

    def __init__(self, machines: int, horizon: int) -> None:
        self._machines = np.zeros(horizon, np.uint8)
        self._rewards = np.zeros(horizon)
        self.tally = Tally.empty(machines)
        self._landmarks = [Tally.empty(machines)]

    def __len__(self) -> int:
        return self.tally.rounds

    @property
    def machines(self) -> NDArray[np.uint8]:
        return self._machines[: len(self)]

    @property
    def rewards(self) -> Floats:
        return self._rewards[: len(self)]

    def add(self, machine: int, reward: float) -> None:
        self._machines[self.tally.rounds] = machine
        self._rewards[self.tally.rounds] = reward
        self.tally.add(machine, reward)

    def extend(self, machines: NDArray[np.integer[Any]], rewards: Floats) -> None:
        """Takes on pulls that were made elsewhere."""
        start, end = len(self), len(self) + len(machines)
        self._machines[start:end], self._rewards[start:end] = machines, rewards
        self.tally = self._count_on(self.tally, end)

    def between(self, start: int, end: int) -> Iterator[tuple[int, float]]:
        """The machine and the reward of each round after `start`."""
        return zip(self._machines[start:end].tolist(), self._rewards[start:end].tolist(), strict=True)

    def tally_at(self, rounds: int) -> Tally:
        return self.tally if rounds == len(self) else self._count(rounds)

    def tally_between(self, start: int, end: int) -> Tally:
        """Of the rounds after `start` alone."""
        return self._count_on(replace(Tally.empty(len(self.tally.pulls)), rounds=start), end)

    def recent(self, machine: int, rounds: int) -> tuple[float, ...]:
        """The machine's latest rewards after this many rounds, oldest first."""
        for start in (max(0, rounds - _LANDMARK), 0):
            pulled = start + (self._machines[start:rounds] == machine).nonzero()[0][-RECENT:]
            if not start or len(pulled) >= min(RECENT, self.tally.pulls[machine]):
                break
        return tuple(self._rewards[pulled].tolist())

    def _count(self, rounds: int) -> Tally:
        while len(self._landmarks) <= rounds // _LANDMARK:
            self._landmarks.append(self._count_on(self._landmarks[-1], len(self._landmarks) * _LANDMARK))
        return self._count_on(self._landmarks[rounds // _LANDMARK], rounds)

    def _count_on(self, earlier: Tally, rounds: int) -> Tally:
        machines = np.concatenate(
            [np.arange(len(earlier.pulls)), self._machines[earlier.rounds : rounds]], dtype=np.intp
        )
        rewards = self._rewards[earlier.rounds : rounds]
        # bincount adds in order, so these equal the running sums to the last bit.
        return Tally(
            np.bincount(machines, np.append(earlier.pulls, np.ones_like(rewards))).astype(int).tolist(),
            np.bincount(machines, np.append(earlier.totals, rewards)).tolist(),
            np.bincount(machines, np.append(earlier.squares, rewards * rewards)).tolist(),
            rounds,
            int(self._machines[rounds - 1]) if rounds else None,
        )
