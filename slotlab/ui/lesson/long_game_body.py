"""A lesson's page on which the room's own rule plays the long game."""

from slotlab.lab.figures.long_game import headline, long_game_figure, stuck_sentence
from slotlab.lab.long_game import LongGame, LongGames
from slotlab.reading.lesson_file import LessonPage
from slotlab.teaching.fitting import fit_game
from slotlab.teaching.machines_in_words import machines_in_words
from slotlab.teaching.rules import Rule
from slotlab.text.messages import tr, tr_n
from slotlab.ui.charts.figure_view import FigureView
from slotlab.ui.charts.run_grid import RunGrid
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import card, column, row, sized
from slotlab.ui.kit.worker import Worker
from slotlab.ui.lesson.body import Body, Lecture


def rule_of_the_room(lecture: Lecture) -> tuple[Rule, str]:
    """The rule, and where it came from."""
    report = room.report if (room := lecture.open_room) else None
    if report and report["fates"] and report["fates"]["kinds"]:
        fate = max(report["fates"]["kinds"], key=lambda each: each["students"])
        origin = tr_n(
            "The class's commonest: {count:,} student played like this.",
            "The class's commonest: {count:,} students played like this.",
            fate["students"],
        )
        return Rule(fate["tries"], fate["kind"], fate["amount"]), origin
    for game in reversed(lecture.games):
        if (fit := fit_game(game)) and fit.fits:
            return fit.rule, tr("Read from the pulls that you called out.")
    return Rule(), tr("We could read no rule from your pulls, so here is a common one.")


class LongGameBody(Body):
    """The rule in words and a mark for each of its games, beside its regret and UCB's."""

    def __init__(self, page: LessonPage, lecture: Lecture) -> None:
        super().__init__(page, lecture)
        self.worker, self.figure, self.grid = Worker(self), FigureView(), RunGrid("edge")
        self.worker.reported.connect(self._sketch)
        self.worker.finished.connect(self._conclude)
        self.worker.failed.connect(self.figure.show_message)
        self.origin, self.rule = sized(Caption(role="muted"), height=2.4), sized(Caption(role="yours"), height=3.8)
        self.stuck, self.verdict = sized(Caption(), height=2.5), sized(Caption(role="strong"), height=1.7)
        left = sized(card(tr("Your rule"), self.origin, self.rule, self.stuck, (self.grid, 1)), width=17)
        self.setLayout(row(left, (column(self.verdict, (self.figure, 1), gap=0.2), 1)))
        self._settled: object = None  # what the finished figure is of

    def show_stage(self, stage: LessonPage) -> None:
        self.page, games = stage, LongGames(stage.scenario, stage.scenario.seed)
        rule, origin = rule_of_the_room(self.lecture)
        self.origin.setText(origin)
        self.rule.setText(rule.in_words)
        self.described.emit(machines_in_words(games.scenario))
        if self._settled != (stage.scenario, rule):
            self._settled = None
            self.verdict.clear()
            self.stuck.clear()
            self.grid.show_runs(())
            self.worker.start(lambda report: games.unfold(rule, report, lambda _: report(None)))

    def leave(self) -> None:
        self.worker.cancel()

    def _sketch(self, game: LongGame) -> None:
        """Sentences wait for all the games, because the first few may say otherwise."""
        self.figure.show_figure(long_game_figure(game)._replace(caption=""))

    def _conclude(self, game: LongGame) -> None:
        self._settled = self.page.scenario, game.rule
        self.figure.show_figure(long_game_figure(game))
        self.verdict.setText(headline(game))
        self.stuck.setText(stuck_sentence(game.mine, game.results.scenario.world.moves))
        self.grid.show_runs(game.mine.stuck.tolist())
