"""Greedy: all exploitation, after a few tries of each machine."""

from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Explainer, Needs, Plan, Stats, Turn
from slotlab.text.messages import tr_later

TRIES = Parameter("m", tr_later("pulls of each machine first"), 1, low=1, whole=True, symbol="M", slider=(1, 50))
BY_AVERAGE = Explainer(tr_later("machine {machine} had the best average, {score}, against {rival}."))
AVERAGES_ONLY = Needs(error=False, squares=False, dice=False, rescoring=False)


def average(machine: Stats, turn: Turn) -> float:
    return machine.mean


GREEDY = Algorithm(
    "greedy",
    tr_later("Greedy"),
    tr_later("Tries each machine, then always pulls the best average so far."),
    "Sutton and Barto, Reinforcement Learning (2018), chapter 2",
    average,
    (TRIES,),
    plan=lambda briefing, settings: Plan(briefing, warm_up=int(settings["m"]), arguments=()),
    needs=AVERAGES_ONLY,
    colour=5,
    explainer=BY_AVERAGE,
)
