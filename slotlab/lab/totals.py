"""Adds batches up, so that the number of threads cannot change even the rounding.

The first runs are kept whole and summed together, however they were shared out. Later batches have a size that does
not depend on the threads, and each is summed by the thread that played it.
"""

from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotlab.lab.batch import Batch, Counts, Records
from slotlab.lab.results import SAMPLE_RUNS, PlayerResult
from slotlab.model.players.player import Player
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

KEPT_RUNS = 2_048  # SAMPLE_RUNS, rounded up to fill the engine's lanes


class Moments(NamedTuple):
    """The mean and the spread of some runs' curves."""

    runs: int
    mean: Floats  # at each checkpoint
    scatter: Floats  # the sum of squared distances from that mean

    def merged(self, other: "Moments") -> "Moments":
        """Chan, Golub and LeVeque (1979)."""
        runs, shift = self.runs + other.runs, other.mean - self.mean
        share = other.runs / runs
        return Moments(runs, self.mean + shift * share, self.scatter + other.scatter + shift**2 * self.runs * share)


class Summary(NamedTuple):
    """What is kept of one player's batch."""

    curves: Floats | Moments  # checkpoints × runs, if they are to be kept
    final_regrets: Floats
    stuck: NDArray[np.bool_]
    best_pulls: Counts
    pulls: Counts
    best_machines: int  # over all runs
    made: Counts  # pulls by each checkpoint, over all runs


def summarise(batch: Batch, records: Records, first_run: int) -> Summary:
    finals = records.regret[-1].copy()
    curves = records.regret if first_run < KEPT_RUNS else _moments(records.regret)
    lengths, runs = np.unique(batch.lengths, return_counts=True)
    made = np.minimum.outer(records.checkpoints, lengths) @ runs
    return Summary(curves, finals, records.stuck, records.best_pulls, records.pulls, int((batch.gaps == 0).sum()), made)


def blind_pulls(scenario: Scenario, player: Player) -> int:
    """How many of its first pulls go by the machines' order alone, in a world where they hold still."""
    if scenario.world.moves:
        return 0
    return scenario.pulls if player.algorithm.blind else player.plan(scenario.briefing).warm_up * len(scenario.machines)


def _moments(regret: Floats) -> Moments:
    """Overwrites `regret`. It measures from the first run, so that rounding cannot swallow a small spread."""
    first, runs = regret[:, 0].copy(), regret.shape[1]
    regret -= first[:, None]
    total, squares = np.einsum("ij->i", regret), np.einsum("ij,ij->i", regret, regret)
    return Moments(runs, first + total / runs, np.maximum(0, squares - total * total / runs))


class Totals:
    """Gathers one player's batches, in the order of their runs."""

    def __init__(self, runs: int, rounds: Counts, machines: int) -> None:
        self.runs = 0
        self._best_machines, self._made = 0, np.zeros(len(rounds), np.int64)
        self._rounds = rounds
        self._finals, self._stuck = np.empty(runs), np.empty(runs, bool)
        self._kept = np.empty((len(rounds), min(runs, KEPT_RUNS)))
        self._later = Moments(0, np.zeros(len(rounds)), np.zeros(len(rounds)))
        self._best_pulls, self._pulls = np.zeros(len(rounds), np.int64), np.zeros(machines, np.int64)

    def add(self, summary: Summary) -> None:
        runs = slice(self.runs, self.runs + len(summary.final_regrets))
        self._finals[runs], self._stuck[runs] = summary.final_regrets, summary.stuck
        if isinstance(summary.curves, Moments):
            self._later = self._later.merged(summary.curves)
        else:
            self._kept[:, runs] = summary.curves
        self._best_pulls += summary.best_pulls
        self._pulls += summary.pulls
        self._made += summary.made
        self._best_machines += summary.best_machines
        self.runs = runs.stop

    def result(self, player: str, label: str, note: str, blind: int) -> PlayerResult:
        """The first `blind` pulls go by the machines' order alone, so their best share is averaged over every order."""
        kept = self._kept[:, : self.runs]
        runs, mean, scatter = _moments(kept.copy()).merged(self._later)
        by_chance = self._best_machines / len(self._pulls)
        return PlayerResult(
            player,
            label,
            mean,
            np.sqrt(scatter / (runs - 1 or nan) / runs),
            self._finals[:runs],
            self._stuck[:runs],
            self._pulls / runs,
            np.where(self._rounds <= blind, by_chance / runs, self._best_pulls / self._made),
            self._made / runs,
            kept.T[:SAMPLE_RUNS],
            note,
        )
