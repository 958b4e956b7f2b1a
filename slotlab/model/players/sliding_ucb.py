"""Sliding-window UCB: it forgets all but its latest pulls, and so keeps up with machines that change."""

from math import ceil, inf, log, sqrt
from typing import NamedTuple

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import SIGMA, Algorithm, Needs, Outcome, Plan, Settings, Stats, Turn
from slotlab.model.players.ucb import BY_BONUS
from slotlab.text.messages import tr_later


def usual_window(briefing: Briefing) -> int:
    return min(_WIDEST, max(1, ceil(2 * sqrt(briefing.horizon * log(briefing.horizon)))))


_WIDEST = 100_000  # the engine keeps that many pulls of every run in memory
WINDOW = Parameter(
    "window",
    tr_later("how many of its latest pulls it remembers"),
    low=1,
    high=_WIDEST,
    whole=True,
    symbol="W",
    tuned=usual_window,
    slider=(1, 1000),
)


class Recent(NamedTuple):
    """One machine's pulls within the window."""

    pulls: float = 0.0
    total: float = 0.0


def score(machine: Stats, turn: Turn, window: int) -> float:
    pulls, total = machine.memory
    width = 2 * turn.sigma * sqrt(0.6 * log(min(turn.t, window)))
    return float((total + width * sqrt(pulls)) / pulls) if pulls else inf


def update(machine: Stats, turn: Turn, outcome: Outcome, window: int) -> Recent:
    pulls, total = machine.memory
    total += outcome.pulled * outcome.reward - outcome.expired * outcome.expired_reward
    return Recent(pulls + outcome.pulled - outcome.expired, total)


def plan(briefing: Briefing, settings: Settings) -> Plan:
    return Plan(briefing, 1, (int(settings.get("window", usual_window(briefing))),))


SLIDING_UCB = Algorithm(
    "sliding-ucb",
    tr_later("Sliding UCB"),
    tr_later("Plays like UCB, but remembers only its latest pulls, in case the machines change."),
    "Garivier and Moulines (2011)",
    score,
    (WINDOW, SIGMA),
    plan=plan,
    memory=Recent(),
    update=update,
    windowed=True,
    needs=Needs(error=False, squares=False, dice=False, storage=False),
    colour=14,
    explainer=BY_BONUS._replace(
        why=tr_later(
            "machine {machine} scored highest, with recent average {average} "
            "+ bonus {bonus} = {score}, against {rival}."
        )
    ),
)
