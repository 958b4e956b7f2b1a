"""The compiled loop. It makes the game's own pulls, and holds no formula of its own."""

from collections.abc import Callable

from slotlab.lab.batch import PULLS_DONE, STOP, Records
from slotlab.lab.engine.choosing import choose_by_lot, choosing_highest, roll_dice
from slotlab.lab.engine.lanes import (
    BANKED_BEST,
    BANKED_REGRET,
    BEST_PULLS,
    DICE_KEY,
    DRIFT_KEY,
    ERROR,
    FIELDS,
    GAP,
    LANES,
    PLAYING,
    PULLS,
    REGRET,
    REWARD,
    REWARD_KEY,
    STAGE,
    Array,
    Job,
    Lanes,
    at,
    cell,
    padded,
)
from slotlab.lab.engine.moving import NEVER, move
from slotlab.lab.engine.pulling import keep, pull
from slotlab.lab.engine.scoring import Scoring
from slotlab.model.luck import DICE, DRIFT, REWARDS, stream
from slotlab.model.players.algorithm import Algorithm, stats_from
from slotlab.model.regret import by_machine


def main_loop(algorithm: Algorithm, scoring: Scoring) -> Callable[[Array, Job, Records, Lanes], None]:
    """The loop for one algorithm. What it takes from here is constant to the compiler, which drops what is unused."""
    score_of, survey, score_all, score_chosen, update, forget = scoring
    choose, needs = choose_by_lot if algorithm.by_lot else choosing_highest(score_of), algorithm.needs

    def play_round(lanes: Lanes, width: int, t: int, job: Job) -> None:
        count = job.briefing.machines
        first_scored = count * job.warm_up + 1
        roll_dice(lanes, width if needs.dice else 0, t)
        survey(lanes, width, t, job)
        if t < first_scored:
            for lane in range(width):
                lanes.chosen[lane] = (t - 1) % count
        elif t == first_scored or not job.commits:
            if t == first_scored or needs.rescoring:
                score_all(lanes, width, t, job)
            choose(lanes, width, t, job, needs.dice)
        pull(lanes, width, job.machines, job.briefing.sigma, needs)
        if t >= first_scored and not job.commits:
            score_chosen(lanes, width, t, job)
        keep(lanes, width, count, needs)
        update(lanes, width, t, job)

    def play_runs(seeds: Array, job: Job, records: Records, lanes: Lanes) -> None:
        for first in range(0, len(seeds), LANES):
            width, t, due = min(LANES, len(seeds) - first), 0, 1
            _begin(lanes, width, seeds, first, job)
            forget(lanes, padded(width), t, job)
            for checkpoint in range(len(records.checkpoints) + 1):  # one more, to end the runs
                last = checkpoint == len(records.checkpoints)
                end = t + 1 if last else records.checkpoints[checkpoint]
                while t < end and due != NEVER:
                    t += 1
                    if t == due or last:
                        due = move(lanes, width, first, t, job, records, last)
                    if due == NEVER:
                        break
                    play_round(lanes, padded(width), t, job)
                    for lane in range(width if records.trace.shape[2] else 0):
                        records.trace[0, first + lane, t - 1] = lanes.chosen[lane]
                        records.trace[1, first + lane, t - 1] = lanes.work[cell(REWARD, lane)]
                    job.control[PULLS_DONE] += width
                    if job.control[STOP]:
                        return
                if not last:
                    _record_checkpoint(records, first, checkpoint, lanes, width)

    return play_runs


def _begin(lanes: Lanes, width: int, seeds: Array, first: int, job: Job) -> None:
    """Gives each lane its run's luck and machines, with nothing pulled."""
    state, bits, size = lanes.state, lanes.bits, padded(width)
    for lane in range(size):
        seed = seeds[first + lane if lane < width else first]
        bits[cell(REWARD_KEY, lane)], bits[cell(DICE_KEY, lane)] = stream(seed, REWARDS), stream(seed, DICE)
        bits[cell(DRIFT_KEY, lane)], lanes.work[cell(PLAYING, lane)] = stream(seed, DRIFT), 1
        for row in (BANKED_REGRET, BANKED_BEST, STAGE):
            lanes.work[cell(row, lane)] = 0
    untried = stats_from(0, 0, 0.0, 0.0, job.briefing.sigma, ())
    for machine in range(job.briefing.machines):
        for row in range(PULLS):
            values = job.machines.dealt[machine, row, first:]
            for lane in range(width):
                state[at(row, lane, machine)] = values[lane]
            for lane in range(width, size):
                state[at(row, lane, machine)] = values[0]
        for row in range(PULLS, FIELDS):
            for lane in range(size):
                state[at(row, lane, machine)] = untried.error if row == ERROR else 0.0


def _record_checkpoint(records: Records, run: int, checkpoint: int, lanes: Lanes, width: int) -> None:
    """`run` is the one in the first lane."""
    state, work = lanes.state, lanes.work
    for lane in range(width):
        work[cell(REGRET, lane)] = work[cell(BEST_PULLS, lane)] = 0
    for machine in range(len(records.pulls)):
        for lane in range(width):
            gap, pulls = state[at(GAP, lane, machine)], state[at(PULLS, lane, machine)]
            work[cell(REGRET, lane)] += by_machine(gap, pulls)
            work[cell(BEST_PULLS, lane)] += pulls if gap == 0 else 0.0
    regret, best_pulls = records.regret[checkpoint, run:], 0
    for lane in range(width):
        playing = work[cell(PLAYING, lane)]
        regret[lane] = max(0.0, work[cell(BANKED_REGRET, lane)] + playing * work[cell(REGRET, lane)])
        best_pulls += int(work[cell(BANKED_BEST, lane)] + playing * work[cell(BEST_PULLS, lane)])
    records.best_pulls[checkpoint] += best_pulls
    for row in range(records.memories.shape[1]):
        records.memories[checkpoint, row] = lanes.memories[cell(row, 0)]
