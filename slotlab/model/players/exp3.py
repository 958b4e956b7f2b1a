"""Exp3: a lottery that holds up even if an enemy picks the rewards."""

from math import log, sqrt

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Algorithm, Outcome, Plan, Settings, Stats, Turn
from slotlab.model.players.gradient import GRADIENT, Survey, score, survey
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later


def update(machine: Stats, turn: Turn, outcome: Outcome, rate: float, unused: float) -> float:
    """Its memory is −ηL. A loss is divided by its chance of being seen, so that rare machines are not flattered."""
    loss = (turn.high - outcome.reward) / (turn.high - turn.low)
    return float(machine.memory - (rate * loss / score(machine, turn, rate, unused) if outcome.pulled else 0.0))


def plan(briefing: Briefing, settings: Settings) -> Plan:
    if not briefing.bounded:
        raise InputError(tr("It needs rewards with a least and a most, which Gaussians lack."))
    return Plan(briefing, 0, (sqrt(2 * log(briefing.machines) / (briefing.horizon * briefing.machines)), 0.0))


EXP3 = Algorithm(
    "exp3",
    tr_later("Exp3"),
    tr_later("Picks by lot, and makes a machine less likely each time that it disappoints."),
    "Auer, Cesa-Bianchi, Freund and Schapire (2002)",
    score,
    plan=plan,
    memory=0.0,
    update=update,
    survey_start=Survey(),
    survey=survey,
    by_lot=True,
    needs=GRADIENT.needs,
    colour=13,
    explainer=GRADIENT.explainer,
)
