"""What many runs add up to."""

from dataclasses import dataclass
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slotlab.lab.batch import Counts, Records
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

Z95 = 1.959964  # standard errors on each side of a 95% interval
SAMPLE_RUNS = 2_000  # whole curves kept, so that memory does not grow with runs × pulls
_BLOCK = 128  # runs summed at a time, whatever the batches were, so that threads cannot change the rounding


@dataclass(frozen=True)
class PlayerResult:
    """All regret here is pseudo-regret. Curves have a value for each of `Results.rounds`."""

    player: str
    label: str
    curve: Floats  # the mean over runs
    curve_stderr: Floats
    final_regrets: Floats  # one for each run
    pulls_per_machine: Floats
    best_share: Floats  # a curve: of the pulls so far, the share made on a best machine
    sample_curves: Floats  # of the first SAMPLE_RUNS runs
    note: str  # says why, if it ran interpreted

    @property
    def regret(self) -> float:
        return float(self.curve[-1])

    @property
    def stderr(self) -> float:
        """NaN after a single run."""
        return float(self.curve_stderr[-1])

    def quantiles(self, levels: ArrayLike) -> Floats:
        """Of the final regret, over all runs."""
        return np.asarray(np.quantile(self.final_regrets, np.asarray(levels, float)), float)


class Difference(NamedTuple):
    mean: float
    margin: float  # the half-width of its 95% confidence interval


@dataclass(frozen=True)
class Results:
    scenario: Scenario
    seed: int
    runs: int
    rounds: Counts
    players: tuple[PlayerResult, ...]

    @property
    def pulls(self) -> int:
        return self.scenario.pulls

    @property
    def ranking(self) -> list[int]:
        """The players' indexes, least regret first."""
        return sorted(range(len(self.players)), key=lambda index: self.players[index].regret)

    def difference(self, first: int, second: int) -> Difference:
        """How much more regret the first player has. They shared each run's luck, so runs are compared in pairs."""
        each = self.players[first].final_regrets - self.players[second].final_regrets
        spread = float(each.std(ddof=1)) if self.runs > 1 else nan
        return Difference(float(each.mean()), Z95 * spread / sqrt(self.runs))


class Totals:
    """Gathers one player's batches, in the order of their runs."""

    def __init__(self, runs: int, rounds: Counts, machines: int) -> None:
        self.runs = 0
        self._rounds = rounds
        self._finals = np.empty(runs)
        self._sample = np.empty((min(runs, SAMPLE_RUNS), len(rounds)))
        self._best_pulls, self._pulls = np.zeros(len(rounds), np.int64), np.zeros(machines, np.int64)
        self._sums = np.zeros((2, len(rounds)))
        self._unsummed = np.empty((0, len(rounds)))

    def add(self, records: Records) -> None:
        runs = slice(self.runs, self.runs + len(records.regret))
        self._finals[runs] = records.regret[:, -1]
        self._sample[runs] = records.regret[: len(self._sample[runs])]
        self._best_pulls += records.best_pulls
        self._pulls += records.pulls
        self.runs = runs.stop
        waiting = np.concatenate([self._unsummed, records.regret]) if len(self._unsummed) else records.regret
        whole = len(waiting) - len(waiting) % _BLOCK
        for start in range(0, whole, _BLOCK):
            self._sums += self._moments(waiting[start : start + _BLOCK])
        self._unsummed = waiting[whole:]

    def result(self, player: str, label: str, note: str) -> PlayerResult:
        runs = self.runs
        total, squares = self._sums + self._moments(self._unsummed)
        variance = np.maximum(0, squares - total * total / runs) / (runs - 1 or nan)
        return PlayerResult(
            player,
            label,
            self._sample[0] + total / runs,
            np.sqrt(variance / runs),
            self._finals[:runs],
            self._pulls / runs,
            self._best_pulls / (runs * self._rounds),
            self._sample[:runs],
            note,
        )

    def _moments(self, curves: Floats) -> Floats:
        """Measured from the first run, so that a small spread around a large regret is not rounded away."""
        offsets = curves - self._sample[0]
        return np.array([offsets.sum(axis=0), np.einsum("ij,ij->j", offsets, offsets)])
