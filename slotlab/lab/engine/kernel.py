"""The compiled loop. It makes the game's own pulls, and holds no formula of its own."""

from slotlab.lab.batch import FAILED_RUN, STOP, Records
from slotlab.lab.engine.lanes import DICE_KEY, ERROR, FIELDS, LANES, PULLS, REWARD_KEY, Array, Lanes, at, cell, padded
from slotlab.lab.engine.recording import record_checkpoint, record_pulls
from slotlab.lab.engine.rounds import Job, play_rounds
from slotlab.lab.engine.streaks import play_streaks, streaks_pay
from slotlab.model.briefing import Briefing
from slotlab.model.luck import DICE as DICE_STREAM
from slotlab.model.luck import REWARDS, stream
from slotlab.model.players.algorithm import stats_from

HAS_STREAKS = False  # bound afresh for each algorithm when it is compiled

_EVIDENCE = 64  # rounds, at the least, between changes of method


def play_runs(seeds: Array, job: Job, records: Records, lanes: Lanes, ahead: Lanes) -> None:
    """From one checkpoint to the next the runs go round by round, or streak by streak if that has become quicker."""
    briefing, warm_up, _ = job.plan
    count = briefing.machines
    for first in range(0, len(seeds), LANES):
        width = min(LANES, len(seeds) - first)
        _begin(lanes, width, seeds, first, job.machines.dealt, briefing)
        by_streaks, decided, switches = False, count * warm_up, 0
        for checkpoint, end in enumerate(records.checkpoints):
            start = records.checkpoints[checkpoint - 1] if checkpoint else 0
            if HAS_STREAKS and by_streaks:
                for lane in range(width):
                    switches += play_streaks(lanes, lane, ahead, first + lane, start, end, job)
            else:
                switches += play_rounds(lanes, width, first, start, end, job)
            if job.control[STOP] or job.control[FAILED_RUN] >= 0:
                return
            record_checkpoint(records, first, checkpoint, lanes, width, count)
            if HAS_STREAKS and end >= decided + _EVIDENCE:
                by_streaks, decided, switches = streaks_pay(switches, end - decided, width, count), end, 0
        record_pulls(records, lanes, width, count)


def _begin(lanes: Lanes, width: int, seeds: Array, first: int, dealt: Array, briefing: Briefing) -> None:
    state, _, bits, _, _ = lanes
    size = padded(width)
    for lane in range(size):
        seed = seeds[first + lane if lane < width else first]
        bits[cell(REWARD_KEY, lane)], bits[cell(DICE_KEY, lane)] = stream(seed, REWARDS), stream(seed, DICE_STREAM)
    untried = stats_from(0, 0, 0.0, 0.0, briefing.sigma)
    for machine in range(briefing.machines):
        for row in range(PULLS):
            values = dealt[machine, row, first:]
            for lane in range(width):
                state[at(row, lane, machine)] = values[lane]
            for lane in range(width, size):
                state[at(row, lane, machine)] = values[0]
        for row in range(PULLS, FIELDS):
            for lane in range(size):
                state[at(row, lane, machine)] = untried.error if row == ERROR else 0.0
