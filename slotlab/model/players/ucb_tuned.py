"""UCB-Tuned: less doubt about machines whose rewards hardly vary."""

from collections.abc import Mapping
from math import log, sqrt

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm, Plan, Stats, Turn, once_each
from slotlab.text.errors import InputError


def score(machine: Stats, turn: Turn) -> float:
    width, doubt = turn.high - turn.low, log(turn.t) / machine.pulls
    variance = max(0.0, machine.squares / machine.pulls - machine.mean * machine.mean) / (width * width)
    return machine.mean + width * sqrt(doubt * min(0.25, variance + sqrt(2 * doubt)))


def plan(briefing: Briefing, settings: Mapping[str, float]) -> Plan:
    if not briefing.bounded:
        raise InputError("It needs rewards with a least and a most, and Gaussian machines have neither.")
    return once_each(briefing, settings)


UCB_TUNED = Algorithm(
    "ucb-tuned",
    "UCB-Tuned",
    "Plays like UCB with a smaller bonus, scaled by how much each machine's rewards vary.",
    "Auer, Cesa-Bianchi and Fischer (2002)",
    score,
    plan=plan,
    never_falls=True,
)
