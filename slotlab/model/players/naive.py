"""Naive: all exploration. It never looks at a reward."""

from collections.abc import Iterator

import numpy as np

from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import (
    Algorithm,
    Explainer,
    Needs,
    Plan,
    Stats,
    TheoryCurve,
    Truth,
    Turn,
    straight_in,
)
from slotlab.model.regret import Floats
from slotlab.text.messages import tr, tr_later

ORDER = Parameter(
    "order", tr_later("one pull each in turn, or each machine's share in a row"), 0, choices=("turns", "blocks")
)


def score(machine: Stats, turn: Turn, in_blocks: float) -> float:
    """1 for the machine whose turn it is."""
    return 1.0 if machine.number == due(turn, in_blocks) else 0.0


def due(turn: Turn, in_blocks: float) -> int:
    played, last = turn.t - 1, turn.machines - 1
    if not in_blocks:
        return played % turn.machines
    share = turn.horizon // turn.machines
    return min(played // share, last) if share else last


def next_in_turn(machine: int, turn: Turn, in_blocks: float) -> str:
    return tr("machine {machine} was next in turn, whatever it has paid.", machine=machine)


def theory(plan: Plan, truth: Truth, t: Floats) -> Iterator[TheoryCurve]:
    count, horizon = plan.briefing.machines, plan.briefing.horizon
    places, rounds = np.arange(count), t[:, None]
    if plan.arguments[0]:
        share = horizon // count
        pulls = np.clip(rounds - share * places, 0, np.where(places < count - 1, share, horizon))
    else:
        pulls = np.ceil((rounds - places) / count)
    yield TheoryCurve("exact", tr_later("{player} exact"), t, pulls @ truth.gaps)


NAIVE = Algorithm(
    "naive",
    tr_later("Naive"),
    tr_later("Pulls every machine equally often, whatever they pay."),
    "Uniform allocation",
    score,
    (ORDER,),
    plan=straight_in,
    blind=True,
    needs=Needs(error=False, squares=False, dice=False),
    colour=0,
    explainer=Explainer(unscored=next_in_turn),
    theory=theory,
)
