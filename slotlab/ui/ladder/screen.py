"""Ladder: the opponents in order of strength, and which have been beaten."""

from functools import partial

from slotlab.teaching import ladder
from slotlab.text.messages import tr
from slotlab.ui.kit.accessible import named
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, label, panel, row, sized
from slotlab.ui.screen import MARGIN, Screen, Services


class LadderScreen(Screen):
    """The tab with a row for each rung. Any of them can be played at any time."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        opponents = (ladder.rung_scenario(rung).players[0] for rung in range(len(ladder.RUNGS)))
        rungs = [(tr("Beat {opponent}", opponent=each.label), tr(each.algorithm.description)) for each in opponents]
        rungs.append((tr("Beat UCB for good"), tr("The long game: find a rule that stays ahead for 100,000 pulls.")))
        self.headline = sized(Caption(role="headline"), height=2.6)
        self.marks = [sized(label(role="yours"), width=6) for _ in rungs]
        self.buttons = [
            named(button(tr("Play"), partial(self._play, rung)), challenge) for rung, (challenge, _) in enumerate(rungs)
        ]
        self.setLayout(rows := column(self.headline, gap=0.5, margin=MARGIN))
        for rung, (challenge, description) in enumerate(rungs):
            number, name = sized(label(str(rung + 1), "display"), width=1.8), sized(Caption(challenge, "title"), 12)
            parts = row(number, name, (Caption(description), 1), self.marks[rung], self.buttons[rung], margin=(1, 0.3))
            rows.addWidget(panel(parts, "card"), 1)

    def enter(self) -> None:
        beaten = [ladder.is_beaten(rung, self.services.settings) for rung in range(len(self.buttons))]
        following = next((rung for rung, done in enumerate(beaten) if not done), len(beaten) - 1)
        self.headline.setText(
            tr("You have climbed the whole ladder.")
            if all(beaten)
            else tr("Win more coins than each opponent in one short game. Then take on the long game.")
        )
        for rung, (mark, play) in enumerate(zip(self.marks, self.buttons, strict=True)):
            mark.setText(tr("✓ beaten") if beaten[rung] else "")
            play.setProperty("role", "primary" if rung == following else "")
            play.style().polish(play)
        self.buttons[following].setFocus()

    def _play(self, rung: int) -> None:
        if rung < len(ladder.RUNGS):
            self.services.start("play", ladder.rung_scenario(rung))
            return
        from slotlab.ui.long_game.screen import LongGameScreen

        self.services.screen_of(LongGameScreen).go_on_from(None)
        self.services.go_to("long-game")
