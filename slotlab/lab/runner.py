"""Decides how each player is run: compiled if it can be, and interpreted if not."""

import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from slotlab.lab.batch import FAILED_RUN, Batch, Counts, Records, deal_batch, new_control, new_records
from slotlab.lab.engine.compiled import kernel_for
from slotlab.lab.engine.precompile import precompile
from slotlab.lab.interpreted import play_interpreted
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario

_TRIAL_SCORES = 2_000
_interpreted: dict[Algorithm, str] = {}  # and why


class Runner:
    def __init__(self, scenario: Scenario, player: Player) -> None:
        self.scenario, self.player = scenario, player
        self._plan = player.plan(scenario.briefing)
        self.blind_pulls = scenario.pulls if player.algorithm.blind else self._plan.warm_up * len(scenario.machines)

    @property
    def note(self) -> str:
        reason = _interpreted.get(self.player.algorithm)
        return f"{self.player.label} runs interpreted, and so far slower: {reason}." if reason else ""

    def play(self, batch: Batch, records: Records, control: Counts) -> Records:
        if not self.note:
            kernel_for(self.player.algorithm).play(self.scenario, self._plan, batch, records, control)
            if control[FAILED_RUN] < 0:
                return records
            records.best_pulls[:], records.pulls[:] = 0, 0
            self._explain_failure(batch, records.checkpoints, control)
        play_interpreted(self.scenario, self.player, batch, records, control)
        return records

    def trial(self, seed: int, rounds: int) -> Records:
        """The start of a game, interpreted. A mistake in a plug-in surfaces here, with its line."""
        batch = deal_batch(self.scenario, seed, 0, 1)
        records = new_records(batch, np.array([rounds], np.int64), traced=True)
        play_interpreted(self.scenario, self.player, batch, records, new_control())
        return records

    def load(self, seed: int, trial: Records | None) -> None:
        """A plug-in is trusted compiled only if it then makes the pulls that it made in its trial."""
        algorithm = self.player.algorithm
        if trial is None:
            if not kernel_for(algorithm).ready:
                kernel_for(algorithm).load(self.scenario, self._plan)
            return
        batch = deal_batch(self.scenario, seed, 0, 1)
        compiled = new_records(batch, trial.checkpoints, traced=True)
        try:
            with warnings.catch_warnings(action="ignore"):
                kernel_for(algorithm).load(self.scenario, self._plan)
                self.play(batch, compiled, new_control())
        except Exception:  # numba's errors share no base class
            _interpreted[algorithm] = "it uses something that numba cannot compile"
        else:
            if not np.array_equal(compiled.trace[0], trial.trace[0]):
                _interpreted[algorithm] = "it made other pulls when compiled"

    def _explain_failure(self, batch: Batch, checkpoints: Counts, control: Counts) -> None:
        """Replays the run with the bad score in the interpreter, which raises the error with its line."""
        run = slice(control[FAILED_RUN], control[FAILED_RUN] + 1)
        culprit = Batch(batch.seeds[run], batch.dealt[:, :, run])
        play_interpreted(self.scenario, self.player, culprit, new_records(culprit, checkpoints), control)


def prepare_runners(scenario: Scenario, seed: int, waiting: Callable[[str, float], None]) -> list[Runner]:
    runners = [Runner(scenario, player) for player in scenario.players]
    hopeful = [runner for runner in runners if not runner.note]
    rounds = min(scenario.pulls, len(scenario.machines) + _TRIAL_SCORES // len(scenario.machines))
    trials = [runner.trial(seed, rounds) if runner.player.algorithm.source else None for runner in hopeful]
    for runner in hopeful:
        try:
            kernel_for(runner.player.algorithm)
        except (RecursionError, TypeError, AttributeError):
            _interpreted[runner.player.algorithm] = "it is not made of plain functions that numba can compile"
    precompile(replace(scenario, players=tuple(runner.player for runner in hopeful if not runner.note)), waiting)
    for runner, trial in zip(hopeful, trials, strict=True):
        if not runner.note:
            runner.load(seed, trial)
    return runners
