"""Plays runs side by side, round by round, as the game does."""

from typing import NamedTuple

from slotlab.lab.batch import FAILED_RUN, PULLS_DONE, STOP
from slotlab.lab.engine.choosing import choose, roll_dice
from slotlab.lab.engine.lanes import PREVIOUS, REWARD, Array, Lanes, cell, padded
from slotlab.lab.engine.pulling import Machines, keep, pull
from slotlab.lab.engine.scoring import score_all, score_chosen
from slotlab.model.luck import below, draw
from slotlab.model.players.algorithm import Plan

# Bound afresh for each algorithm when it is compiled.
COMMITS = STEADY = PEEKS = STORES_SCORES = ROLLS_DICE = HAS_STREAKS = False


class Job(NamedTuple):
    plan: Plan
    machines: Machines
    trace: Array  # as in Records
    control: Array


def play_rounds(lanes: Lanes, width: int, run: int, start: int, end: int, job: Job) -> int:
    """The rounds after `start`, with `run` in the first lane. Returns about how often a run switched machine."""
    (briefing, warm_up, arguments), machines, trace, control = job
    count, size, switches = briefing.machines, padded(width), 0
    first_scored = count * warm_up + 1
    for t in range(start + 1, end + 1):
        if t < first_scored:
            for lane in range(size):
                lanes.chosen[lane] = (t - 1) % count
        elif t == first_scored or not COMMITS:
            roll_dice(lanes, size if ROLLS_DICE else 0, t)
            if STORES_SCORES and (t == first_scored or not STEADY):
                failed = score_all(lanes, size, t, briefing, arguments)
                if failed >= 0:
                    control[FAILED_RUN] = run + failed
                    break
            choose(lanes, size, t, briefing, arguments)
            # About one round in eight, at uneven gaps so that no cycle of pulls can hide between them.
            if HAS_STREAKS and below(draw(0, t), 8) == 0:
                switches += 8 * _count_switches(lanes, width)

        pull(lanes, size, machines, briefing.sigma)
        rescore = STEADY and t >= first_scored and not PEEKS
        if rescore:
            score_chosen(lanes, size, t, briefing, arguments)
        keep(lanes, size, count, rescore)

        for lane in range(width if trace.shape[2] else 0):
            trace[0, run + lane, t - 1] = lanes.chosen[lane]
            trace[1, run + lane, t - 1] = lanes.work[cell(REWARD, lane)]
        control[PULLS_DONE] += width
        if control[STOP]:
            break
    return switches


def _count_switches(lanes: Lanes, width: int) -> int:
    """How many lanes are on another machine than when it last looked."""
    switches = 0
    for lane in range(width):
        switches += lanes.chosen[lane] != int(lanes.bits[cell(PREVIOUS, lane)])
        lanes.bits[cell(PREVIOUS, lane)] = lanes.chosen[lane]
    return switches
