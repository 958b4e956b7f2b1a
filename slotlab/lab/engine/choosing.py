"""AutoPlayer.choose, for every lane at once."""

from math import inf, isfinite, isnan
from typing import Any

from slotlab.lab.engine.lanes import DICE, SCORE, TIES, TOP, Lanes, at, cell, read_stats
from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import make_turn, tie_break

# Bound afresh for each algorithm when it is compiled.
score: Any = None
draft_score: Any = None  # the same, but quicker because it may give up with NaN
PEEKS = CHECKED = ALLOWS_INFINITY = False


def score_all(lanes: Lanes, width: int, t: int, briefing: Briefing, arguments: Any) -> int:
    """Returns a lane whose score is no number, or −1."""
    state, _, bits, _ = lanes
    for machine in range(briefing.machines):
        doubtful = 0
        for lane in range(width):
            turn = make_turn(briefing, t, bits[cell(DICE, lane)])
            value = draft_score(read_stats(state, lane, machine, machine, PEEKS), turn, *arguments)
            state[at(SCORE, lane, machine)] = value
            doubtful += CHECKED and _is_bad(value)
        for lane in range(width if doubtful else 0):
            if _is_bad(state[at(SCORE, lane, machine)]):
                turn = make_turn(briefing, t, bits[cell(DICE, lane)])
                value = score(read_stats(state, lane, machine, machine, PEEKS), turn, *arguments)
                state[at(SCORE, lane, machine)] = value
                if _is_bad(value):
                    return lane
    return -1


def score_chosen(lanes: Lanes, width: int, t: int, briefing: Briefing, arguments: Any) -> None:
    """Enough for a steady algorithm: only the machine just pulled has a new score."""
    _, work, bits, chosen = lanes
    for lane in range(width):
        turn = make_turn(briefing, t, bits[cell(DICE, lane)])
        work[cell(SCORE, lane)] = score(read_stats(work, lane, 0, chosen[lane], False), turn, *arguments)


def choose(lanes: Lanes, width: int, count: int) -> None:
    """Counts the machines that share the top score, then walks past as many of them as the tie-break says."""
    _, work, bits, chosen = lanes
    for lane in range(width):
        work[cell(TOP, lane)], work[cell(TIES, lane)], chosen[lane] = -inf, 0, 0
    _in_groups(_count_leaders, lanes, width, count)
    for lane in range(width):
        work[cell(TIES, lane)] = tie_break(bits[cell(DICE, lane)], work[cell(TIES, lane)])
    _in_groups(_pass_leaders, lanes, width, count - 1)


def _in_groups(sweep: Any, lanes: Lanes, width: int, count: int) -> None:
    """A sweep over a constant number of machines is unrolled, and keeps its running results in registers."""
    first = count - count % 4
    for machine in range(0, first, 4):
        sweep(lanes, width, machine, 4)
    if count - first == 3:
        sweep(lanes, width, first, 3)
    elif count - first == 2:
        sweep(lanes, width, first, 2)
    elif count - first == 1:
        sweep(lanes, width, first, 1)


def _is_bad(value: float) -> bool:
    return isnan(value) if ALLOWS_INFINITY else not isfinite(value)


def _count_leaders(lanes: Lanes, width: int, first: int, size: int) -> None:
    state, work, _, _ = lanes
    for lane in range(width):
        top = earlier_top = work[cell(TOP, lane)]
        for n in range(size):
            top = max(top, state[at(SCORE, lane, first + n)])
        ties = work[cell(TIES, lane)]
        ties = ties if top == earlier_top else 0.0
        for n in range(size):
            ties = ties + 1 if state[at(SCORE, lane, first + n)] == top else ties
        work[cell(TOP, lane)], work[cell(TIES, lane)] = top, ties


def _pass_leaders(lanes: Lanes, width: int, first: int, size: int) -> None:
    state, work, _, chosen = lanes
    for lane in range(width):
        top, to_pass, machine = work[cell(TOP, lane)], work[cell(TIES, lane)], chosen[lane]
        for n in range(size):
            to_pass = to_pass - 1 if state[at(SCORE, lane, first + n)] == top else to_pass
            machine += to_pass >= 0
        work[cell(TIES, lane)], chosen[lane] = to_pass, machine
