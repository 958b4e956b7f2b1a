"""The long game: what if it went on?"""

from functools import partial
from typing import Self

from PySide6.QtCore import Qt, QVariantAnimation

from slotlab.lab.figures.long_game import headline, long_game_figure, short_game_won, what_next
from slotlab.lab.long_game import GAMES, LongGame, LongGames
from slotlab.lab.simulation import Progress
from slotlab.lab.single_games import Moment, unlucky_start
from slotlab.model.game import HumanGame
from slotlab.reading.scenario_file import built_in
from slotlab.store import tables
from slotlab.teaching import ladder
from slotlab.teaching.fitting import fit_game
from slotlab.teaching.rules import Rule
from slotlab.text.errors import InputError
from slotlab.text.messages import tr
from slotlab.ui.charts.figure_view import FigureView
from slotlab.ui.kit.accessible import announce
from slotlab.ui.kit.caption import Caption
from slotlab.ui.kit.layout import button, column, panel, row, sized
from slotlab.ui.kit.sound import speaker
from slotlab.ui.kit.theme import theme
from slotlab.ui.kit.worker import ProgressCallback, Worker, relay_progress
from slotlab.ui.long_game.games_card import GamesCard
from slotlab.ui.long_game.rule_card import RuleCard
from slotlab.ui.screen import MARGIN, Screen, Services

_UNFOLD_MS = 3000


class LongGameScreen(Screen):
    """A rule that can be changed, and how it fares against UCB in 1,000 long games."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.played: HumanGame | None = None  # None if it was opened from the ladder
        self.games = LongGames(built_in())
        self.shown: LongGame | None = None  # the latest answer, which is rough while the worker is busy
        self.worker, self._finder = Worker(self), Worker(self)
        self.worker.reported.connect(self._take)
        self.worker.finished.connect(self._take)
        self._finder.finished.connect(self._watch)
        self.unfolding = QVariantAnimation(self, duration=_UNFOLD_MS, startValue=0.0, endValue=1.0)
        self.unfolding.valueChanged.connect(self._draw)
        self.unfolding.finished.connect(self._conclude)

        self.headline, self.card, self.figure = Caption(role="headline"), RuleCard(), FigureView()
        for worker in (self.worker, self._finder):
            worker.failed.connect(services.notice.post)
        self.card.changed.connect(self._rerun)
        self.challenge, self.advice = Caption(role="value"), Caption()
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._hint = panel(column(self.challenge, (self.advice, 1), gap=0.3, margin=(0.9, 0.6)), "hint")
        self.dots = GamesCard(tr("Your rule")), GamesCard(tr("UCB"))
        for dots in self.dots:
            dots.grid.chosen.connect(self._find_start)
        self.back = button(tr("Your game"), partial(services.go_to, "play"))
        self.again = button(tr("Play again"), self._play_again)
        top = sized(panel(row((self.headline, 1), self.back, self.again)), height=2.6)
        left = sized(panel(column((self.card, 1), sized(self._hint, height=9.5), gap=0.8)), width=22)
        right = column((self.figure, 2), (row(*((dots, 1) for dots in self.dots), gap=0.8), 1), gap=0.8)
        self.setLayout(column(top, (row(left, (right, 1), gap=0.8), 1), margin=MARGIN))
        self.card.show_rule(Rule(), None)

    def go_on_from(self, played: HumanGame | None) -> None:
        """Coming back to the same game finds the rule as it was left."""
        if played is not self.played:
            self.played, self.shown, fit = played, None, fit_game(played) if played else None
            self.games = LongGames(played.scenario if played else built_in())
            self.card.show_rule(fit.rule if fit and fit.fits else Rule(), fit)

    def enter(self) -> None:
        self.card.tries.setFocus()
        for leads_to_play in (self.back, self.again):
            leads_to_play.setVisible(self.played is not None)
        if self.shown is None:
            self._rerun(self.card.rule)
            self.figure.show_message("")
            if not theme.still:
                self.unfolding.start()

    def leave(self) -> None:
        if not self.settled:
            self.shown = None
        self.worker.cancel()
        self._finder.cancel()
        self.unfolding.stop()

    def take_over(self, old: Self) -> None:
        self.played, self.games = old.played, old.games
        self.card.show_rule(old.card.rule, old.card.fit)

    def export(self) -> None:
        if not (self.settled and self.figure.figure):
            raise InputError(tr("There is nothing to export until the games have been played."))
        figure, name = self.figure.figure, tr("The long game")
        self.services.exporter.ask(
            tables.from_columns("Lab", figure.columns), name, figure, self.games.against(self.card.rule)
        )

    @property
    def settled(self) -> bool:
        return not (self.shown is None or self.worker.busy or self._is_unfolding)

    @property
    def _is_unfolding(self) -> bool:
        return self.unfolding.state() == QVariantAnimation.State.Running

    def _rerun(self, rule: Rule) -> None:
        def play(report: ProgressCallback, games: LongGames = self.games) -> LongGame:
            return games.unfold(rule, report, relay_progress(report))

        self.unfolding.stop()
        self.worker.start(play)
        self.headline.setText(self._playing())
        self._advise(tr("Can you beat UCB for good?"), "", won=False)
        for dots in self.dots:
            dots.show_games(None)

    def _playing(self) -> str:
        pulls = self.games.scenario.pulls
        if self.games.scenario.world.stop_chance:
            return tr("Your rule is playing {games:,} far longer games against UCB…", games=GAMES)
        return tr("Your rule is playing {games:,} games of {pulls:,} pulls against UCB…", games=GAMES, pulls=pulls)

    def _take(self, news: LongGame | Progress) -> None:
        if isinstance(news, Progress):
            self.advice.setText(tr("{stage}: {share:.0%}", stage=news.stage, share=news.share))
        else:
            self.shown = news
            self._conclude()

    def _draw(self) -> None:
        if self.shown:
            share = self.unfolding.currentValue() if self._is_unfolding else 1
            figure = long_game_figure(self.shown, self.played.rounds if self.played else 0, share)
            self.figure.show_figure(figure if self.settled else figure._replace(caption=""))

    def _conclude(self) -> None:
        """Sentences wait for all the games, because the first few may say otherwise."""
        self._draw()
        if not (self.settled and (game := self.shown)):
            return
        unchanged = self.card.fit is not None and self.card.fit.rule == game.rule
        opening = short_game_won(self.played) if self.played and unchanged and game.winner == "ucb" else ""
        self.headline.setText(f"{opening} {headline(game)}".strip())
        self._advise(*what_next(game), won=game.beats_ucb_for_good)
        for dots, result in zip(self.dots, game.results.players, strict=True):
            dots.show_games(result, game.results.scenario.world.moves)
        announce(self, f"{self.headline.text()} {self.figure.caption.text()}")
        if game.beats_ucb_for_good:
            ladder.record_last_rung(self.services.settings)
            speaker.celebrate()

    def _advise(self, heading: str, advice: str, won: bool) -> None:
        self.challenge.setText(heading)
        self.advice.setText(advice)
        self._hint.setProperty("won", won)
        self._hint.style().polish(self._hint)

    def _play_again(self) -> None:
        assert self.played
        self.services.start("play", ladder.next_game(self.played, self.services.registry), self.played.open_book)

    def _find_start(self, run: int) -> None:
        assert self.shown
        results = self.shown.results
        self._finder.start(lambda report: unlucky_start(results, run, relay_progress(report)))

    def _watch(self, moment: Moment) -> None:
        from slotlab.ui.watch.screen import WatchScreen

        self.services.screen_of(WatchScreen).watch_moment(moment)
        self.services.go_to("watch")
