"""A batch of runs: its machines, and what one player's pulls in it came to."""

import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotlab.model import luck, regret
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

Counts = NDArray[np.int64]
STOP, PULLS_DONE, FAILED_RUN = range(3)  # the cells of a `control`


class Batch(NamedTuple):
    seeds: NDArray[np.uint64]
    dealt: Floats  # machines × (first value, second value, gap, mean) × runs

    @property
    def gaps(self) -> Floats:
        return self.dealt[:, 2]

    @property
    def means(self) -> Floats:
        return self.dealt[:, 3]


class Records(NamedTuple):
    checkpoints: Counts  # rounds, rising; play ends at the last
    regret: Floats  # checkpoints × runs
    best_pulls: Counts  # by each checkpoint, over all runs
    pulls: Counts  # of each machine, over all runs
    trace: Floats  # (machine, reward) × runs × rounds; it may have no rounds


def deal_batch(scenario: Scenario, seed: int, first: int, runs: int) -> Batch:
    """Deal's arithmetic, given an array of seeds in place of one."""
    seeds: Any = luck.run_seed(seed, np.arange(first, first + runs, dtype=np.uint64))  # type: ignore[arg-type]
    dealt = np.zeros((len(scenario.machines), 4, runs))
    for index, machine in enumerate(scenario.machines):
        values = machine.values(seeds, index)
        dealt[index, 0], dealt[index, 1], dealt[index, 3] = values[0], values[-1], machine.kind.mean(values)
    dealt[:, 2] = regret.gaps(dealt[:, 3, : runs if scenario.has_ranges else 1])
    return Batch(seeds, dealt)


def new_records(batch: Batch, checkpoints: Counts, traced: bool = False) -> Records:
    return Records(
        checkpoints,
        np.empty((len(checkpoints), len(batch.seeds))),
        np.zeros(len(checkpoints), np.int64),
        np.zeros(len(batch.dealt), np.int64),
        np.zeros((2, len(batch.seeds), checkpoints[-1] if traced else 0)),
    )


def new_control() -> Counts:
    """Shared between a thread that plays a batch and the one that watches over it."""
    control = np.zeros(32, np.int64)[:3]  # the spare room keeps other threads' controls off its cache line
    control[FAILED_RUN] = -1
    return control


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
