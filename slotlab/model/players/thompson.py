"""Thompson sampling: pull each machine as often as it is likely to be the best."""

from dataclasses import replace

from slotlab.model.briefing import Briefing
from slotlab.model.luck import beta, normal
from slotlab.model.players.algorithm import SIGMA, Algorithm, Explainer, Needs, Plan, Settings, Stats, Turn, dice_for
from slotlab.text.messages import tr_later


def score(machine: Stats, turn: Turn) -> float:
    """One draw from what it believes about the machine's mean."""
    dice = dice_for(machine, turn)
    if turn.win_or_lose:
        return beta(dice, 1 + machine.total, 1 + machine.pulls - machine.total)
    return machine.mean + machine.error * normal(dice)


def plan(briefing: Briefing, settings: Settings) -> Plan:
    """The Gaussian belief starts flat, so it says nothing until a machine has been pulled once."""
    return Plan(briefing, warm_up=0 if briefing.win_or_lose else 1, arguments=())


THOMPSON = Algorithm(
    "thompson",
    tr_later("Thompson"),
    tr_later("Guesses how good each machine might be, afresh each time, and pulls the best guess."),
    "Thompson (1933)",
    score,
    (replace(SIGMA, matters=lambda briefing: not briefing.win_or_lose),),
    plan=plan,
    needs=Needs(squares=False, retries=True),
    colour=7,
    explainer=Explainer(
        tr_later("machine {machine} drew the highest plausible value, {score}, against {rival}."),
        "belief",
        tr_later("draw"),
    ),
)
