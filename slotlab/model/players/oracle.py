"""The oracle: the only player that is told the true means."""

from slotlab.model.players.algorithm import Algorithm, Explainer, straight_in
from slotlab.model.players.greedy import AVERAGES_ONLY, average
from slotlab.text.messages import tr_later

ORACLE = Algorithm(
    "oracle",
    tr_later("Oracle"),
    tr_later("Knows the true odds, and always pulls a best machine."),
    "The offline optimum",
    average,
    plan=straight_in,
    peeks=True,
    needs=AVERAGES_ONLY,
    colour=4,
    explainer=Explainer(tr_later("machine {machine} has the best true average, {score}, against {rival}.")),
)
