"""A rule's three choices, as controls."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFrame

from slotlab.teaching.fitting import RuleFit
from slotlab.teaching.rules import AMOUNTS, MOST_TRIES, Rule
from slotlab.text.messages import tr, tr_n
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.choice_bar import ChoiceBar
from slotlab.ui.kit.layout import column, label, panel, row, sized, slider


class RuleCard(QFrame):
    """Shows the rule that was read from a game, and lets its owner change it."""

    changed = Signal(object)  # with the Rule

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.rule = Rule()
        self.fit: RuleFit | None = None
        self.origin = sized(Caption(role="muted"), height=2.5)
        self.tries, self._times = slider(tr("Tries of each machine"), MOST_TRIES), label(role="yours")
        self.tries.valueChanged.connect(lambda tries: self._change(self.rule._replace(tries=tries)))
        self.cold = ChoiceBar({"stay": tr("Stay with it"), "never": tr("Switch")}, "option", 2)
        ways = {
            "never": tr("Never"),
            "sometimes": tr("Now and then"),
            "rarely": tr("Ever more rarely"),
            "doubt": tr("When in doubt"),
        }
        self.look = ChoiceBar(ways, "option", 2)
        for bar in (self.cold, self.look):
            bar.chosen.connect(lambda kind: self._change(self.rule.of_kind(kind)))
        self.amount, self._how_much = slider(tr("How much it looks"), 1), Caption(role="yours")
        self.amount.valueChanged.connect(self._choose_amount)
        self.asking_cold, self.asking_look = Caption(), Caption()
        self._amounts = panel(column(self._how_much, self.amount, gap=0.1))
        self.setLayout(
            column(
                column(label(tr("Your rule"), "title"), self.origin, gap=0.1),
                column(row((Caption(tr("First, try each machine")), 1), self._times), self.tries, gap=0.1),
                column(self.asking_cold, self.cold, gap=0.3),
                column(self.asking_look, self.look, self._amounts, gap=0.3),
                None,
                gap=0.8,
                margin=(0.9, 0.6),
            )
        )

    def show_rule(self, rule: Rule, fit: RuleFit | None) -> None:
        self.rule, self.fit = rule, fit
        with QSignalBlocker(self.tries), QSignalBlocker(self.amount):
            self.tries.setRange(int(rule.kind == "doubt"), MOST_TRIES)
            self.tries.setValue(rule.tries)
            if amounts := AMOUNTS.get(rule.kind):
                self.amount.setMaximum(len(amounts) - 1)
                self.amount.setValue(amounts.index(rule.amount))
        self._amounts.setVisible(rule.looks_again)
        self._times.setText(tr_n("{count} time", "{count} times", rule.tries))
        self._how_much.setText(rule.how_much)
        self.cold.select("stay" if rule.kind == "stay" else "never")
        self.look.select("never" if rule.kind == "stay" else rule.kind)
        self._word(fit if fit and fit.fits and fit.rule == rule else None)

    def _word(self, read: RuleFit | None) -> None:
        """`read` is the fit, for as long as the rule is the one that it found."""
        if read:
            made = round(read.matched * read.pulls)
            origin = tr("It would have made {made:,} of your {pulls:,} pulls.", made=made, pulls=read.pulls)
        elif self.fit and not self.fit.fits and self.rule == Rule():
            origin = tr("No simple rule fits your pulls. Try this one.")
        else:
            origin = tr("Any change plays at once.")
        self.origin.setText("\n".join([origin, tr("It is nearest to {name}.", name=self.rule.nearest)]))
        self.asking_cold.setText(
            tr("Just a guess: if your favourite went cold?")
            if read and read.unsure_of_cold
            else tr("Then, if your favourite goes cold")
        )
        self.asking_look.setText(
            tr("Just a guess: would you look again?")
            if read and read.unsure_of_looks
            else tr("Look at the others again")
        )

    def _choose_amount(self, place: int) -> None:
        self._change(self.rule._replace(amount=AMOUNTS[self.rule.kind][place]))

    def _change(self, rule: Rule) -> None:
        self.show_rule(rule, self.fit)
        self.changed.emit(rule)
