"""Exp3: a lottery that holds up even if an enemy picks the rewards."""

from dataclasses import replace
from math import log, sqrt

from slotlab.model.briefing import Briefing
from slotlab.model.players.algorithm import Outcome, Plan, Settings, Stats, Turn
from slotlab.model.players.gradient import GRADIENT, score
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


EXP3 = replace(
    GRADIENT,  # the same lottery, with another way of learning
    name="exp3",
    label=tr_later("Exp3"),
    description=tr_later("Picks by lot, and makes a machine less likely each time that it disappoints."),
    citation="Auer, Cesa-Bianchi, Freund and Schapire (2002)",
    parameters=(),
    plan=plan,
    update=update,
    colour=13,
)
