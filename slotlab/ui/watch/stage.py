"""One auto-player at the levers: its reason, its scores and its machines."""

from PySide6.QtWidgets import QFrame

from slotlab.display.colours import player_colours
from slotlab.display.face import faces
from slotlab.model.game import Game
from slotlab.teaching.explanation import Explanation, before_pull, explain
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.introducer import NameCaption
from slotlab.ui.kit.layout import column, label, panel, row, sized
from slotlab.ui.machines.machine_row import MachineRow
from slotlab.ui.watch.machine_plot import AXIS_EMS
from slotlab.ui.watch.score_plot import ScorePlot

_IN_ONE_ROW = 8  # machines; more than this wrap, and so no longer stand under their scores


class Stage(QFrame):
    """A card that explains one auto-player's latest pull."""

    def __init__(self, in_a_lesson: bool = False) -> None:
        """A lesson names the player itself, and has not explained error bars."""
        super().__init__()
        self.setObjectName("card")
        self.name = NameCaption(role="title")
        self.coins = label(role="muted")
        self.sentence = sized(Caption(), height=2.7)
        self.plot = ScorePlot(error_bars=not in_a_lesson)
        self.machines = MachineRow(playable=False)
        heading = panel(row((self.name, 1), self.coins))
        self._floor = row(sized(label(), AXIS_EMS), (self.machines, 1), gap=0)
        self._column = column(heading, self.sentence, (self.plot, 5), (self._floor, 3), gap=0.25, margin=(0.8, 0.6))
        self.setLayout(self._column)
        heading.setVisible(not in_a_lesson)

    def show_pull(self, game: Game, auto: int, rounds: int, animate: bool = False, guess: int | None = None) -> None:
        """The pull that brought the game to this many rounds, and whether the audience saw it coming."""
        if rounds:
            explanation = explain(game, auto, rounds)
        else:
            explanation = before_pull(game, auto, 0, tr(game.scenario.players[auto].algorithm.description))
        sentence = explanation.sentence
        if guess is not None and guess == explanation.chosen:
            sentence = tr("Right! {reason}", reason=sentence)
        elif guess is not None:
            sentence = tr("Not {number}. {reason}", number=guess + 1, reason=sentence)
        self._show(game, auto, rounds, explanation._replace(sentence=sentence), False, animate)

    def ask(self, game: Game, auto: int, rounds: int, by_click: bool = True) -> None:
        question = tr("Which machine will {player} pull next?", player=game.seats[auto].label)
        how = tr("Click one, or press its number.") if by_click else ""
        self._show(game, auto, rounds, before_pull(game, auto, rounds, f"{question} {how}".strip()), by_click, False)

    def _show(self, game: Game, auto: int, rounds: int, why: Explanation, inviting: bool, animate: bool) -> None:
        seat, aligned = game.seats[auto], len(game.order) <= _IN_ONE_ROW
        self.name.setText(seat.label)
        coins = seat.track.coins(rounds)
        self.coins.setText(tr_n("{amount} coin", "{amount} coins", coins, amount=amount(coins)))
        self.sentence.setText(why.sentence)
        self.plot.numbered = not aligned
        self.plot.show_explanation(why, player_colours(game.scenario.players)[auto], game.scenario.briefing.win_or_lose)
        self.machines.in_one_row = aligned
        self._column.setStretch(3, 5 if len(game.order) > 24 else 3 if len(game.order) > _IN_ONE_ROW else 2)
        shown = [face._replace(true_mean="") for face in faces(game, seat.track, rounds, True)]  # the plot has it
        self.machines.show_faces(shown, inviting, animate)
