"""An algorithm's own functions, called for every lane at once."""

from collections.abc import Callable
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from slotlab.lab.engine.intrinsics import read_down, write_down
from slotlab.lab.engine.lanes import (
    DICE,
    ERROR,
    FEW,
    MEAN,
    PULLS,
    REWARD,
    ROW,
    SQUARES,
    TOTAL,
    TRUE_MEAN,
    Array,
    Job,
    Lanes,
    at,
    cell,
)
from slotlab.model.players.algorithm import Algorithm, Outcome, Stats, Turn, as_floats, make_turn, stats_from

Step = Callable[[Lanes, int, int, Job], None]  # given the lanes, how many are in use, the round and the job


class Scoring(NamedTuple):
    """The steps of a round that depend on the algorithm."""

    score_of: Callable[..., float]  # one machine's score in one lane
    survey: Step
    score_all: Step
    score_chosen: Step
    update: Step
    forget: Step


def scoring_steps(algorithm: Algorithm, score: Any, first_try: Any, update: Any, survey: Any) -> Scoring:
    """Builds them around the algorithm's compiled functions. `first_try` is a `score` that may give up with NaN."""
    memory, start, retries = as_floats(algorithm.memory), as_floats(algorithm.survey_start), algorithm.needs.retries
    works_out_means = not (algorithm.needs.rescoring or algorithm.peeks)
    windowed, only_pulled_learns = algorithm.windowed, not algorithm.needs.updating
    remembered, mean_row = np.size(memory), TRUE_MEAN if algorithm.peeks else MEAN

    def stats_of(lanes: Lanes, rows: Array, lane: int, machine: int, number: int, job: Job) -> Stats:
        pulls, total = int(rows[at(PULLS, lane, machine)]), rows[at(TOTAL, lane, machine)]
        squares, mean = rows[at(SQUARES, lane, machine)], rows[at(mean_row, lane, machine)]
        recalled = read_down(lanes.memories, cell(machine * remembered, lane), memory)
        if works_out_means:
            return stats_from(number, pulls, total, squares, job.briefing.sigma, recalled)
        return Stats(number, pulls, total, squares, mean, rows[at(ERROR, lane, machine)], recalled)

    def turn_of(lanes: Lanes, lane: int, t: int, job: Job) -> Turn:
        return make_turn(job.briefing, t, lanes.bits[cell(DICE, lane)], read_down(lanes.surveys, cell(0, lane), start))

    def score_of(lanes: Lanes, lane: int, machine: int, t: int, job: Job) -> Any:
        stats = stats_of(lanes, lanes.state, lane, machine, machine, job)
        return first_try(stats, turn_of(lanes, lane, t, job), *job.arguments)

    def survey_all(lanes: Lanes, width: int, t: int, job: Job) -> None:
        for lane in range(width):
            write_down(lanes.surveys, cell(0, lane), start)
        for machine in range(job.briefing.machines):
            for lane in range(width):
                stats = stats_of(lanes, lanes.state, lane, machine, machine, job)
                write_down(lanes.surveys, cell(0, lane), survey(stats, turn_of(lanes, lane, t, job), *job.arguments))

    def score_all(lanes: Lanes, width: int, t: int, job: Job) -> None:
        for machine in range(job.briefing.machines):
            gave_up = 0
            for lane in range(width):
                lanes.scores[cell(machine, lane)] = value = score_of(lanes, lane, machine, t, job)
                gave_up += retries and isnan(value)
            for lane in range(width if gave_up else 0):
                if isnan(lanes.scores[cell(machine, lane)]):
                    stats = stats_of(lanes, lanes.state, lane, machine, machine, job)
                    lanes.scores[cell(machine, lane)] = score(stats, turn_of(lanes, lane, t, job), *job.arguments)

    def score_chosen(lanes: Lanes, width: int, t: int, job: Job) -> None:
        """Enough for an algorithm that needs no rescoring: only the machine just pulled has a new score."""
        for lane in range(width):
            stats = stats_of(lanes, lanes.work, lane, 0, lanes.chosen[lane], job)
            value = score(stats, turn_of(lanes, lane, t, job), *job.arguments)
            lanes.scores[cell(job.briefing.machines, lane)] = value
        _store_scores(lanes, width, job.briefing.machines)

    def update_one(lanes: Lanes, lane: int, machine: int, oldest: int, t: int, job: Job) -> None:
        """`oldest` is the row of the pull that leaves the window, or −1."""
        stats, expired, its_reward = stats_of(lanes, lanes.state, lane, machine, machine, job), False, 0.0
        if windowed and oldest >= 0:
            expired, its_reward = lanes.recent[cell(oldest, lane)] == machine, lanes.recent[cell(oldest + 1, lane)]
        outcome = Outcome(lanes.chosen[lane] == machine, lanes.work[cell(REWARD, lane)], expired, its_reward)
        learnt = update(stats, turn_of(lanes, lane, t, job), outcome, *job.arguments)
        write_down(lanes.memories, cell(machine * remembered, lane), learnt)

    def update_all(lanes: Lanes, width: int, t: int, job: Job) -> None:
        window = max(1, len(lanes.recent) // (2 * ROW))
        oldest, singly = 2 * (t % window), only_pulled_learns and job.briefing.machines > FEW
        for machine in range(0 if singly else job.briefing.machines):
            for lane in range(width):
                update_one(lanes, lane, machine, oldest if t > window else -1, t, job)
        for lane in range(width if singly else 0):
            update_one(lanes, lane, lanes.chosen[lane], -1, t, job)
        for lane in range(width if windowed else 0):
            lanes.recent[cell(oldest, lane)] = lanes.chosen[lane]
            lanes.recent[cell(oldest + 1, lane)] = lanes.work[cell(REWARD, lane)]

    def forget(lanes: Lanes, width: int, t: int, job: Job) -> None:
        for machine in range(job.briefing.machines):
            for lane in range(width):
                write_down(lanes.memories, cell(machine * remembered, lane), memory)

    needs = algorithm.needs
    return Scoring(
        _stored_score if needs.storage else score_of,
        survey_all if survey else _skip,
        score_all if needs.storage else _skip,
        score_chosen if works_out_means else _skip,
        update_all if update else _skip,
        forget if remembered else _skip,
    )


def _stored_score(lanes: Lanes, lane: int, machine: int, t: int, job: Job) -> Any:
    return lanes.scores[cell(machine, lane)]


def _store_scores(lanes: Lanes, width: int, count: int) -> None:
    """Moves each lane's new score from the spare last row to its chosen machine's."""
    scores, chosen = lanes.scores, lanes.chosen
    for lane in range(width if count > FEW else 0):
        scores[cell(chosen[lane], lane)] = scores[cell(count, lane)]
    for machine in range(0 if count > FEW else count):
        for lane in range(width):
            if chosen[lane] == machine:
                scores[cell(machine, lane)] = scores[cell(count, lane)]


def _skip(lanes: Lanes, width: int, t: int, job: Job) -> None:
    """A step that this algorithm does not need."""
