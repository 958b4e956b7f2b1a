"""The score on the leaderboards: a mark for exploring, times a mark for exploiting.

Regret alone would not do: whoever presses one button has none in one game of K, and so tops any large board.
"""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import erf, sqrt

import numpy as np

from slotlab.model import regret
from slotlab.model.game import Game
from slotlab.model.players.capped import CAPPED, default_cap
from slotlab.model.players.player import player_of
from slotlab.model.players.ucb import UCB
from slotlab.model.scenario import Scenario
from slotlab.model.track import Track

_PULLS_FOR_LUCK = 8_000  # as many as can be played before anyone notices


def score(game: Game, track: Track) -> float:
    """From 0 to 100. Where machines move, each part is marked as a game of its own, and counts by its length."""
    cuts = {0, game.length}
    if game.deal.moves:
        cuts |= {pull - 1 for pull in game.deal.changed_at if pull <= game.length}
    if game.scenario.world.drift:
        cuts |= {game.length // 3, 2 * game.length // 3}
    parts = [range(*ends) for ends in pairwise(sorted(cuts))]
    return 100 * sum(len(p) / game.length * ruled_out(game, track, p) * used_best(game, track, p) for p in parts)


def ruled_out(game: Game, track: Track, part: range) -> float:
    """How surely the player's own results put each worse machine below the best, from 0 to 1, on average."""
    gaps = game.deal.gaps_at(np.arange(part.start, part.stop) + 1).mean(axis=0)
    gaps -= gaps.min()
    machines, rewards = track.machines[part.start : part.stop], track.rewards[part.start : part.stop]
    pulls = np.bincount(machines, minlength=len(gaps))
    best = max(np.flatnonzero(gaps == 0), key=pulls.__getitem__)
    if not pulls[best]:
        return 0.0
    sigma = game.scenario.briefing.sigma
    noise = sigma if game.deal.moves else min(sigma, 2 * max(game.deal.sds))
    # One made-up pull of the player's overall average keeps a single result from seeming to prove much.
    counts = pulls + 1
    averages = (np.bincount(machines, rewards, len(gaps)) + rewards.mean()) / counts

    def sureness(other: int) -> float:
        lead, doubt = averages[best] - averages[other], noise * sqrt(2 / counts[best] + 2 / counts[other])
        return 0.0 if lead <= 0 or not pulls[other] else erf(lead / doubt) if doubt else 1.0

    return float(np.mean([sureness(other) for other in np.flatnonzero(gaps).tolist()] or [1]))


def used_best(game: Game, track: Track, part: range) -> float:
    """Skill, from 0 to 1, with full marks for a fair trial of each machine and then always the best.

    Pulls not made count as random ones, so that stopping early gains nothing.
    """
    ends, at_random = np.array([part.start, part.stop]), game.deal.regret_at_random
    made = np.minimum(ends, len(track))
    lost = np.diff(track.pseudo_regret(made) + at_random(ends) - at_random(made))
    skill = regret.skill(lost, np.diff(at_random(ends))).item()
    briefing = game.scenario.briefing._replace(horizon=len(part))
    fair_trial = min(0.75, default_cap(briefing) * briefing.machines / len(part))
    return min(1.0, max(0.0, skill / 100 / (1 - fair_trial)))


@lru_cache(maxsize=8)
def luck_range(scenario: Scenario) -> tuple[int, int]:
    """The scores of one and the same way of playing, in its unlucky and its lucky games: the 10th and 90th centiles."""
    careful, scores = replace(scenario, players=(player_of(UCB if scenario.world.moves else CAPPED),)), []
    for seed in range(min(200, _PULLS_FOR_LUCK // min(scenario.pulls, scenario.briefing.horizon))):
        game = Game(replace(careful, seed=seed))
        while not game.finished:
            game.advance()
        scores.append(score(game, game.seats[0].track))
    low, high = np.quantile(scores, [0.1, 0.9])
    return round(low), round(high)
