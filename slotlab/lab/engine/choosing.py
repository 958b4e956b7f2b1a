"""AutoPlayer.choose, for every lane at once.

One pass over the machines leaves, for each bank of 64, its top score and a bit for each machine that has it.
"""

from collections.abc import Callable
from math import inf

import numpy as np

from slotlab.lab.engine.intrinsics import count_bits
from slotlab.lab.engine.lanes import BANK, DICE, DICE_KEY, LEADERS, TO_PASS, TOP, Job, Lanes, cell
from slotlab.model.luck import draw, uniform
from slotlab.model.players.algorithm import tie_break


def roll_dice(lanes: Lanes, width: int, t: int) -> None:
    for lane in range(width):
        lanes.bits[cell(DICE, lane)] = draw(lanes.bits[cell(DICE_KEY, lane)], t)


def choosing_highest(score_of: Callable[..., float]) -> Callable[..., None]:
    """The step that chooses each lane's best machine. `score_of` reads one score, or works it out."""

    def sweep(lanes: Lanes, width: int, first: int, size: int, t: int, job: Job) -> None:
        work, bits, bank = lanes.work, lanes.bits, first // BANK
        for lane in range(width):
            top, leaders = work[cell(TOP + bank, lane)], bits[cell(LEADERS + bank, lane)]
            for n in range(size):
                value = score_of(lanes, lane, first + n, t, job)
                bit = np.uint64(1) << np.uint64(first - bank * BANK + n)
                leaders = np.uint64(0) if value > top else leaders
                leaders = leaders | bit if value >= top else leaders
                top = value if value > top else top
            work[cell(TOP + bank, lane)], bits[cell(LEADERS + bank, lane)] = top, leaders

    def choose(lanes: Lanes, width: int, t: int, job: Job, rolled: bool) -> None:
        count = job.briefing.machines
        banks = (count + BANK - 1) // BANK
        for bank in range(banks):
            for lane in range(width):
                lanes.work[cell(TOP + bank, lane)], lanes.bits[cell(LEADERS + bank, lane)] = -inf, 0
        # A sweep over a constant number of machines is unrolled, and keeps its running results in registers.
        for first in range(0, count - count % 4, 4):
            sweep(lanes, width, first, 4, t, job)
        if count % 4 == 3:
            sweep(lanes, width, count - 3, 3, t, job)
        else:
            for first in range(count - count % 4, count):
                sweep(lanes, width, first, 1, t, job)
        if banks > 1 or not _take_sole_leaders(lanes, width):
            roll_dice(lanes, 0 if rolled else width, t)
            _break_ties(lanes, width, count, banks)

    return choose


def choose_by_lot(lanes: Lanes, width: int, t: int, job: Job, rolled: bool) -> None:
    """Lays the stored scores end to end, and counts how many end before a random point."""
    work, scores, count = lanes.work, lanes.scores, job.briefing.machines
    roll_dice(lanes, 0 if rolled else width, t)
    for machine in range(1, count):
        for lane in range(width):
            scores[cell(machine, lane)] += scores[cell(machine - 1, lane)]
    for lane in range(width):
        work[cell(TOP, lane)] = uniform(lanes.bits[cell(DICE, lane)]) * scores[cell(count - 1, lane)]
        lanes.chosen[lane] = 0
    for machine in range(count - 1):
        for lane in range(width):
            lanes.chosen[lane] += scores[cell(machine, lane)] <= work[cell(TOP, lane)]


def _break_ties(lanes: Lanes, width: int, count: int, banks: int) -> None:
    if banks > 1:
        for lane in range(width):
            _choose_bank(lanes, lane, banks)
    else:
        for lane in range(width):
            tied = count_bits(lanes.bits[cell(LEADERS, lane)])
            lanes.bits[cell(TO_PASS, lane)], lanes.chosen[lane] = tie_break(lanes.bits[cell(DICE, lane)], tied), 0
    half = BANK // 2
    while half:
        if half < count:
            _halve(lanes, width, half)
        half //= 2


def _take_sole_leaders(lanes: Lanes, width: int) -> bool:
    """Says whether that settles every lane. Most rounds have no tie, and so need no dice."""
    bits, chosen = lanes.bits, lanes.chosen
    ties = np.uint64(0)
    for lane in range(width):
        leaders = bits[cell(LEADERS, lane)]
        below = leaders - np.uint64(1)
        chosen[lane] = count_bits(below)
        ties |= leaders & below
    return not ties


def _choose_bank(lanes: Lanes, lane: int, banks: int) -> None:
    """Moves the bank that holds the chosen machine into the first bank's place."""
    work, bits, chosen = lanes.work, lanes.bits, lanes.chosen
    top, tied = -inf, 0
    for bank in range(banks):
        top = max(top, work[cell(TOP + bank, lane)])
    for bank in range(banks):
        if work[cell(TOP + bank, lane)] < top:
            bits[cell(LEADERS + bank, lane)] = 0
        tied += count_bits(bits[cell(LEADERS + bank, lane)])
    to_pass, bank = tie_break(bits[cell(DICE, lane)], tied), 0
    while to_pass >= count_bits(bits[cell(LEADERS + bank, lane)]):
        to_pass -= count_bits(bits[cell(LEADERS + bank, lane)])
        bank += 1
    bits[cell(LEADERS, lane)] = bits[cell(LEADERS + bank, lane)]
    bits[cell(TO_PASS, lane)], chosen[lane] = to_pass, bank * BANK


def _halve(lanes: Lanes, width: int, half: int) -> None:
    """One step of a binary search for the leader that has TO_PASS leaders before it."""
    bits, chosen = lanes.bits, lanes.chosen
    for lane in range(width):
        machine, to_pass = chosen[lane], bits[cell(TO_PASS, lane)]
        ahead = bits[cell(LEADERS, lane)] >> np.uint64(machine & (BANK - 1))
        near = np.uint64(count_bits(ahead << np.uint64(BANK - half)))
        chosen[lane] = machine + half if to_pass >= near else machine
        bits[cell(TO_PASS, lane)] = to_pass - near if to_pass >= near else to_pass
