"""Track.pull, for every lane at once."""

from typing import Any, NamedTuple

import numpy as np

from slotlab.lab.engine.lanes import (
    ERROR,
    FEW,
    FIRST_VALUE,
    LUCK,
    MEAN,
    PULLS,
    REWARD,
    REWARD_KEY,
    SECOND_VALUE,
    SPARE,
    SQUARES,
    TOTAL,
    Array,
    Lanes,
    at,
    cell,
)
from slotlab.model.kinds import pay_bernoulli, pay_fixed, pay_gaussian, pay_table, pay_uniform
from slotlab.model.luck import draw_for
from slotlab.model.players.algorithm import stats_from

NEEDS_SQUARES = NEEDS_ERROR = False  # bound afresh for each algorithm when it is compiled

KIND_BITS: dict[Any, int] = {pay_bernoulli: 1, pay_fixed: 2, pay_gaussian: 4, pay_uniform: 8, pay_table: 16}


class Machines(NamedTuple):
    kinds: Array  # each machine's entry in KIND_BITS
    present: int  # all of those together
    tables: Array  # each machine's pay table, padded to one length
    dealt: Array  # machines × the rows from FIRST_VALUE to TRUE_MEAN × runs


def pull(lanes: Lanes, width: int, machines: Machines, sigma: float) -> None:
    """Leaves each chosen machine's new statistics in `work`."""
    work, count = lanes.work, len(machines.kinds)
    _fetch(lanes, width, count, (FIRST_VALUE, PULLS, TOTAL))
    if machines.present & (4 | 8):
        _fetch(lanes, width, count, (SECOND_VALUE,))
    if NEEDS_SQUARES:
        _fetch(lanes, width, count, (SQUARES,))
    draw_rewards(lanes, width, machines, sigma)
    for lane in range(width):
        reward = work[cell(REWARD, lane)]
        total = work[cell(TOTAL, lane)] + reward
        work[cell(MEAN, lane)] = stats_from(0, work[cell(PULLS, lane)], total, 0.0, sigma).mean
        work[cell(TOTAL, lane)] = total
        if NEEDS_SQUARES:
            work[cell(SQUARES, lane)] += reward * reward


def draw_rewards(lanes: Lanes, width: int, machines: Machines, sigma: float) -> None:
    """Counts one more pull of each machine in `work`, with its new error, and works out what that pull pays."""
    _, work, bits, chosen, _ = lanes
    for lane in range(width):
        pulls = work[cell(PULLS, lane)] + 1
        bits[cell(LUCK, lane)] = draw_for(bits[cell(REWARD_KEY, lane)], chosen[lane], int(pulls))
        work[cell(PULLS, lane)] = pulls
        if NEEDS_ERROR:  # here, its square root overlaps the hashing
            work[cell(ERROR, lane)] = stats_from(0, pulls, 0.0, 0.0, sigma).error

    _pay(lanes, width, machines, 1, pay_bernoulli)
    _pay(lanes, width, machines, 2, pay_fixed)
    _pay(lanes, width, machines, 4, pay_gaussian)
    _pay(lanes, width, machines, 8, pay_uniform)
    for lane in range(width if machines.present & 16 else 0):
        machine = np.uint64(chosen[lane])
        if machines.kinds[machine] == 16:
            work[cell(REWARD, lane)] = pay_table(bits[cell(LUCK, lane)], machines.tables[machine])


def keep(lanes: Lanes, width: int, count: int, score_is_ready: bool) -> None:
    """Copies from `work` what later rounds will need."""
    if score_is_ready:
        _store(lanes, width, count, (PULLS, TOTAL))
    elif NEEDS_ERROR:
        _store(lanes, width, count, (PULLS, TOTAL, MEAN, ERROR))
    else:
        _store(lanes, width, count, (PULLS, TOTAL, MEAN))
    if NEEDS_SQUARES:
        _store(lanes, width, count, (SQUARES,))


def _pay(lanes: Lanes, width: int, machines: Machines, kind: int, pay: Any) -> None:
    _, work, bits, chosen, _ = lanes
    if not machines.present & kind:
        return
    mixed = machines.present != kind
    row = SPARE if mixed else REWARD  # in a mix, work out every lane's reward and keep those of this kind
    for lane in range(width):
        work[cell(row, lane)] = pay(
            bits[cell(LUCK, lane)], (work[cell(FIRST_VALUE, lane)], work[cell(SECOND_VALUE, lane)])
        )
    for lane in range(width if mixed else 0):
        ours = machines.kinds[np.uint64(chosen[lane])] == kind
        work[cell(REWARD, lane)] = work[cell(row if ours else REWARD, lane)]


def _fetch(lanes: Lanes, width: int, count: int, rows: tuple[int, ...]) -> None:
    state, work, _, chosen, _ = lanes
    if count > FEW:
        for lane in range(width):
            machine = chosen[lane]
            for n in range(len(rows)):
                work[cell(rows[n], lane)] = state[at(rows[n], lane, machine)]
        return
    for lane in range(width):
        machine = chosen[lane]
        for n in range(len(rows)):
            value = state[at(rows[n], lane, 0)]
            for other in range(1, FEW):  # a constant, so that this is unrolled
                theirs = state[at(rows[n], lane, other)]
                value = theirs if machine == other else value
            work[cell(rows[n], lane)] = value


def _store(lanes: Lanes, width: int, count: int, rows: tuple[int, ...]) -> None:
    state, work, _, chosen, _ = lanes
    if count > FEW:
        for lane in range(width):
            machine = chosen[lane]
            for n in range(len(rows)):
                state[at(rows[n], lane, machine)] = work[cell(rows[n], lane)]
        return
    for machine in range(count):
        for lane in range(width):
            if chosen[lane] == machine:
                for n in range(len(rows)):
                    state[at(rows[n], lane, machine)] = work[cell(rows[n], lane)]
