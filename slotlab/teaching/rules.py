"""A person's rule, and its plain words."""

from typing import NamedTuple

from slotlab.model.parameter import Parameter
from slotlab.model.players import rule
from slotlab.model.players.player import Player, player_of
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, percent

# The five kinds of rule: one that stays for good, and one for each way of looking again.
KINDS = {
    "stay": tr_later("Pick one and stay"),
    "never": tr_later("Follow the best so far"),
    "sometimes": tr_later("Look now and then"),
    "rarely": tr_later("Look ever more rarely"),
    "doubt": tr_later("Look when in doubt"),
}
AMOUNTS = {  # what a person may choose, from least looking to most
    "sometimes": (0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5),
    "rarely": (2, 3, 4, 5, 7, 10, 13, 16, 20, 25, 30, 40, 50, 70, 100, 150, 200),
    "doubt": tuple(step / 20 for step in (*range(2, 30), *range(30, 61, 3))),
}
MOST_TRIES = 50
_NEAREST = {
    "stay": tr_later("capped, or an A/B test"),
    "never": tr_later("greedy"),
    "sometimes": tr_later("ε-greedy"),
    "rarely": tr_later("ε-greedy with a fading ε"),
    "doubt": tr_later("UCB"),
}
_AFTERWARDS = {
    "stay": tr_later("Stay with your favourite for good."),
    "never": tr_later("Pull the best so far, and never look at the others again."),
    "sometimes": tr_later("Pull the best so far, but look at the others now and then."),
    "rarely": tr_later("Pull the best so far, but look at the others ever more rarely."),
    "doubt": tr_later("Pull the best so far, but look at any machine that is still in doubt."),
}


class Rule(NamedTuple):
    """How many tries of each machine first, one of KINDS, and how much it looks."""

    tries: int = 3
    kind: str = "never"
    amount: float = 0.0

    def of_kind(self, kind: str) -> "Rule":
        return Rule(max(self.tries, int(kind == "doubt")), kind, rule.USUAL_AMOUNTS.get(kind, 0.0))

    @property
    def looks_again(self) -> bool:
        return self.kind in AMOUNTS

    @property
    def player(self) -> Player:
        chosen: dict[Parameter, float] = {rule.TRIES: self.tries}
        if self.kind == "stay":
            chosen[rule.COLD] = rule.COLD.choices.index("stay")
        elif self.looks_again:
            chosen |= {rule.LOOK: rule.LOOK.choices.index(self.kind), rule.AMOUNT: self.amount}
        return player_of(rule.RULE, chosen)

    @property
    def nearest(self) -> str:
        """The known algorithm that it is most like."""
        return tr(_NEAREST[self.kind])

    @property
    def in_words(self) -> str:
        first = tr_n("Try each machine once.", "Try each machine {count} times.", self.tries)
        return " ".join([first if self.tries else tr("Start anywhere."), tr(_AFTERWARDS[self.kind])])

    @property
    def how_much(self) -> str:
        if self.kind == "sometimes":
            return tr("On {share} of pulls", share=percent(self.amount))
        if self.kind == "rarely":
            early, late = (percent(min(1, self.amount / t)) for t in (100, 1000))
            return tr("{early} at pull 100, {late} at 1,000", early=early, late=late)
        return tr("{share} × UCB's doubt", share=amount(self.amount)) if self.kind == "doubt" else ""
