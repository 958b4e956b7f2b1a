"""The score on the leaderboards: a mark for exploring, times a mark for exploiting.

Regret alone would not do: whoever presses one button has none in one game of K, and so tops any large board.
"""

from dataclasses import replace
from functools import lru_cache
from math import erf, sqrt

import numpy as np

from slotlab.model import regret
from slotlab.model.deal import Deal
from slotlab.model.game import Game
from slotlab.model.history import Tally
from slotlab.model.players.capped import CAPPED, default_cap
from slotlab.model.players.player import player_of
from slotlab.model.scenario import Scenario

_PULLS_FOR_LUCK = 8_000  # as many as can be played before anyone notices


def score(scenario: Scenario, deal: Deal, seen: Tally) -> float:
    """From 0 to 100."""
    return 100 * ruled_out(scenario, deal, seen) * used_best(scenario, deal, seen)


def ruled_out(scenario: Scenario, deal: Deal, seen: Tally) -> float:
    """How surely the player's own results put each worse machine below the best, from 0 to 1, on average."""
    best = max(np.flatnonzero(deal.gaps == 0), key=seen.pulls.__getitem__)
    if not seen.pulls[best]:
        return 0.0
    noise = min(scenario.briefing.sigma, 2 * max(deal.sds))
    # One made-up pull of the player's overall average keeps a single result from seeming to prove much.
    usual, counts = sum(seen.totals) / seen.rounds, np.add(seen.pulls, 1)
    averages = np.add(seen.totals, usual) / counts

    def sureness(other: int) -> float:
        lead, doubt = averages[best] - averages[other], noise * sqrt(2 / counts[best] + 2 / counts[other])
        return 0.0 if lead <= 0 or not seen.pulls[other] else erf(lead / doubt) if doubt else 1.0

    return float(np.mean([sureness(other) for other in np.flatnonzero(deal.gaps).tolist()] or [1]))


def used_best(scenario: Scenario, deal: Deal, seen: Tally) -> float:
    """Skill, from 0 to 1, with full marks for a fair trial of each machine and then always the best.

    Pulls not made count as random ones, so that stopping early gains nothing.
    """
    unmade = (scenario.pulls - seen.rounds) * deal.gaps.mean()
    skill = float(
        regret.skill(regret.by_machine(deal.gaps, seen.pulls).sum() + unmade, deal.regret_at_random(scenario.pulls))
    )
    fair_trial = min(0.75, default_cap(scenario.briefing) * len(deal.gaps) / scenario.pulls)
    return min(1, max(0, skill / 100 / (1 - fair_trial)))


@lru_cache(maxsize=8)
def luck_range(scenario: Scenario) -> tuple[int, int]:
    """The scores of one and the same way of playing, in its unlucky and its lucky games: the 10th and 90th centiles."""
    careful, scores = replace(scenario, players=(player_of(CAPPED),)), []
    for seed in range(min(200, _PULLS_FOR_LUCK // scenario.pulls)):
        game = Game(replace(careful, seed=seed))
        while not game.finished:
            game.advance()
        scores.append(score(scenario, game.deal, game.seats[0].track.tally))
    low, high = np.quantile(scores, [0.1, 0.9])
    return round(low), round(high)
