"""After a human's game: what was skill, what was luck, and where the regret came from."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from slotlab.display.colours import player_colours
from slotlab.lab.results import Results
from slotlab.lab.simulation import Progress, run_scenario
from slotlab.lab.single_games import affordable_runs, same_machines
from slotlab.model.game import HumanGame
from slotlab.model.world import FIXED
from slotlab.teaching.observations import luck_of, observations
from slotlab.text.messages import tr
from slotlab.ui.charts.pull_grid import GridRow, PullGrid
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, card, column, row, sized
from slotlab.ui.kit.worker import Worker, relay_progress
from slotlab.ui.play.skill_table import SkillRow, SkillTable
from slotlab.ui.play.timeline import Timeline

_REPLAYS = 10_000


class Debrief(QWidget):
    """Four cards that take the machines' place after a game."""

    watch_wanted = Signal()
    game: HumanGame

    def __init__(self) -> None:
        super().__init__()
        self.table, self.costs, self.timeline = SkillTable(), PullGrid(tr("Regret by machine")), Timeline()
        self.status = sized(Caption(role="muted"), height=1.6)
        self.notes = [Caption() for _ in range(3)]
        self.worker = Worker(self)
        self.worker.reported.connect(self._show_progress)
        self.worker.finished.connect(self._show_rows)
        self.worker.failed.connect(self.status.setText)
        self.watch = button(
            tr("Watch UCB play it"), self.watch_wanted.emit, tip=tr("The same machines and the same luck.")
        )
        skill = card(tr("Skill and luck"), (self.table, 1), self.status)
        notes = card(tr("What happened"), *((note, 1) for note in self.notes), row(self.watch, None))
        costs = card(tr("The regret that each machine cost"), (self.costs, 1))
        lanes = card(tr("Every choice, first to last"), (self.timeline, 1))
        self.setLayout(
            column((row((skill, 3), (notes, 2), gap=0.8), 1), (row((lanes, 3), (costs, 2), gap=0.8), 1), gap=0.8)
        )

    def show_game(self, game: HumanGame) -> None:
        self.game, self._colours = game, player_colours([seat.player for seat in game.seats])
        for note, text in zip(self.notes, [*observations(game), "", ""], strict=False):
            note.setText(text)
        pulled = (seat.track.machines for seat in game.seats)
        costs = [np.bincount(each, game.deal.gaps_of(each), len(game.order))[game.order].tolist() for each in pulled]
        rows = map(GridRow, (seat.label for seat in game.seats), self._colours, costs)
        self.costs.show_rows(list(rows), ((game.deal.gaps[game.order] == 0) & (not game.deal.moves)).tolist())
        self.timeline.show_game(game, self._colours)
        self._show_rows(None)
        if game.scenario.players and game.scenario.world == FIXED:  # or a replay would be another game
            scenario = replace(same_machines(game), seed=game.seed)
            runs = affordable_runs(scenario, _REPLAYS)
            self.worker.start(lambda report: run_scenario(scenario, runs, report=relay_progress(report)))

    def _show_progress(self, progress: Progress) -> None:
        self.status.setText(
            tr("Replaying your opponents. {stage}: {share:.0%}", stage=progress.stage, share=progress.share)
        )

    def _show_rows(self, results: Results | None) -> None:
        game, rows = self.game, []
        for index, (seat, colour) in enumerate(zip(game.seats, self._colours, strict=True)):
            replays = results.players[index - 1].final_regrets if results and index else None
            coins, pseudo = seat.track.coins(game.rounds), float(seat.track.pseudo_regret(game.rounds))
            rows.append(SkillRow(seat.label, colour, coins, luck_of(game, index), pseudo, replays))
        self.table.show_rows(rows)
        self.status.setText(
            tr("Regret here has luck removed, so it measures the choices alone. One game is still one game.")
        )
