"""What the best machine would have won in the Lab's runs. Less a player's regret, that is the player's reward."""

import numpy as np

from slotlab.lab.batch import Counts, deal_batch
from slotlab.model.regret import Floats
from slotlab.model.scenario import Scenario

_DEALT_MEANS = 2_000_000  # the most that one figure deals again


def best_coins(scenario: Scenario, seed: int, runs: int, rounds: Counts) -> tuple[Floats, int]:
    """The average by each of these rounds, and how many runs it stands for. Of very many, it deals only the first."""
    dealt = min(runs, _DEALT_MEANS // len(scenario.machines)) if scenario.has_ranges else 1
    best = deal_batch(scenario, seed, 0, dealt).means.max(axis=0).mean()
    return best * rounds, dealt if scenario.has_ranges else runs
