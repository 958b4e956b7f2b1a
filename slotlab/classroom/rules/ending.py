"""How a phone ends: the student's own rule, and the fate of rules like it."""

from collections.abc import Sequence
from typing import Any

from slotlab.classroom.rules.outlook import Fates, Outlook
from slotlab.display.colours import player_colours
from slotlab.lab.figures.long_game import ALL_EQUAL, HEADROOM, OLD_RESULTS, WHY_UCB_LOOKS
from slotlab.model.players.player import player_of
from slotlab.model.players.ucb import UCB
from slotlab.teaching.rules import KINDS, Rule
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import percent, told_apart, written

UCB_COLOUR = player_colours([player_of(UCB)])[0]
_RUINED = tr_later(
    "A typical rule like yours beats UCB in {won} of long games, but sticks to a worse machine in {stuck}, "
    "so it loses on average."
)
_OTHERWISE = tr_later(
    "A typical rule like yours beats UCB in {won} of long games, and its average regret is {mine} against UCB's {ucb}."
)


def lesson_of(fates: Fates) -> str:
    return tr(OLD_RESULTS if fates["moves"] else WHY_UCB_LOOKS)


def ending_of(outlook: Outlook, student: int, pulls: Sequence[int]) -> dict[str, Any]:
    """`pulls` are theirs of each machine. Only their kind's typical rule was played, and the words say so."""
    fates, rule, why = outlook.fates, outlook.rules.get(student), lesson_of(outlook.fates)
    if not rule:
        return {"rule": tr("No simple rule fits your pulls."), "fate": why, "picture": None}
    yours = _fitted(rule, pulls)
    if not fates["ucb"][-1]:
        return {"rule": yours, "fate": tr(ALL_EQUAL), "picture": None}
    fate = next(each for each in fates["kinds"] if each["kind"] == rule.kind)
    mine, ucb = told_apart([fate["curve"][-1], fates["ucb"][-1]])
    words = tr(
        _RUINED if fate["ruined"] else _OTHERWISE,
        won=percent(fate["won"]),
        stuck=percent(fate["stuck"]),
        mine=mine,
        ucb=ucb,
    )
    picture = {
        "title": tr("Regret, average of {games:,} games. Lower is better.", games=fates["games"]),
        "players": [
            {"label": tr("Like yours"), "colour": "you", "value": mine},
            {"label": tr(UCB.label), "colour": UCB_COLOUR, "value": ucb},
        ],
        "curves": [fate["curve"], fates["ucb"]],
        "top": HEADROOM * fates["ucb"][-1],
        "span": [written(fates["rounds"][0]), tr_n("{count:,} pull", "{count:,} pulls", fates["rounds"][-1])],
        "why": why,
    }
    return {"rule": yours, "fate": words, "picture": picture}


def _fitted(rule: Rule, pulls: Sequence[int]) -> str:
    """The likeliest rule may open with tries that the student did not quite make."""
    if untried := pulls.count(0):
        return tr_n(
            "Your pulls fit the rule “{rule}”, and you left {count} machine untried.",
            "Your pulls fit the rule “{rule}”, and you left {count} machines untried.",
            untried,
            rule=tr(KINDS[rule.kind]),
        )
    if not (tries := min(rule.tries, *pulls)):
        return tr("Your pulls fit the rule “{rule}”.", rule=tr(KINDS[rule.kind]))
    return tr_n(
        "Your pulls fit the rule “{rule}”, after {count} try of each machine.",
        "Your pulls fit the rule “{rule}”, after {count} tries of each machine.",
        tries,
        rule=tr(KINDS[rule.kind]),
    )
