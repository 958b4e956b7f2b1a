"""The compiled loop. It follows the game step for step, and holds no formula of its own."""

from slotlab.lab.batch import FAILED_RUN, PULLS_DONE, STOP, Records
from slotlab.lab.engine.choosing import choose, roll_dice
from slotlab.lab.engine.lanes import (
    DICE_KEY,
    ERROR,
    FIELDS,
    GAP,
    LANES,
    PULLS,
    REWARD,
    REWARD_KEY,
    TOP,
    Array,
    Lanes,
    at,
    cell,
)
from slotlab.lab.engine.pulling import Machines, keep, pull
from slotlab.lab.engine.scoring import score_all, score_chosen
from slotlab.model.briefing import Briefing
from slotlab.model.luck import DICE as DICE_STREAM
from slotlab.model.luck import REWARDS, stream
from slotlab.model.players.algorithm import Plan, stats_from
from slotlab.model.regret import by_machine

COMMITS = STEADY = PEEKS = STORES_SCORES = ROLLS_DICE = False  # bound afresh for each algorithm when it is compiled


def play_runs(seeds: Array, machines: Machines, plan: Plan, records: Records, lanes: Lanes, control: Array) -> None:
    briefing, warm_up, arguments = plan
    state, work, _, chosen, _ = lanes
    count = briefing.machines
    for first in range(0, len(seeds), LANES):
        width = min(LANES, len(seeds) - first)
        _begin(lanes, width, seeds, first, machines.dealt, briefing)
        scored, checkpoint = False, 0
        for t in range(1, records.checkpoints[-1] + 1):
            if t <= count * warm_up:
                for lane in range(width):
                    chosen[lane] = (t - 1) % count
            elif not (COMMITS and scored):
                roll_dice(lanes, width if ROLLS_DICE else 0, t)
                if STORES_SCORES and not (STEADY and scored):
                    failed = score_all(lanes, width, t, briefing, arguments)
                    if failed >= 0:
                        control[FAILED_RUN] = first + failed
                        return
                choose(lanes, width, t, briefing, arguments)
                scored = True

            pull(lanes, width, machines, briefing.sigma)
            rescore = STEADY and scored and not PEEKS
            if rescore:
                score_chosen(lanes, width, t, briefing, arguments)
            keep(lanes, width, count, rescore)

            for lane in range(width if records.trace.shape[2] else 0):
                records.trace[0, first + lane, t - 1] = chosen[lane]
                records.trace[1, first + lane, t - 1] = work[cell(REWARD, lane)]
            if t == records.checkpoints[checkpoint]:
                _record(lanes, width, count, records, first, checkpoint)
                checkpoint += 1
            control[PULLS_DONE] += width
            if control[STOP]:
                return
        for machine in range(count):
            for lane in range(width):
                records.pulls[machine] += int(state[at(PULLS, lane, machine)])


def _begin(lanes: Lanes, width: int, seeds: Array, first: int, dealt: Array, briefing: Briefing) -> None:
    state, _, bits, _, _ = lanes
    for lane in range(width):
        bits[cell(REWARD_KEY, lane)] = stream(seeds[first + lane], REWARDS)
        bits[cell(DICE_KEY, lane)] = stream(seeds[first + lane], DICE_STREAM)
    untried = stats_from(0, 0, 0.0, 0.0, briefing.sigma)
    for machine in range(briefing.machines):
        for row in range(PULLS):
            values = dealt[machine, row, first:]
            for lane in range(width):
                state[at(row, lane, machine)] = values[lane]
        for row in range(PULLS, FIELDS):
            for lane in range(width):
                state[at(row, lane, machine)] = untried.error if row == ERROR else 0.0


def _record(lanes: Lanes, width: int, count: int, records: Records, first: int, checkpoint: int) -> None:
    state, work, _, _, _ = lanes
    for lane in range(width):
        work[cell(TOP, lane)] = 0
    best_pulls = 0
    for machine in range(count):
        for lane in range(width):
            gap, pulls = state[at(GAP, lane, machine)], state[at(PULLS, lane, machine)]
            work[cell(TOP, lane)] += by_machine(gap, pulls)
            best_pulls += int(pulls) * (gap == 0)
    records.best_pulls[checkpoint] += best_pulls
    column = records.regret[first:, checkpoint]
    for lane in range(width):
        column[lane] = work[cell(TOP, lane)]
