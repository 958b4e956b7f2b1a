"""The cards under the machines: regret, who pulled what, coins, and what the world did."""

from PySide6.QtWidgets import QFrame, QWidget

from slotlab.classroom.homework.hand_in import may_be_homework
from slotlab.display.colours import player_colours
from slotlab.model.game import Game, HumanGame, Seat
from slotlab.teaching.worlds import discounting, what_moved
from slotlab.text.messages import tr
from slotlab.ui.charts.odds_plot import OddsPlot
from slotlab.ui.charts.pull_grid import GridRow, PullGrid
from slotlab.ui.charts.regret_pane import RegretPane
from slotlab.ui.charts.scoreboard import Score, Scoreboard
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, card, column, label, panel, row, sized


class ResultCards(QWidget):
    """The regret plot and the scoreboard, joined by the pull grid once the odds are revealed."""

    def __init__(self) -> None:
        super().__init__()
        self.regret = RegretPane()
        self.grid = PullGrid(tr("Who pulled what"))
        self.scoreboard = Scoreboard()
        self._note = Caption(tr("Everyone gets the same luck."), "muted")
        self.hand_in = button(tr("Hand in as homework…"), tip=tr("Saves your games of this scenario as one file."))
        self.hand_in.hide()
        self._grid_card = card(tr("Who pulled what"), self.grid)
        self._grid_card.hide()
        title, note = row(label(tr("Coins"), "title"), margin=(0.6, 0)), row(self._note, margin=(0.6, 0))
        coins = panel(column(title, (self.scoreboard, 1), note, self.hand_in, gap=0.3, margin=(0.5, 0.6)), "card")
        self.setLayout(row((self.regret, 5), (self._grid_card, 3), sized(coins, width=15.5), gap=0.8))

    def show_game(self, game: Game, rounds: int, leading: Seat, revealed: bool) -> None:
        colours = player_colours([seat.player for seat in game.seats])
        seats = list(zip(game.seats, colours, strict=True))
        self.regret.show_game(game, colours, rounds, leading, revealed)
        self.scoreboard.show_scores(
            [Score(s.label, colour, s.track.coins(rounds), s is leading) for s, colour in seats]
        )
        homework = isinstance(game, HumanGame) and game.finished and may_be_homework(game.scenario)
        self.hand_in.setVisible(homework)
        self._note.setVisible(1 < len(seats) < 7 and not homework)
        rows, revealed = [], revealed and not game.deal.moves  # where the best moves, counts say little
        for seat, colour in seats if revealed else ():
            pulls = seat.track.tally_at(rounds).pulls
            rows.append(GridRow(seat.label, colour, [pulls[machine] for machine in game.order]))
        self.grid.show_rows(rows, [revealed and not game.deal.gaps[machine] for machine in game.order])
        self._grid_card.setVisible(revealed)


class WorldCard(QFrame):
    """At the reveal: how the odds moved, or what it meant that the game could stop."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.words, self.plot = sized(Caption(), height=1.5), OddsPlot()
        self.setLayout(column(self.words, (self.plot, 1), gap=0.1, margin=(0.9, 0.4)))

    def show_game(self, game: Game) -> None:
        world = game.scenario.world
        sentences = [
            what_moved(world, game.deal, game.rounds) if world.moves else "",
            discounting(world) if world.stop_chance else "",
        ]
        self.words.setText(" ".join(sentences).strip())
        self.plot.setVisible(world.moves)
        if world.moves:
            self.plot.show_game(game, player_colours([seat.player for seat in game.seats]))
