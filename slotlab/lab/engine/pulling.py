"""Track.pull, for every lane at once."""

from typing import Any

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
    Lanes,
    Machines,
    at,
    cell,
)
from slotlab.model.kinds import pay_bernoulli, pay_fixed, pay_gaussian, pay_table, pay_uniform
from slotlab.model.luck import draw_for
from slotlab.model.players.algorithm import Needs, stats_from

KIND_BITS: dict[Any, int] = {pay_bernoulli: 1, pay_fixed: 2, pay_gaussian: 4, pay_uniform: 8, pay_table: 16}


def pull(lanes: Lanes, width: int, machines: Machines, sigma: float, needs: Needs) -> None:
    """Leaves each chosen machine's reward and new statistics in `work`."""
    work, bits, count = lanes.work, lanes.bits, len(machines.kinds)
    _fetch(lanes, width, count, (FIRST_VALUE, PULLS, TOTAL))
    if machines.present & (4 | 8):
        _fetch(lanes, width, count, (SECOND_VALUE,))
    for lane in range(width):
        pulls = work[cell(PULLS, lane)] + 1
        bits[cell(LUCK, lane)] = draw_for(bits[cell(REWARD_KEY, lane)], lanes.chosen[lane], int(pulls))
        work[cell(PULLS, lane)] = pulls
        if needs.error:  # here, its square root overlaps the hashing
            work[cell(ERROR, lane)] = stats_from(0, pulls, 0.0, 0.0, sigma, ()).error
    _pay_all(lanes, width, machines)
    for lane in range(width):
        total = work[cell(TOTAL, lane)] + work[cell(REWARD, lane)]
        if needs.rescoring:  # otherwise it is read only once, and is worked out then
            work[cell(MEAN, lane)] = stats_from(0, work[cell(PULLS, lane)], total, 0.0, sigma, ()).mean
        work[cell(TOTAL, lane)] = total
    if needs.squares:
        _fetch(lanes, width, count, (SQUARES,))
        for lane in range(width):
            work[cell(SQUARES, lane)] += work[cell(REWARD, lane)] * work[cell(REWARD, lane)]


def keep(lanes: Lanes, width: int, count: int, needs: Needs) -> None:
    """Copies from `work` what later rounds will need."""
    if not needs.rescoring:
        _store(lanes, width, count, (PULLS, TOTAL))
    elif needs.error:
        _store(lanes, width, count, (PULLS, TOTAL, MEAN, ERROR))
    else:
        _store(lanes, width, count, (PULLS, TOTAL, MEAN))
    if needs.squares:
        _store(lanes, width, count, (SQUARES,))


def _pay_all(lanes: Lanes, width: int, machines: Machines) -> None:
    _pay(lanes, width, machines, 1, pay_bernoulli)
    _pay(lanes, width, machines, 2, pay_fixed)
    _pay(lanes, width, machines, 4, pay_gaussian)
    _pay(lanes, width, machines, 8, pay_uniform)
    for lane in range(width if machines.present & 16 else 0):
        machine = np.uint64(lanes.chosen[lane])
        if machines.kinds[machine] == 16:
            lanes.work[cell(REWARD, lane)] = pay_table(lanes.bits[cell(LUCK, lane)], machines.tables[machine])


def _pay(lanes: Lanes, width: int, machines: Machines, kind: int, pay: Any) -> None:
    work, bits, chosen = lanes.work, lanes.bits, lanes.chosen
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
    state, work, chosen = lanes.state, lanes.work, lanes.chosen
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
    state, work, chosen = lanes.state, lanes.work, lanes.chosen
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
