"""A batch of runs: its machines, and what one player's pulls in it came to."""

import os
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from slotlab.model import luck, regret
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

Counts = NDArray[np.int64]
STOP, PULLS_DONE = range(2)  # the cells of a `control`


class Batch(NamedTuple):
    """Some runs' seeds, and the machines that each drew."""

    seeds: NDArray[np.uint64]
    dealt: Floats  # machines × (first value, second value, gap, mean) × runs
    lengths: Counts  # of each run
    starts: Counts  # stages × runs: the pull at which each stretch between changes starts
    stages: Floats  # stages × machines × (first value, second value) × runs

    @property
    def gaps(self) -> Floats:
        return self.dealt[:, 2]

    @property
    def means(self) -> Floats:
        return self.dealt[:, 3]


class Records(NamedTuple):
    """What one player's pulls in a batch came to."""

    checkpoints: Counts  # rounds, rising; play ends at the last
    regret: Floats  # checkpoints × runs
    best_pulls: Counts  # by each checkpoint, over all runs
    pulls: Counts  # of each machine, over all runs
    stuck: NDArray[np.bool_]  # for each run: one worse machine got most of its pulls
    trace: Floats  # (machine, reward) × runs × rounds; it may have no rounds
    memories: Floats  # of a single run, checkpoints × every machine's numbers; it may have none


def deal_batch(scenario: Scenario, seed: int, first: int, runs: int) -> Batch:
    """Deal's arithmetic, given an array of seeds in place of one."""
    seeds: Any = luck.run_seed(seed, np.arange(first, first + runs, dtype=np.uint64))  # type: ignore[arg-type]
    dealt = np.zeros((len(scenario.machines), 4, runs))
    for index, machine in enumerate(scenario.machines):
        values = machine.values(seeds, index)
        dealt[index, 0], dealt[index, 1], dealt[index, 3] = values[0], values[-1], machine.kind.mean(values)
    dealt[:, 2] = regret.gaps(dealt[:, 3, : runs if scenario.has_ranges else 1])
    return Batch(
        seeds, dealt, scenario.world.length(seeds, scenario.pulls), *scenario.world.stages(seeds, dealt[:, :2])
    )


def new_records(batch: Batch, checkpoints: Counts, traced: bool = False, remembered: int = 0) -> Records:
    return Records(
        checkpoints,
        np.empty((len(checkpoints), len(batch.seeds))),
        np.zeros(len(checkpoints), np.int64),
        np.zeros(len(batch.dealt), np.int64),
        np.zeros(len(batch.seeds), bool),
        np.zeros((2, len(batch.seeds), checkpoints[-1] if traced else 0)),
        np.zeros((len(checkpoints), len(batch.dealt) * remembered)),
    )


def new_control() -> Counts:
    """Shared between a thread that plays a batch and the one that watches over it."""
    return np.zeros(32, np.int64)[:2]  # the spare room keeps other threads' controls off its cache line


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
