"""An algorithm's compiled kernel, kept on disk."""

import os
import sys
import threading
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np

from slotlab.home import home
from slotlab.lab.batch import Batch, Counts, Records, deal_batch, new_control, new_records
from slotlab.lab.engine import kernel
from slotlab.lab.engine.lanes import new_lanes
from slotlab.lab.engine.pulling import KIND_BITS, Machines
from slotlab.lab.engine.rounds import Job, play_rounds
from slotlab.lab.engine.translate import translate
from slotlab.model import luck
from slotlab.model.kinds import TABLE
from slotlab.model.players.algorithm import Algorithm, Plan
from slotlab.model.players.greedy import EPSILON_GREEDY
from slotlab.model.players.thompson import THOMPSON
from slotlab.model.players.ucb import UCB, UCB1
from slotlab.model.scenario import Scenario

_CHEAP = (UCB, UCB1, EPSILON_GREEDY)  # their scores cost less to work out than to store and read back
_translating = threading.Lock()


@cache
def cache_folder() -> Path:
    """numba distrusts its cache after any of these changes, and the name lets us see that coming."""
    release = f"{sys.implementation.cache_tag}-{numba.__version__}-{Path(kernel.__file__).stat().st_mtime:.0f}"
    return Path(os.environ.get("SLOTLAB_CACHE") or home() / "cache") / release


class Kernel:
    def __init__(self, algorithm: Algorithm) -> None:
        score = translate(algorithm.score)
        drafts = algorithm is THOMPSON
        bindings = {
            "score": score,
            "draft_score": translate(algorithm.score, {luck.beta: luck.try_beta}) if drafts else score,
            "COMMITS": algorithm.commits,
            "STEADY": algorithm.steady and algorithm.source is None,  # every score of a plug-in is checked
            "HAS_STREAKS": algorithm.never_falls and algorithm.source is None,
            "PEEKS": algorithm.peeks,
            "CHECKED": drafts or algorithm.source is not None,
            "STORES_SCORES": algorithm not in _CHEAP,
            "ALLOWS_INFINITY": "inf" in score.words,  # otherwise one means a division by zero
        }
        for flag, field in (("NEEDS_SQUARES", "squares"), ("NEEDS_ERROR", "error"), ("ROLLS_DICE", "dice")):
            bindings[flag] = field in score.words or algorithm.source is not None
        # Not inlined: every streak would pay for its set-up.
        bindings["play_rounds"] = translate(play_rounds, bindings=bindings, no_cpython_wrapper=True, _nrt=False)
        translation = translate(kernel.play_runs, bindings=bindings, nogil=True, _nrt=False)
        self._compiled, self.fingerprint = translation.compiled, translation.fingerprint
        if not self.ready:
            self._keep_on_disk()

    @property
    def ready(self) -> bool:
        return bool(self._compiled.signatures)

    @property
    def on_disk(self) -> bool:
        return any(cache_folder().glob(f"*/*{self.fingerprint}*.nbc"))

    def load(self, scenario: Scenario, plan: Plan) -> None:
        """Reads it from disk, or compiles it, by playing no runs."""
        batch = deal_batch(scenario, 0, 0, 1)
        arguments = (
            plan,
            batch._replace(seeds=batch.seeds[:0]),
            new_records(batch, np.ones(1, np.int64)),
            new_control(),
        )
        try:
            self.play(scenario, *arguments)
        except OSError:  # compiled, but the disk would not take it
            self.play(scenario, *arguments)

    def play(self, scenario: Scenario, plan: Plan, batch: Batch, records: Records, control: Counts) -> None:
        job = Job(plan, _machines(scenario, batch), records.trace, control)
        self._compiled(batch.seeds, job, records, new_lanes(len(scenario.machines)), new_lanes(1))

    def _keep_on_disk(self) -> None:
        settings: Any = numba.config
        usual, settings.CACHE_DIR = settings.CACHE_DIR, str(cache_folder())
        try:
            self._compiled.enable_caching()
        finally:
            settings.CACHE_DIR = usual  # the program that imported us may use numba too


_kernels: dict[Algorithm, Kernel] = {}


def kernel_for(algorithm: Algorithm) -> Kernel:
    with _translating:
        if algorithm not in _kernels:
            _kernels[algorithm] = Kernel(algorithm)
        return _kernels[algorithm]


def _machines(scenario: Scenario, batch: Batch) -> Machines:
    kinds = [KIND_BITS[machine.kind.pay] for machine in scenario.machines]
    tables = {index: machine.lowest for index, machine in enumerate(scenario.machines) if machine.kind is TABLE}
    padded = np.zeros((len(kinds), max(map(len, tables.values()), default=2)))
    for index, table in tables.items():
        padded[index, ::2] = table[-2]  # spare rows repeat the last reward, with no chance
        padded[index, : len(table)] = table
    return Machines(np.array(kinds, np.int64), sum(set(kinds)), padded, batch.dealt)
