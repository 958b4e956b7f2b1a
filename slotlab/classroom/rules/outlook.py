"""A room's outlook: its students sorted by their rules, and how each kind of rule fares in the long game."""

from collections.abc import Mapping, Sequence
from statistics import median_low
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from slotlab.lab.figures.long_game import FIRST_PULL
from slotlab.lab.long_game import LongGame, LongGames
from slotlab.model.regret import Floats
from slotlab.teaching.fitting import fit_rule
from slotlab.teaching.rules import KINDS, Rule

Pulls = Mapping[int, tuple[ArrayLike, ArrayLike]]  # each student's machines and rewards
_POINTS = 41  # of each curve, which goes to every phone


class Fate(TypedDict):
    """How the typical rule of one kind fared against UCB."""

    kind: str
    tries: int
    amount: float
    students: int
    curve: list[float]  # its average regret
    won: float  # the share of single games
    stuck: float
    ruined: bool  # it loses on average, and only because of the games in which it is stuck
    wins_for_good: bool


class Fates(TypedDict):
    """The room's long game, as plain data."""

    games: int
    moves: bool  # the machines do, and then "stuck" means that most pulls were not of the best of the moment
    rounds: list[int]
    ucb: list[float]
    ucb_stuck: float
    kinds: list[Fate]  # those that anyone played
    unfitted: int  # students whom no rule fits


class Outlook(NamedTuple):
    """Each student's own rule, if one fits, and the fates of their kinds."""

    rules: dict[int, Rule]
    fates: Fates


def outlook_of(long_games: LongGames, pulls: Pulls) -> Outlook:
    """It takes a second or more, so the server leaves it to a child process."""
    machines, sigma = len(long_games.scenario.machines), long_games.scenario.briefing.sigma
    fits = {student: fit_rule(*game, machines, sigma) for student, game in pulls.items()}
    rules = {student: fit.rule for student, fit in fits.items() if fit.fits}
    groups = [group for kind in KINDS if (group := [rule for rule in rules.values() if rule.kind == kind])]
    games = min(500, max(100, 2_000 // machines))  # more machines take longer
    played = [long_games.play(rule, games) for rule in [*map(typical, groups)] or [Rule()]]
    rounds = np.geomspace(FIRST_PULL, played[0].results.pulls, _POINTS).round()
    fates = Fates(
        games=games,
        moves=long_games.scenario.world.moves,
        rounds=rounds.astype(int).tolist(),
        ucb=np.interp(rounds, played[0].results.rounds, played[0].ucb.curve).tolist(),
        ucb_stuck=float(played[0].ucb.stuck.mean()),
        kinds=[_fate(game, len(group), rounds) for game, group in zip(played, groups, strict=False)],
        unfitted=len(pulls) - len(rules),
    )
    return Outlook(rules, fates)


def typical(rules: Sequence[Rule]) -> Rule:
    """Of rules of one kind: the middle number of tries, and the middle amount of looking."""
    return Rule(median_low(rule.tries for rule in rules), rules[0].kind, median_low(rule.amount for rule in rules))


def _fate(game: LongGame, students: int, rounds: Floats) -> Fate:
    mine = game.mine
    return Fate(
        kind=game.rule.kind,
        tries=game.rule.tries,
        amount=game.rule.amount,
        students=students,
        curve=np.interp(rounds, game.results.rounds, mine.curve).tolist(),
        won=game.games_won / game.results.runs,
        stuck=float(mine.stuck.mean()),
        ruined=game.is_ruined,
        wins_for_good=game.beats_ucb_for_good,
    )
