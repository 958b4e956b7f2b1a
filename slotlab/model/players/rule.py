"""A rule: a way of playing that a person can state in three choices. Each one is played by a textbook algorithm."""

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import Algorithm, Plan, Settings
from slotlab.model.players.capped import CAPPED
from slotlab.model.players.epsilon_greedy import EPSILON_GREEDY
from slotlab.model.players.greedy import GREEDY, average
from slotlab.model.players.ucb import DELTA, UCB
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_later

# For each way of looking again, the usual amount: a chance, the c in a chance of c/t, or a share of UCB's bonus.
USUAL_AMOUNTS = {"never": 0.0, "sometimes": 0.05, "rarely": 20.0, "doubt": 1.0}

TRIES = Parameter("tries", tr_later("pulls of each machine first"), 1, low=0, whole=True, slider=(0, 50))
COLD = Parameter("cold", tr_later("what it does when its favourite goes cold"), 0, choices=("switch", "stay"))
LOOK = Parameter("look", tr_later("when it looks at the others again"), 0, choices=tuple(USUAL_AMOUNTS))
AMOUNT = Parameter(
    "amount",
    tr_later("how much it looks: a chance, the c in a chance of c/t, or a share of UCB's bonus"),
    low=0,
    above_low=True,
)


def played_by(settings: Settings) -> Algorithm:
    return CAPPED if settings["cold"] else (GREEDY, EPSILON_GREEDY, EPSILON_GREEDY, UCB)[int(settings["look"])]


def plan(briefing: Briefing, settings: Settings) -> Plan:
    tries, look = int(settings["tries"]), LOOK.write(settings["look"])
    amount = settings.get("amount", USUAL_AMOUNTS[look])
    if settings["cold"] and look != "never":
        raise InputError(tr("A rule that stays for good gains nothing by looking again. Write cold=switch."))
    if look == "doubt":
        return Plan(briefing._replace(sigma=briefing.sigma * amount), max(1, tries), (DELTA.default,))
    return Plan(briefing, tries, {"never": (), "sometimes": (amount, 0.0), "rarely": (0.0, amount)}[look])


RULE = Algorithm(
    "rule",
    tr_later("Rule"),
    tr_later("Tries each machine, favours the best average, and looks at the others again if it is told to."),
    "Capped, greedy, ε-greedy or UCB, according to its settings",
    average,
    (TRIES, COLD, LOOK, AMOUNT),
    plan=plan,
    variant=played_by,
    colour="you",
)
