"""Questions about one game that take many runs, or a long one, to answer."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from slotlab.lab.batch import deal_batch
from slotlab.lab.results import SAMPLE_RUNS, Results
from slotlab.lab.runner import start_runners
from slotlab.lab.simulation import OnProgress, Progress, run_scenario, trace_runs
from slotlab.model import luck
from slotlab.model.autoplayer import MEMORY_LANDMARK
from slotlab.model.game import Game
from slotlab.model.machines import Span
from slotlab.model.players.algorithm import SIGMA
from slotlab.model.players.player import Player, player_of
from slotlab.model.scenario import Scenario
from slotlab.reading.machines import machine_of
from slotlab.teaching.proof import first_failures
from slotlab.text.errors import InputError
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import percent, told_apart

_INTERPRETED_SCORES = 400_000  # under a second's work, which is sooner than the engine can load
_PATIENCE = 3_000_000_000  # scores: a few seconds of the engine
_TRACED_SCORES = 8_000_000
_START = 1_000  # pulls


class Found(NamedTuple):
    """A game that makes a point."""

    seed: int
    sentence: str


class Moment(NamedTuple):
    """A pull of one game, and why it is worth seeing."""

    scenario: Scenario  # with its seed
    pull: int
    sentence: str


class Failures(NamedTuple):
    """In which runs a confidence bound failed, within this many pulls."""

    failed: list[bool]  # for each run
    pulls: int


def affordable_runs(scenario: Scenario, wanted: int) -> int:
    scores = scenario.pulls * (len(scenario.machines) + 8) * max(1, len(scenario.players))
    return max(16, min(wanted, _PATIENCE // scores))


def play_out(scenario: Scenario, report: OnProgress) -> Game:
    """The whole game, by whichever way is quicker."""
    game = Game(scenario)
    quick = scenario.pulls * (len(scenario.machines) + 4) * len(scenario.players) <= _INTERPRETED_SCORES
    # A plug-in with a state must make its own way through the game, or it could not then explain a late pull.
    if quick or any(
        r.player.algorithm.plugin and (r.note or r.player.algorithm.update) for r in start_runners(scenario)
    ):
        while not game.finished:
            game.advance()
            report(Progress(tr("Playing"), game.rounds / scenario.pulls))
        return game
    for seat, auto, records in zip(game.seats, game.autos, trace_runs(scenario, game.seed, 1, report), strict=True):
        seat.track.restore(records.trace[0, 0, : game.length].astype(np.uint8), records.trace[1, 0, : game.length])
        if auto.algorithm.update:
            auto.adopt_landmarks(records.memories[: game.length // MEMORY_LANDMARK])
    return game


def lengthened(scenario: Scenario, pulls: int) -> Scenario:
    """Each player keeps the settings that it had, such as capped's M, so that the longer game carries on from this."""

    def pinned(player: Player) -> Player:
        tuned = {p: p.tuned(scenario.briefing) for p in player.algorithm.parameters if p.tuned}
        return player_of(player.algorithm, {**tuned, **player.chosen}) if tuned else player

    return replace(scenario, pulls=max(pulls, scenario.pulls), players=tuple(map(pinned, scenario.players)))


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


def find_wrong_ending(scenario: Scenario, player: Player, report: OnProgress) -> Found:
    """A typical game in which the player's last pull is on a worse machine."""
    alone = replace(scenario, players=(player,), seed=None)
    if scenario.pulls <= len(scenario.machines) * player.plan(scenario.briefing).warm_up:
        raise InputError(tr("This game ends while {player} is still trying the machines.", player=player.label))
    results = run_scenario(alone, affordable_runs(alone, SAMPLE_RUNS), report=report)
    curves = results.players[0].sample_curves
    wrong = np.flatnonzero(curves[:, -1] > curves[:, -2])
    values = {"player": player.label, "games": results.runs, "share": percent(len(wrong) / results.runs)}
    if not len(wrong):
        raise InputError(tr("In {games:,} games like this, {player} never ends on a wrong machine.", **values))
    typical = int(wrong[curves[wrong, -1].argsort()[len(wrong) // 2]])
    if player.acting.commits:
        sentence = tr(
            "{player} commits to a wrong machine in {share} of {games:,} games like this. Here is one.", **values
        )
    else:
        sentence = tr(
            "{player} ends on a wrong machine in {share} of {games:,} games like this. Here is one.", **values
        )
    return Found(luck.run_seed(results.seed, typical), sentence)


def unlucky_start(results: Results, run: int, report: OnProgress) -> Moment:
    """The start of one run, at the pull after which its first player, if it ended stuck, left the best machine."""
    scenario = replace(results.scenario, pulls=_START, seed=luck.run_seed(results.seed, run), title=tr("The long game"))
    scenario = replace(scenario, players=(replace(scenario.players[0], name=tr("Your rule")), *scenario.players[1:]))
    if scenario.world.moves:
        whole = replace(scenario, pulls=results.pulls)
        changes = whole.deal(whole.seed or 0).changed_at
        return Moment(
            whole,
            changes[0] if changes else 0,
            tr("This is game {number:,}. The dashed lines move as the machines do.", number=run + 1),
        )
    if not results.players[0].stuck[run]:
        return Moment(
            scenario, 0, tr("This is the start of game {number:,}, where your rule is not stuck.", number=run + 1)
        )
    game = play_out(replace(scenario, players=scenario.players[:1]), report)
    track, best = game.seats[0].track, int(game.deal.gaps.argmin())
    if not (tries := np.flatnonzero(np.asarray(track.machines) == best)).size:
        return Moment(scenario, 0, tr("Here your rule does not try the best machine in {pulls:,} pulls.", pulls=_START))
    if tries[-1] > 0.9 * _START:  # a rule that looks again does return, which would leave nothing to watch
        tries = tries[: np.diff(tries, append=len(track)).argmax() + 1]
    seen, true = told_apart([float(track.rewards[tries].mean()), float(game.deal.means[best])])
    sentence = tr_n(
        "The best machine pays {true} on average, but {seen} in its one try here. "
        "Your rule now leaves it. Press Play to see whether UCB goes back.",
        "The best machine pays {true} on average, but {seen} in its {count:,} tries here. "
        "Your rule now leaves it. Press Play to see whether UCB goes back.",
        len(tries),
        true=true,
        seen=seen,
    )
    return Moment(scenario, int(tries[-1]) + 1, sentence)


def good_event_failures(scenario: Scenario, player: Player, seed: int, report: OnProgress) -> Failures:
    """In which runs one of UCB's confidence bounds fails. Of a long game, only the start is played."""
    alone = replace(scenario, players=(player,), pulls=min(scenario.pulls, 2_000))
    runs = min(2_000, _TRACED_SCORES // (alone.pulls * max(4, len(alone.machines))))
    machines, rewards = trace_runs(alone, seed, runs, report)[0].trace
    failed_at = first_failures(player.plan(alone.briefing), deal_batch(alone, seed, 0, runs).means, machines, rewards)
    return Failures(np.isfinite(failed_at.min(axis=0)).tolist(), alone.pulls)
