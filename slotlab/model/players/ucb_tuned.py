"""UCB-Tuned: less doubt about machines whose rewards hardly vary."""

from math import log, sqrt

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm, Needs, Plan, Settings, Stats, Turn, once_each
from slotlab.model.players.ucb import BY_BONUS
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later


def score(machine: Stats, turn: Turn) -> float:
    width, doubt = turn.high - turn.low, log(turn.t) / machine.pulls
    variance = max(0.0, machine.squares / machine.pulls - machine.mean * machine.mean) / (width * width)
    return machine.mean + width * sqrt(doubt * min(0.25, variance + sqrt(2 * doubt)))


def plan(briefing: Briefing, settings: Settings) -> Plan:
    if not briefing.bounded:
        raise InputError(tr("It needs rewards with a least and a most, and Gaussian machines have neither."))
    return once_each(briefing, settings)


UCB_TUNED = Algorithm(
    "ucb-tuned",
    tr_later("UCB-Tuned"),
    tr_later("Gives less-tried machines the benefit of the doubt, and steady ones less of it."),
    "Auer, Cesa-Bianchi and Fischer (2002)",
    score,
    plan=plan,
    needs=Needs(error=False, dice=False),
    colour=9,
    explainer=BY_BONUS,
)
