"""A visitor's game, and its reveal."""

from collections.abc import Callable

from PySide6.QtWidgets import QSizePolicy

from slotlab.booth.day import Day
from slotlab.booth.visit import Result, Visit
from slotlab.booth.wording import afterthought, best_machine
from slotlab.display.colours import player_colours
from slotlab.display.face import faces
from slotlab.display.introductions import introduction
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import ordinal, told_apart
from slotlab.ui.booth.day_board import REGRET_IN_BRIEF
from slotlab.ui.booth.touch import TouchPage, touch_button, untouchable
from slotlab.ui.charts.bars import Bar, Bars
from slotlab.ui.charts.odds_plot import OddsPlot
from slotlab.ui.charts.regret_pane import RegretPane
from slotlab.ui.kit.accessible import literal
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import card, column, panel, row, sized
from slotlab.ui.machines.machine_row import MachineRow

_SCORING = tr_later("Up to 100, for trying every machine and then using the best.")


class ContestPage(TouchPage):
    """The booth's page with the machines, and the score once they stop."""

    def __init__(self, climb: Callable[[], object], finish: Callable[[], object]) -> None:
        super().__init__()
        self.machines = MachineRow(playable=True)
        self.regret = untouchable(RegretPane(has_choice=False, meaning=tr(REGRET_IN_BRIEF)))
        self.odds = OddsPlot()
        self._odds = untouchable(card(tr("The true odds over time"), (self.odds, 1)))
        self.coins = Bars(tr("Coins"), digits=2)
        self.introduction = sized(Caption(role="lead"), height=3)
        self._during = card(tr("Coins"), (self.coins, 1), self.introduction)

        self.standing = sized(Caption(role="strong"), height=1.8)
        scoring = sized(Caption(tr(_SCORING), "muted"), height=1.3)
        self.lesson, self.in_life = Caption(role="lead"), Caption(role="lead")
        self.harder, self.finish = touch_button("", climb), touch_button("", finish, "primary")
        self.offers_long_day = False
        words = (column(self.standing, scoring, gap=0), (self.lesson, 1), (self.in_life, 2))
        self._after = panel(column(*words, row(self.harder, self.finish), gap=0.3, margin=(0.9, 0.7)), "card")

        cards = (self.regret, self._odds, self._during, self._after)
        for each in cards:
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # so that nothing moves
        self.turning = [below := row(*((each, 1) for each in cards), gap=0.8)]
        self.setLayout(column((self.machines, 11), (below, 9)))

    def show_visit(self, visit: Visit, animate: bool = False) -> None:
        game = visit.game
        colours = player_colours([seat.player for seat in game.seats])
        self.machines.show_faces(faces(game, game.human, game.rounds, game.finished), not game.finished, animate)
        self.regret.show_game(game, colours, game.rounds, game.seats[0], game.finished)
        coins = [seat.track.coins(game.rounds) for seat in game.seats]
        seats = zip(game.seats, coins, told_apart(coins), colours, strict=True)
        full = max(*coins, min(game.scenario.pulls, game.scenario.briefing.horizon) * game.scenario.briefing.sigma)
        self.coins.show_bars([Bar(seat.label, won, text, colour) for seat, won, text, colour in seats], full)
        self.introduction.setText(introduction(visit.opponent.algorithm))
        self._odds.setVisible(shows_odds := game.finished and game.deal.moves)
        if shows_odds:
            self.odds.show_game(game, colours)
        # Regret steps by the best mean, so it would show a change to new values.
        self.regret.setVisible(not (shows_odds or game.scenario.world.later_machines))
        self._during.setVisible(not game.finished)
        self._after.setVisible(game.finished)

    def offer_long_day(self, offered: bool) -> None:
        self.offers_long_day = offered
        self.finish.setText(tr("What if it went on?") if offered else tr("Finish"))

    def reveal(self, visit: Visit, result: Result, day: Day) -> None:
        if result.rung:
            standing = tr_later("Score {score:.0f}, and {total:.0f} in all. {name} is {place} of {visitors:,} today.")
        else:
            standing = tr_later("Score {score:.0f}. {name} is {place} of {visitors:,} today.")
        name, place = visit.name, ordinal(day.place_of(visit.name))
        self.standing.setText(
            tr(standing, score=result.score, total=day.totals[name], name=name, place=place, visitors=len(day.totals))
        )
        self.lesson.setText(best_machine(visit))
        self.in_life.setText(afterthought(visit, day.games - 1))
        self.harder.setVisible(visit.next_opponent is not None)
        if visit.next_opponent:
            self.harder.setText(literal(tr("Harder: {opponent}", opponent=visit.next_opponent.label)))
