"""An algorithm's compiled kernel."""

from contextlib import suppress
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache

from slotlab.lab.batch import Batch, Counts, Records, deal_batch, new_control, new_records
from slotlab.lab.engine import cache
from slotlab.lab.engine.kernel import main_loop
from slotlab.lab.engine.lanes import Job, Machines, Moves, new_lanes
from slotlab.lab.engine.pulling import KIND_BITS
from slotlab.lab.engine.scoring import scoring_steps
from slotlab.lab.engine.strict import checking_scores
from slotlab.lab.engine.translate import inlined, outermost
from slotlab.model import luck
from slotlab.model.kinds import TABLE
from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario


class _DiskCache(FunctionCache):  # type: ignore[misc]
    """numba's cache of one kernel. A damaged file is compiled again, and a full disk only costs time."""

    def __init__(self, function: Any, name: str) -> None:
        settings: Any = numba.config
        usual, settings.CACHE_DIR = settings.CACHE_DIR, str(cache.release_folder() / name)
        try:
            super().__init__(function)
        finally:
            settings.CACHE_DIR = usual  # the program that imported us may use numba too
        self._kernel_name = name

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return signature, codegen.magic_tuple()  # numba would add the closure, which differs in every process

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except Exception:  # unpickling can raise anything
            cache.discard(self._kernel_name)

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


class Kernel:
    """The engine's loop, compiled around one algorithm's functions and kept on disk under `name`."""

    def __init__(self, algorithm: Algorithm, name: str) -> None:
        score, (update, survey) = (
            inlined(algorithm.score),
            (f and inlined(f) for f in (algorithm.update, algorithm.survey)),
        )
        if algorithm.source:
            score = inlined(checking_scores(score, algorithm.by_lot))
        first_try = inlined(algorithm.score, ((luck.beta, luck.try_beta),)) if algorithm.needs.retries else score
        cache.prune()
        self._loop = outermost(main_loop(algorithm, scoring_steps(algorithm, score, first_try, update, survey)), name)
        self._loop._cache = _DiskCache(self._loop.py_func, name)

    def load(self, scenario: Scenario, player: Player) -> None:
        """Reads it from disk, or compiles it, by playing no runs."""
        batch = deal_batch(scenario, 0, 0, 1)
        records = new_records(batch, np.ones(1, np.int64))
        self.play(scenario, player, batch._replace(seeds=batch.seeds[:0]), records, new_control())

    def play(self, scenario: Scenario, player: Player, batch: Batch, records: Records, control: Counts) -> None:
        plan, moves = player.plan(scenario.briefing), Moves(*batch[2:], scenario.world.drift)
        job = Job(*plan, player.acting.commits, _machines(scenario, batch), moves, control)
        window = plan.arguments[0] if player.acting.windowed else 0
        self._loop(batch.seeds, job, records, new_lanes(len(scenario.machines), player.acting, window))


def _machines(scenario: Scenario, batch: Batch) -> Machines:
    kinds = [KIND_BITS[machine.kind.pay] for machine in scenario.machines]
    tables = {index: machine.lowest for index, machine in enumerate(scenario.machines) if machine.kind is TABLE}
    padded = np.zeros((len(kinds), max(map(len, tables.values()), default=2)))
    for index, table in tables.items():
        padded[index, ::2] = table[-2]  # spare rows repeat the last reward, with no chance
        padded[index, : len(table)] = table
    return Machines(np.array(kinds, np.int64), sum(set(kinds)), padded, batch.dealt)
