"""The algorithm's score function, for every lane at once."""

from math import isfinite, isnan
from typing import Any

from slotlab.lab.engine.lanes import DICE, FEW, Lanes, cell, read_stats
from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import make_turn

# Bound afresh for each algorithm when it is compiled.
score: Any = None
draft_score: Any = None  # the same, but quicker because it may give up with NaN
PEEKS = CHECKED = ALLOWS_INFINITY = False


def score_one(lanes: Lanes, lane: int, machine: int, t: int, briefing: Briefing, arguments: Any) -> Any:
    turn = make_turn(briefing, t, lanes.bits[cell(DICE, lane)])
    return draft_score(read_stats(lanes.state, lane, machine, machine, PEEKS), turn, *arguments)


def score_all(lanes: Lanes, width: int, t: int, briefing: Briefing, arguments: Any) -> int:
    """Stores every score. Returns a lane whose score is no number, or −1."""
    state, _, bits, _, scores = lanes
    for machine in range(briefing.machines):
        doubtful = 0
        for lane in range(width):
            value = score_one(lanes, lane, machine, t, briefing, arguments)
            scores[cell(machine, lane)] = value
            doubtful += CHECKED and _is_bad(value)
        for lane in range(width if doubtful else 0):
            if _is_bad(scores[cell(machine, lane)]):
                turn = make_turn(briefing, t, bits[cell(DICE, lane)])
                value = score(read_stats(state, lane, machine, machine, PEEKS), turn, *arguments)
                scores[cell(machine, lane)] = value
                if _is_bad(value):
                    return lane
    return -1


def score_chosen(lanes: Lanes, width: int, t: int, briefing: Briefing, arguments: Any) -> None:
    """Enough for a steady algorithm: only the machine just pulled has a new score."""
    _, work, bits, chosen, scores = lanes
    count = briefing.machines
    for lane in range(width):
        turn = make_turn(briefing, t, bits[cell(DICE, lane)])
        scores[cell(count, lane)] = score(read_stats(work, lane, 0, chosen[lane], False), turn, *arguments)
    for lane in range(width if count > FEW else 0):
        scores[cell(chosen[lane], lane)] = scores[cell(count, lane)]
    for machine in range(0 if count > FEW else count):
        for lane in range(width):
            if chosen[lane] == machine:
                scores[cell(machine, lane)] = scores[cell(count, lane)]


def _is_bad(value: float) -> bool:
    return isnan(value) if ALLOWS_INFINITY else not isfinite(value)
