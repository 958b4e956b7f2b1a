"""What the best machine would have won in the Lab's runs. Less a player's regret, that is the player's reward."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from slotlab.lab.batch import Counts, deal_batch
from slotlab.lab.results import SAMPLE_RUNS
from slotlab.model.luck import run_seed
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

# The most that one figure deals again.
_MEANS = 2_000_000
_DRIFT_STEPS = 50_000_000


def best_coins(scenario: Scenario, seed: int, runs: int, rounds: Counts) -> tuple[Floats, int]:
    """The average by each of these rounds, and how many runs it stands for. Of very many, it deals only the first."""
    count = len(scenario.machines)
    if not scenario.world.moves:
        dealt = min(runs, _MEANS // count) if scenario.has_ranges else 1
        best = deal_batch(scenario, seed, 0, dealt).means.max(axis=0).mean()
        return best * rounds, dealt if scenario.has_ranges else runs
    steps = count * (scenario.pulls if scenario.world.drift else 1)
    dealt = min(runs, SAMPLE_RUNS, max(1, _DRIFT_STEPS // steps))
    known = _known_runs(replace(scenario, players=()), seed, tuple(rounds.tolist()))
    for run in range(len(known), dealt):
        known[run] = scenario.deal(run_seed(seed, run)).best_coins(rounds)
    return np.mean([known[run] for run in range(dealt)], axis=0), dealt


@lru_cache(maxsize=2)
def _known_runs(scenario: Scenario, seed: int, rounds: tuple[int, ...]) -> dict[int, Floats]:
    """Kept while a figure sharpens, since drifting machines are slow to deal."""
    return {}
