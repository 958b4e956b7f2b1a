"""The long game: a rule against UCB, for far longer than anyone would play by hand."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slotlab.lab.results import PlayerResult, Results
from slotlab.lab.simulation import OnProgress, needs_sketch, ready_runners, run_scenario, sketch
from slotlab.model.game import fresh_seed
from slotlab.model.players.player import player_of
from slotlab.model.players.ucb import UCB
from slotlab.model.scenario import Scenario
from slotlab.model.world import FIXED
from slotlab.reading.scenario_file import built_in
from slotlab.teaching.rules import KINDS, Rule

PULLS, GAMES = 100_000, 1_000
_FIRST_GAMES = 64  # enough for a first picture, in a few hundredths of a second
_RARELY_STUCK = 0.005
_UCB = player_of(UCB)


@dataclass(frozen=True)
class LongGame:
    """How a rule and UCB fared on shared luck."""

    rule: Rule
    results: Results  # the rule's, then UCB's
    closer: "LongGame | None" = None  # on closer machines, if a rule that never looks again was not overtaken

    @property
    def mine(self) -> PlayerResult:
        return self.results.players[0]

    @property
    def ucb(self) -> PlayerResult:
        return self.results.players[1]

    @property
    def is_whole(self) -> bool:
        """False of a sketch, which stops early."""
        return bool(self.results.rounds[-1] == self.results.pulls)

    @property
    def is_fixed(self) -> bool:
        """Its machines hold still to a known end, so that it can show what happens for ever."""
        return self.results.scenario.world == FIXED

    @property
    def is_ucb(self) -> bool:
        return bool(np.array_equal(self.mine.final_regrets, self.ucb.final_regrets))

    @property
    def games_won(self) -> int:
        return int((self.mine.final_regrets < self.ucb.final_regrets * (1 - 1e-9)).sum())

    @cached_property
    def winner(self) -> str:
        """On average: "rule", "ucb", or "neither" if they are too close to call."""
        behind, margin = self.results.difference(0, 1)
        return "neither" if not abs(behind) > margin + 1e-9 * self.ucb.regret else "ucb" if behind > 0 else "rule"

    @property
    def overtaken_at(self) -> float | None:
        """The pull from which UCB's average stays ahead, or 0 if it was never behind. None unless it wins."""
        lead, rounds = self.mine.curve - self.ucb.curve, self.results.rounds
        if self.winner != "ucb":
            return None
        if not (behind := np.flatnonzero(lead < -1e-9 * self.ucb.regret)).size:
            return 0
        last = slice(behind[-1], behind[-1] + 2)
        return float(np.interp(0, lead[last], rounds[last]))

    @property
    def is_ruined(self) -> bool:
        """It loses on average, and only because of the games in which it is stuck."""
        free = ~self.mine.stuck
        wins_the_rest = self.mine.final_regrets[free].sum() < self.ucb.final_regrets[free].sum()
        return bool(self.is_fixed and self.winner == "ucb" and wins_the_rest)

    @property
    def keeps_climbing(self) -> bool:
        """A straight line has half its height in its second half, and a logarithm here about a sixteenth."""
        return bool(np.interp(self.results.pulls / 2, self.results.rounds, self.mine.curve) < 0.75 * self.mine.regret)

    @property
    def beats_ucb_for_good(self) -> bool:
        """It wins, never stops looking, and is hardly ever stuck even now."""
        freed = self.rule.kind in ("rarely", "doubt") and self.mine.stuck.mean() <= _RARELY_STUCK
        return bool(self.is_whole and self.is_fixed and self.winner == "rule" and freed)


class LongGames:
    """Plays rules on fresh draws of one scenario. Every rule meets the same games, so UCB plays them only once."""

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        seed = fresh_seed() if seed is None else seed
        pulls = max(PULLS, scenario.pulls)
        world = scenario.world.stretched(pulls / scenario.pulls)
        self.scenario = replace(scenario, pulls=pulls, world=world, players=(_UCB,), seed=seed)
        self._ucb: dict[int, Results] = {}  # by the number of games
        self._closer: LongGames | None = None

    def against(self, rule: Rule) -> Scenario:
        return replace(self.scenario, players=(rule.player, _UCB))

    def play(self, rule: Rule, games: int = GAMES, report: OnProgress = lambda _: None) -> LongGame:
        if games not in self._ucb:
            self._ucb[games] = run_scenario(self.scenario, games, report=report)
        mine = run_scenario(replace(self.scenario, players=(rule.player,)), games, report=report)
        players = (*mine.players, *self._ucb[games].players)
        return LongGame(rule, replace(mine, scenario=self.against(rule), players=players))

    def unfold(self, rule: Rule, show: Callable[[LongGame], object], report: OnProgress) -> LongGame:
        """Shows rough answers at once, even with nothing compiled, and returns the whole one."""
        if needs_sketch(self.against(rule)):
            show(LongGame(rule, sketch(self.against(rule), GAMES, fewest=20)))
        show(self.play(rule, _FIRST_GAMES, report))
        whole = self.play(rule, GAMES, report)
        if whole.winner != "rule" or rule.looks_again or not whole.is_fixed:
            return whole
        self._closer = self._closer or LongGames(built_in("close-race"), self.scenario.seed)
        return replace(whole, closer=self._closer.play(rule, GAMES // 4, report))


def warm_up(report: OnProgress = lambda _: None) -> None:
    """Loads, or compiles, every kernel that a rule can need."""
    players = (_UCB, *(Rule().of_kind(kind).player for kind in KINDS))
    ready_runners(replace(built_in(), players=players), report)
