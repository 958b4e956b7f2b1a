"""Questions about one game that take many runs, or a long one, to answer."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from slotlab.lab.batch import deal_batch
from slotlab.lab.results import SAMPLE_RUNS
from slotlab.lab.simulation import Progress, Report, run_scenario, trace_runs
from slotlab.model import luck
from slotlab.model.game import Game
from slotlab.model.machines import Span
from slotlab.model.players.algorithm import SIGMA
from slotlab.model.players.capped import CAP
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.reading.machines import machine_of
from slotlab.teaching.proof import first_failures
from slotlab.text.errors import InputError
from slotlab.text.numbers import counted, percent

_INTERPRETED_SCORES = 400_000  # under a second's work, which is sooner than the engine can load
_PATIENCE = 3_000_000_000  # scores: a few seconds of the engine
_TRACED_SCORES = 8_000_000


class Found(NamedTuple):
    seed: int
    sentence: str


class Failures(NamedTuple):
    failed: list[bool]  # for each run
    pulls: int


def affordable_runs(scenario: Scenario, wanted: int) -> int:
    scores = scenario.pulls * (len(scenario.machines) + 8) * max(1, len(scenario.players))
    return max(16, min(wanted, _PATIENCE // scores))


def play_out(scenario: Scenario, report: Report) -> Game:
    """The whole game, by whichever way is quicker."""
    game = Game(scenario)
    if scenario.pulls * (len(scenario.machines) + 4) * len(scenario.players) <= _INTERPRETED_SCORES:
        while not game.finished:
            game.advance()
            report(Progress("Playing", game.rounds / scenario.pulls))
    else:
        for seat, trace in zip(game.seats, trace_runs(scenario, game.seed, 1, report), strict=True):
            seat.track.restore(trace[0, 0].astype(np.uint8), trace[1, 0])
    return game


def lengthened(scenario: Scenario, pulls: int) -> Scenario:
    """Capped keeps the M that it had, so that the longer game carries on from this one."""
    players = [
        p.with_setting(CAP, p.plan(scenario.briefing).warm_up) if CAP in p.algorithm.parameters else p
        for p in scenario.players
    ]
    return replace(scenario, pulls=max(pulls, scenario.pulls), players=tuple(players))


def same_machines(game: Game) -> Scenario:
    """With the ranges as this game drew them, and the players told the same scale."""
    scenario, deal = game.scenario, game.deal
    if not scenario.has_ranges:
        return scenario
    pairs = zip(deal.kinds, deal.values, strict=True)
    fixed = replace(scenario, machines=tuple(machine_of(kind, [Span(v, v) for v in values]) for kind, values in pairs))
    told = scenario.briefing.sigma
    misled = fixed.briefing.sigma != told
    players = [
        p.with_setting(SIGMA, told) if misled and SIGMA in p.algorithm.parameters and SIGMA not in p.chosen else p
        for p in scenario.players
    ]
    return replace(fixed, players=tuple(players))


def find_wrong_ending(scenario: Scenario, player: Player, report: Report) -> Found:
    """A typical game in which the player's last pull is on a worse machine."""
    alone = replace(scenario, players=(player,), seed=None)
    if scenario.pulls <= len(scenario.machines) * player.plan(scenario.briefing).warm_up:
        raise InputError(f"This game ends while {player.label} is still trying the machines.")
    results = run_scenario(alone, affordable_runs(alone, SAMPLE_RUNS), report=report)
    curves, games = results.players[0].sample_curves, counted(results.runs, "game")
    wrong = np.flatnonzero(curves[:, -1] > curves[:, -2])
    fault = "commits to a wrong machine" if player.algorithm.commits else "is still on a wrong machine at the end"
    if not len(wrong):
        raise InputError(f"In {games} like this, there is none in which {player.label} {fault}.")
    typical = int(wrong[curves[wrong, -1].argsort()[len(wrong) // 2]])
    sentence = f"{player.label} {fault} in {percent(len(wrong) / results.runs)} of {games} like this. Here is one."
    return Found(luck.run_seed(results.seed, typical), sentence)


def good_event_failures(scenario: Scenario, player: Player, seed: int, report: Report) -> Failures:
    """In which runs one of UCB's confidence bounds fails. Of a long game, only the start is played."""
    alone = replace(scenario, players=(player,), pulls=min(scenario.pulls, 2_000))
    runs = min(2_000, _TRACED_SCORES // (alone.pulls * max(4, len(alone.machines))))
    ((machines, rewards),) = trace_runs(alone, seed, runs, report)
    failed_at = first_failures(player.plan(alone.briefing), deal_batch(alone, seed, 0, runs).means, machines, rewards)
    return Failures(np.isfinite(failed_at.min(axis=0)).tolist(), alone.pulls)
