"""A World, for every lane at once: changes, drift and endings.

Regret is Σ gap × pulls, worked out only at checkpoints. When the gaps move, what that sum would lose is banked.
"""

from slotlab.lab.batch import Records
from slotlab.lab.engine.lanes import (
    BANKED_BEST,
    BANKED_REGRET,
    DRIFT_KEY,
    FIRST_VALUE,
    GAP,
    PLAYING,
    PULLS,
    SECOND_VALUE,
    SPARE,
    STAGE,
    TRUE_MEAN,
    Job,
    Lanes,
    at,
    cell,
)
from slotlab.model.luck import draw_for, normal
from slotlab.model.regret import by_machine, is_astray, is_stuck
from slotlab.model.world import reflected

NEVER = 2**62


def move(lanes: Lanes, width: int, first: int, t: int, job: Job, records: Records, last: bool) -> int:
    """Readies round t, or with `last` ends every run. Returns the next round that needs it, or else NEVER."""
    work, (lengths, starts, stages, drift), due = lanes.work, job.moves, NEVER
    drifts = drift > 0 and t > 1 and not last
    if drifts:
        _drift(lanes, width, t, job)
    low, high = (0, width) if drifts else (width, 0)  # the lanes whose means have moved
    for lane in range(width):
        run, stage = first + lane, int(work[cell(STAGE, lane)]) + 1
        if work[cell(PLAYING, lane)] and (last or t > lengths[run]):
            _end(lanes, lane, run, t - 1, job, records)
        if not work[cell(PLAYING, lane)]:
            continue
        if stage < len(starts) and starts[stage, run] == t:
            for machine in range(job.briefing.machines):
                lanes.state[at(FIRST_VALUE, lane, machine)] = stages[stage, machine, 0, run]
                lanes.state[at(TRUE_MEAN, lane, machine)] = stages[stage, machine, 0, run]
                lanes.state[at(SECOND_VALUE, lane, machine)] = stages[stage, machine, 1, run]
            work[cell(STAGE, lane)] = stage
            low, high, stage = min(low, lane), max(high, lane + 1), stage + 1
        due = min(due, lengths[run] + 1, t + 1 if drift else starts[stage, run] if stage < len(starts) else NEVER)
    _bank_new_gaps(lanes, low, high, job.briefing.machines)
    return due


def _drift(lanes: Lanes, width: int, t: int, job: Job) -> None:
    """TRUE_MEAN holds the walk before any reflection."""
    state = lanes.state
    for machine in range(job.briefing.machines):
        for lane in range(width):
            step = job.moves.drift * normal(draw_for(lanes.bits[cell(DRIFT_KEY, lane)], machine, t))
            state[at(TRUE_MEAN, lane, machine)] = walk = state[at(TRUE_MEAN, lane, machine)] + step
            state[at(FIRST_VALUE, lane, machine)] = reflected(walk) if job.briefing.win_or_lose else walk


def _bank_new_gaps(lanes: Lanes, low: int, high: int, count: int) -> None:
    state, work = lanes.state, lanes.work
    for machine in range(count):
        for lane in range(low, high):
            mean = state[at(FIRST_VALUE, lane, machine)]
            work[cell(SPARE, lane)] = max(mean, work[cell(SPARE, lane)]) if machine else mean
    for machine in range(count):
        for lane in range(low, high):
            old, new = state[at(GAP, lane, machine)], work[cell(SPARE, lane)] - state[at(FIRST_VALUE, lane, machine)]
            pulls = state[at(PULLS, lane, machine)] * work[cell(PLAYING, lane)]
            work[cell(BANKED_REGRET, lane)] += by_machine(old - new, pulls)
            work[cell(BANKED_BEST, lane)] += (pulls if old == 0 else 0.0) - (pulls if new == 0 else 0.0)
            state[at(GAP, lane, machine)] = new


def _end(lanes: Lanes, lane: int, run: int, rounds: int, job: Job, records: Records) -> None:
    """The lane goes on pulling beside the others, but nothing more of it is counted."""
    work, stuck = lanes.work, False
    for machine in range(job.briefing.machines):
        gap, pulls = lanes.state[at(GAP, lane, machine)], lanes.state[at(PULLS, lane, machine)]
        records.pulls[machine] += int(pulls)
        work[cell(BANKED_REGRET, lane)] += by_machine(gap, pulls)
        work[cell(BANKED_BEST, lane)] += pulls if gap == 0 else 0.0
        stuck |= is_stuck(gap, pulls, rounds)
    records.stuck[run] = is_astray(work[cell(BANKED_BEST, lane)], rounds) if job.briefing.moves else stuck
    work[cell(PLAYING, lane)] = 0
