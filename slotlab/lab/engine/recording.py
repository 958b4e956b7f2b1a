"""Copies from the lanes what the results are made of."""

from slotlab.lab.batch import Records
from slotlab.lab.engine.lanes import BEST_PULLS, GAP, PULLS, REGRET, Lanes, at, cell
from slotlab.model.regret import by_machine


def record_checkpoint(records: Records, run: int, checkpoint: int, lanes: Lanes, width: int, count: int) -> None:
    """`run` is the one in the first lane."""
    state, work, _, _, _ = lanes
    for lane in range(width):
        work[cell(REGRET, lane)] = work[cell(BEST_PULLS, lane)] = 0
    for machine in range(count):
        for lane in range(width):
            gap, pulls = state[at(GAP, lane, machine)], state[at(PULLS, lane, machine)]
            work[cell(REGRET, lane)] += by_machine(gap, pulls)
            work[cell(BEST_PULLS, lane)] += pulls if gap == 0 else 0.0
    regret, best_pulls = records.regret[checkpoint, run:], 0
    for lane in range(width):
        regret[lane] = work[cell(REGRET, lane)]
        best_pulls += int(work[cell(BEST_PULLS, lane)])
    records.best_pulls[checkpoint] += best_pulls


def record_pulls(records: Records, lanes: Lanes, width: int, count: int) -> None:
    for machine in range(count):
        pulls = 0
        for lane in range(width):
            pulls += int(lanes.state[at(PULLS, lane, machine)])
        records.pulls[machine] += pulls
