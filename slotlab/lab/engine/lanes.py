"""How the engine lays out its runs in memory.

Runs are played side by side, one to a "lane". A row holds one quantity for every lane, so a loop over
lanes reads memory in order, and the compiler does several lanes with each instruction.
"""

from typing import Any, NamedTuple

import numpy as np

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm

Array = Any  # as compiled code sees it
LANES = 128
ROW = LANES + 8  # rows whose length is a power of two fight over the same cache lines

# The rows of each machine in `state`. The first four are dealt before a run.
FIRST_VALUE, SECOND_VALUE, GAP, TRUE_MEAN, PULLS, TOTAL, SQUARES, MEAN, ERROR, FIELDS = range(10)
# `work` has those rows for the machine that each lane is pulling, and then these. TOP is one row for each bank.
REWARD, SPARE, REGRET, BEST_PULLS, BANKED_REGRET, BANKED_BEST, PLAYING, STAGE, TOP = range(FIELDS, FIELDS + 9)
# The rows of `bits`. LEADERS is one row for each bank.
REWARD_KEY, DICE_KEY, DRIFT_KEY, DICE, LUCK, TO_PASS, LEADERS = range(7)
BANK = 64  # machines, one to a bit
FEW = 4  # up to this many machines, sweeping all their rows beats visiting each lane's own


class Lanes(NamedTuple):
    """All that the runs being played have in memory."""

    state: Array  # FIELDS rows for each machine
    work: Array
    bits: Array
    chosen: Array  # one row: the machine that each lane pulls
    scores: Array  # a row for each machine; apart, since a loop that reads and writes one array is never interleaved
    memories: Array  # for each machine, a row for each number that the algorithm remembers
    surveys: Array  # a row for each number in its survey
    recent: Array  # a ring of rows, of the machine and the reward of each pull in a windowed algorithm's window


class Machines(NamedTuple):
    """The machines of a batch."""

    kinds: Array  # each machine's entry in KIND_BITS
    present: int  # all of those together
    tables: Array  # each machine's pay table, padded to one length
    dealt: Array  # machines × the rows from FIRST_VALUE to TRUE_MEAN × runs


class Moves(NamedTuple):
    """The world of a batch. Batch describes the arrays."""

    lengths: Array
    starts: Array
    stages: Array
    drift: float


class Job(NamedTuple):
    """What the compiled loop is asked to play."""

    briefing: Briefing
    warm_up: int
    arguments: Any
    commits: bool
    machines: Machines
    moves: Moves
    control: Array


def new_lanes(machines: int, algorithm: Algorithm, window: int) -> Lanes:
    banks = machines // BANK + 1
    return Lanes(
        _aligned(max(machines, FEW) * FIELDS, np.float64),
        _aligned(TOP + banks, np.float64),
        _aligned(LEADERS + banks, np.uint64),
        _aligned(1, np.int64),
        _aligned(machines + 1, np.float64),
        _aligned(machines * np.size(algorithm.memory), np.float64),
        _aligned(np.size(algorithm.survey_start), np.float64),
        _aligned(2 * window, np.float64),
    )


def padded(width: int) -> int:
    """Spare lanes that complete a vector cost less than odd lanes taken singly. They replay the first run."""
    return width if width == 1 else 4 if width <= 4 else -(-width // 8) * 8


def at(row: int, lane: int, machine: int) -> Any:
    """A cell's index. It is unsigned, which spares numba's check for an index counted from the end."""
    return np.uint64((machine * FIELDS + row) * ROW + lane)


def cell(row: int, lane: int) -> Any:
    return at(row, lane, 0)


def _aligned(rows: int, kind: type) -> Array:
    """Starts on a 64-byte cache line, as then every row does."""
    room: Array = np.zeros(rows * ROW + 8, kind)
    skip = -room.ctypes.data // 8 % 8
    return room[skip : skip + rows * ROW]
