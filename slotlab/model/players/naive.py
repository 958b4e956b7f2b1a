"""Naive: all exploration. It never looks at a reward."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import (
    Algorithm,
    Plan,
    Settings,
    Stats,
    TheoryCurve,
    Truth,
    Turn,
)
from slotlab.model.players.greedy import AVERAGES_ONLY, average
from slotlab.model.regret import Floats
from slotlab.text.messages import tr_later

ORDER = Parameter(
    "order", tr_later("one pull each in turn, or each machine's share in a row"), 0, choices=("turns", "blocks")
)


def plan(briefing: Briefing, settings: Settings) -> Plan:
    """Taking turns is a warm-up that never ends, so no score is ever asked for."""
    return Plan(briefing, warm_up=0 if settings["order"] else briefing.longest, arguments=())


def score_in_blocks(machine: Stats, turn: Turn) -> float:
    """1 for the machine whose block it is. The last takes the remainder."""
    share, last = turn.horizon // turn.machines, turn.machines - 1
    due = min((turn.t - 1) // share, last) if share else last
    return 1.0 if machine.number == due else 0.0


def theory(plan: Plan, truth: Truth, t: Floats) -> Iterator[TheoryCurve]:
    count, horizon = plan.briefing.machines, plan.briefing.horizon
    places, rounds = np.arange(count), t[:, None]
    if not plan.warm_up:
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
    average,
    (ORDER,),
    plan=plan,
    variant=lambda settings: _IN_BLOCKS if settings["order"] else None,
    blind=True,
    needs=AVERAGES_ONLY,
    colour=0,
    theory=theory,
)
_IN_BLOCKS: Algorithm = replace(NAIVE, score=score_in_blocks, needs=AVERAGES_ONLY._replace(rescoring=True))
