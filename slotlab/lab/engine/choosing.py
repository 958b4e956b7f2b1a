"""AutoPlayer.choose, for every lane at once.

One pass over the machines leaves, for each bank of 64, its top score and a bit for each machine that has it.
"""

from math import inf
from typing import Any

import numpy as np

from slotlab.lab.engine.lanes import BANK, DICE, DICE_KEY, LEADERS, TO_PASS, TOP, Lanes, cell
from slotlab.lab.engine.scoring import score_one
from slotlab.lab.engine.vector_maths import count_bits
from slotlab.model.briefing import Briefing
from slotlab.model.luck import draw
from slotlab.model.players.algorithm import tie_break

# Bound afresh for each algorithm.
STORES_SCORES = False  # if not, they are worked out during the pass
ROLLS_DICE = False  # its score reads the dice, so they are rolled every round


def roll_dice(lanes: Lanes, width: int, t: int) -> None:
    for lane in range(width):
        lanes.bits[cell(DICE, lane)] = draw(lanes.bits[cell(DICE_KEY, lane)], t)


def choose(lanes: Lanes, width: int, t: int, briefing: Briefing, arguments: Any) -> None:
    _, work, bits, chosen, _ = lanes
    count = briefing.machines
    banks = (count + BANK - 1) // BANK
    for bank in range(banks):
        for lane in range(width):
            work[cell(TOP + bank, lane)], bits[cell(LEADERS + bank, lane)] = -inf, 0
    # A sweep over a constant number of machines is unrolled, and keeps its running results in registers.
    for first in range(0, count - count % 4, 4):
        _sweep(lanes, width, first, 4, t, briefing, arguments)
    if count % 4 == 3:
        _sweep(lanes, width, count - 3, 3, t, briefing, arguments)
    else:
        for first in range(count - count % 4, count):
            _sweep(lanes, width, first, 1, t, briefing, arguments)

    if banks == 1 and _take_sole_leaders(lanes, width):
        return
    roll_dice(lanes, 0 if ROLLS_DICE else width, t)
    if banks > 1:
        for lane in range(width):
            _choose_bank(lanes, lane, banks)
    else:
        for lane in range(width):
            tied = count_bits(bits[cell(LEADERS, lane)])
            bits[cell(TO_PASS, lane)], chosen[lane] = tie_break(bits[cell(DICE, lane)], tied), 0
    half = BANK // 2
    while half:
        if half < count:
            _halve(lanes, width, half)
        half //= 2


def _sweep(lanes: Lanes, width: int, first: int, size: int, t: int, briefing: Briefing, arguments: Any) -> None:
    _, work, bits, _, scores = lanes
    bank = first // BANK
    for lane in range(width):
        top, leaders = work[cell(TOP + bank, lane)], bits[cell(LEADERS + bank, lane)]
        for n in range(size):
            if STORES_SCORES:
                value = scores[cell(first + n, lane)]
            else:
                value = score_one(lanes, lane, first + n, t, briefing, arguments)
            bit = np.uint64(1) << np.uint64(first - bank * BANK + n)
            leaders = np.uint64(0) if value > top else leaders
            leaders = leaders | bit if value >= top else leaders
            top = value if value > top else top
        work[cell(TOP + bank, lane)], bits[cell(LEADERS + bank, lane)] = top, leaders


def _take_sole_leaders(lanes: Lanes, width: int) -> bool:
    """Says whether that settles every lane. Most rounds have no tie, and so need no dice."""
    _, _, bits, chosen, _ = lanes
    ties = np.uint64(0)
    for lane in range(width):
        leaders = bits[cell(LEADERS, lane)]
        below = leaders - np.uint64(1)
        chosen[lane] = count_bits(below)
        ties |= leaders & below
    return not ties


def _choose_bank(lanes: Lanes, lane: int, banks: int) -> None:
    """Moves the bank that holds the chosen machine into the first bank's place."""
    _, work, bits, chosen, _ = lanes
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
    _, _, bits, chosen, _ = lanes
    for lane in range(width):
        machine, to_pass = chosen[lane], bits[cell(TO_PASS, lane)]
        ahead = bits[cell(LEADERS, lane)] >> np.uint64(machine & (BANK - 1))
        near = np.uint64(count_bits(ahead << np.uint64(BANK - half)))
        chosen[lane] = machine + half if to_pass >= near else machine
        bits[cell(TO_PASS, lane)] = to_pass - near if to_pass >= near else to_pass
