"""Plays one player's batches, compiled or in the interpreter."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from slotlab.lab.batch import PULLS_DONE, STOP, Batch, Counts, Records
from slotlab.lab.engine.cache import kernel_name
from slotlab.lab.engine.precompile import is_compiling, precompile
from slotlab.model import regret
from slotlab.model.autoplayer import AutoPlayer, GameInfo
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario

if TYPE_CHECKING:
    from slotlab.lab.engine.compiled import Kernel

_kernels: dict[str, "Kernel"] = {}  # loaded in this process, by name
_loading = threading.Lock()


class Runner:
    """A built-in player's way of playing a scenario's batches. A plug-in has its own kind."""

    note = ""  # says why, if it runs interpreted

    def __init__(self, scenario: Scenario, player: Player) -> None:
        self.scenario, self.player = scenario, player

    @property
    def loaded(self) -> bool:
        """Whether `play` can start at once."""
        return kernel_name(self.player.acting) in _kernels

    @property
    def compiling(self) -> bool:
        return is_compiling(self.player)

    def load(self) -> None:
        """Reads the kernel from disk, or compiles it here if no child could put it there."""
        from slotlab.lab.engine.compiled import Kernel  # numba is slow to import

        with _loading:
            if not self.loaded:
                kernel = Kernel(self.player.acting, name := kernel_name(self.player.acting))
                kernel.load(self.scenario, self.player)
                _kernels[name] = kernel

    def play(self, batch: Batch, records: Records, control: Counts) -> Records:
        _kernels[kernel_name(self.player.acting)].play(self.scenario, self.player, batch, records, control)
        return records

    def interpret(self, batch: Batch, records: Records, control: Counts) -> Records:
        """The same pulls as `play`, far more slowly but with nothing to compile."""
        return interpret(self.scenario, lambda info: AutoPlayer(self.player, info), batch, records, control)


def start_runners(scenario: Scenario) -> list[Runner]:
    """One for each player. Any that must be compiled has begun on that."""
    runners = [(p.algorithm.plugin.runner if p.algorithm.plugin else Runner)(scenario, p) for p in scenario.players]
    precompile(runner.player for runner in runners if not (runner.player.algorithm.plugin or runner.loaded))
    return runners


def interpret(
    scenario: Scenario, seat: Callable[[GameInfo], AutoPlayer], batch: Batch, records: Records, control: Counts
) -> Records:
    """Plays a batch with the game's own AutoPlayer. `seat` gives a fresh one for each run."""
    for run, seed in enumerate(map(int, batch.seeds)):
        deal, length = scenario.deal(seed), int(batch.lengths[run])
        auto = seat(GameInfo(scenario.briefing, seed, deal.means))
        seen, cost, best_pulls, traced = auto.seen, 0.0, 0, records.trace.size
        marks = []  # at each checkpoint
        for rounds in records.checkpoints.tolist():
            for t in range(seen.rounds + 1, min(rounds, length) + 1):
                machine = auto.choose().machine
                reward, gap = deal.pay(machine, seen.pulls[machine] + 1, t), deal.gap(machine, t)
                cost, best_pulls = cost + gap, best_pulls + (gap == 0)
                if traced:
                    records.trace[:, run, t - 1] = machine, reward
                auto.update(machine, reward)
                control[PULLS_DONE] += 1
                if control[STOP]:
                    return records
            marks.append((cost, best_pulls, seen.pulls.copy()))
        costs, bests, pulls = map(np.array, zip(*marks, strict=True))
        # Fixed machines are summed as the engine sums them, so that even the rounding agrees.
        records.regret[:, run] = costs if deal.moves else regret.by_machine(deal.gaps, pulls).sum(axis=1)
        records.best_pulls[:] += bests
        records.pulls[:] += seen.pulls
        stuck = any(regret.is_stuck(*each, seen.rounds) for each in zip(deal.gaps, seen.pulls, strict=True))
        records.stuck[run] = regret.is_astray(best_pulls, seen.rounds) if deal.moves else stuck
    return records
