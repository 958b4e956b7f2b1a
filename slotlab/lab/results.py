"""What many runs add up to."""

from dataclasses import dataclass
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slotlab.lab.batch import Counts
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

Z95 = 1.959964  # standard errors on each side of a 95% interval
SAMPLE_RUNS = 2_000  # only these give their whole curves, so that memory does not grow with runs × pulls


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
