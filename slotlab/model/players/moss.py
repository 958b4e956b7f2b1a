"""MOSS: a bonus that runs out once a machine has had its fair share of the pulls."""

from math import sqrt

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import SIGMA, Algorithm, Needs, Plan, Settings, Stats, Turn
from slotlab.model.players.ucb import BY_BONUS
from slotlab.model.portable import unchecked_log
from slotlab.text.messages import tr_later


def score(machine: Stats, turn: Turn, log_fair_share: float) -> float:
    """m + 2σ√(max{0, ln(T/(Kn))}/n)"""
    doubt = max(0.0, log_fair_share - unchecked_log(float(machine.pulls)))
    return (machine.total + 2 * turn.sigma * sqrt(doubt * machine.pulls)) / machine.pulls


def plan(briefing: Briefing, settings: Settings) -> Plan:
    return Plan(briefing, 1, (unchecked_log(briefing.horizon / briefing.machines),))


MOSS = Algorithm(
    "moss",
    tr_later("MOSS"),
    tr_later("Gives a machine the benefit of the doubt until it has had its share of the game."),
    "Audibert and Bubeck (2009)",
    score,
    (SIGMA,),
    plan=plan,
    needs=Needs(error=False, squares=False, dice=False, rescoring=False),
    colour=10,
    explainer=BY_BONUS,
)
