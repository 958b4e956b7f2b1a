"""Plays one run many rounds at a time, for as long as it stays on one machine.

A machine's rewards do not depend on when it is pulled, so they can be drawn ahead: each lane of `ahead` holds the same
run one pull later than the lane before. While the machine's score stays above the most that a rival could reach, no
rival needs a look. Any round in doubt goes to `play_rounds`, so the pulls are the very ones that it would have made.
"""

from math import inf
from typing import Any

import numpy as np

from slotlab.lab.batch import PULLS_DONE, STOP
from slotlab.lab.engine.lanes import (
    FIELDS,
    FIRST_VALUE,
    LANES,
    MEAN,
    PULLS,
    REWARD,
    REWARD_KEY,
    SECOND_VALUE,
    SQUARES,
    TOTAL,
    Lanes,
    at,
    cell,
    one_lane,
    read_stats,
)
from slotlab.lab.engine.pulling import Machines, draw_rewards
from slotlab.lab.engine.rounds import Job, play_rounds
from slotlab.lab.engine.scoring import score_one
from slotlab.model.players.algorithm import Plan, make_turn, stats_from

# Bound afresh for each algorithm when it is compiled.
score: Any = None
COMMITS = STEADY = NEEDS_SQUARES = False

_ONE: Any = np.int64(1)  # for a plain 1, numba would compile `play_rounds` over again
_ROUNDING = 1e-11  # more than rounding can take off a rising score, as a share of the rewards' range


def streaks_pay(switches: int, rounds: int, width: int, count: int) -> bool:
    """A measured rule, which sets only the speed. Rounds are cheap when many runs share them, or machines are few."""
    break_even = 2 + width * (1 + 8 / count)  # the length of a streak
    return switches * break_even < rounds * width


def play_streaks(lanes: Lanes, lane: int, ahead: Lanes, run: int, start: int, end: int, job: Job) -> int:
    """The rounds after `start`, for one lane. Returns how many were in doubt, which is about how often it switched."""
    t, doubts = start, 0
    while t < end and not job.control[STOP]:
        hoped, bar = _reach(lanes, lane, t, min(LANES, end - t), job.plan)
        rounds = _ride(lanes, lane, ahead, t, hoped, bar, job) if hoped else 0
        for step in range(rounds if job.trace.shape[2] else 0):
            job.trace[0, run, t + step] = lanes.chosen[lane]
            job.trace[1, run, t + step] = ahead.work[cell(REWARD, step)]
        job.control[PULLS_DONE] += rounds
        t += rounds
        if not hoped:
            play_rounds(one_lane(lanes, lane), _ONE, run, t, t + 1, job)
            t, doubts = t + 1, doubts + 1
    return doubts


def _reach(lanes: Lanes, lane: int, t: int, rounds: int, plan: Plan) -> tuple[int, float]:
    """Looks up to `rounds` ahead for a bar that the chosen machine is above now, and that no rival will pass by then.

    Returns how far the bar holds, and the bar. It holds for 0 rounds if the very next one is in doubt.
    """
    machine = lanes.chosen[lane]
    lead = _score(lanes, lane, machine, t + 1, plan)
    while rounds:
        bar = -inf
        for rival in range(0 if COMMITS else plan.briefing.machines):
            value = _score(lanes, lane, rival, t + rounds, plan)
            bar = value if value > bar and rival != machine else bar
        if not STEADY:
            bar += _ROUNDING * (plan.briefing.high - plan.briefing.low)
        if lead > bar:
            return rounds, bar
        rounds = 0 if STEADY else rounds // 4  # rising rivals may leave room for a shorter look
    return 0, inf


def _score(lanes: Lanes, lane: int, machine: int, t: int, plan: Plan) -> Any:
    if STEADY:
        return lanes.scores[cell(machine, lane)]
    return score_one(lanes, lane, machine, t, plan.briefing, plan.arguments)


def _ride(lanes: Lanes, lane: int, ahead: Lanes, t: int, rounds: int, bar: float, job: Job) -> int:
    """Pulls the chosen machine up to `rounds` times, until its score may have dropped to the bar."""
    (briefing, _, arguments), machine = job.plan, lanes.chosen[lane]
    size = -(-rounds // 16) * 16  # whole vectors
    _draw_ahead(lanes, lane, ahead, size, job.machines, briefing.sigma)

    if not (STEADY and _averages_clear(ahead, size, bar)):
        turn = make_turn(briefing, t + 1, 0)  # scores never fall, so the first round's is a floor for the later ones
        for step in range(size):
            value = score(read_stats(ahead.work, step, 0, machine, False), turn, *arguments)
            ahead.scores[cell(0, step)] = value
            rounds = min(rounds, size if value > bar else step + 1)  # a `break` could not be vectorised

    for row in range(PULLS, FIELDS):
        lanes.state[at(row, lane, machine)] = ahead.work[cell(row, rounds - 1)]
    lanes.scores[cell(machine, lane)] = ahead.scores[cell(0, rounds - 1)]
    return rounds


def _averages_clear(ahead: Lanes, size: int, bar: float) -> bool:
    """A score is at least the average. So an average above the bar can stand in for it, until the next pull."""
    close_calls = 0
    for step in range(size):
        ahead.scores[cell(0, step)] = mean = ahead.work[cell(MEAN, step)]
        close_calls += mean <= bar
    return not close_calls


def _draw_ahead(lanes: Lanes, lane: int, ahead: Lanes, size: int, machines: Machines, sigma: float) -> None:
    """Leaves in each lane of `ahead` the reward of one pull, and the machine's statistics just after it."""
    state, work, machine = lanes.state, ahead.work, lanes.chosen[lane]
    key, pulls = lanes.bits[cell(REWARD_KEY, lane)], state[at(PULLS, lane, machine)]
    first, second = state[at(FIRST_VALUE, lane, machine)], state[at(SECOND_VALUE, lane, machine)]
    for step in range(size):
        ahead.chosen[step], ahead.bits[cell(REWARD_KEY, step)] = machine, key
        work[cell(FIRST_VALUE, step)], work[cell(SECOND_VALUE, step)] = first, second
        work[cell(PULLS, step)] = pulls + step
    draw_rewards(ahead, size, machines, sigma)

    total, squares = state[at(TOTAL, lane, machine)], state[at(SQUARES, lane, machine)]
    for step in range(size):  # one at a time, so that the sums round as the game's do
        reward = work[cell(REWARD, step)]
        work[cell(TOTAL, step)] = total = total + reward
        if NEEDS_SQUARES:
            work[cell(SQUARES, step)] = squares = squares + reward * reward
    for step in range(size):
        work[cell(MEAN, step)] = stats_from(0, work[cell(PULLS, step)], work[cell(TOTAL, step)], 0.0, sigma).mean
