"""Finds the rule that best explains one game's pulls. docs/long-game.md gives the method."""

from collections.abc import Sequence
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slotlab.model import limits
from slotlab.model.game import HumanGame
from slotlab.model.players.ucb import DELTA
from slotlab.model.regret import Floats
from slotlab.teaching.rules import AMOUNTS, KINDS, MOST_TRIES, Rule
from slotlab.text.errors import InputError
from slotlab.text.messages import tr

Flags = NDArray[np.bool_]

MOST_PULLS = 5_000  # a longer game is read this far
_SLIP = 0.02  # the chance of a pull that no rule meant
_DOUBT_SLIPS = (_SLIP, 0.15)  # people judge doubt by eye
_WHIM = 0.1  # the chance of settling on a machine whose average is not the best
_LEEWAY = 1.15  # a pull fits a bonus if it would be made with one this much larger or smaller
_CLOSE = log(3)  # kinds less likely than the best by more than this are ruled out
_FAINTEST = {"rarely": 10, "doubt": 0.35}  # with less looking than this, a rule is greedy in all but name


class RuleFit(NamedTuple):
    """The likeliest rule, and how far to trust it."""

    rule: Rule
    matched: float  # the share of the pulls that the rule would make, leaving aside its random looks
    pulls: int
    fits: bool  # it explains the pulls clearly better than chance does
    unsure_of_cold: bool = False  # the game cannot tell staying from switching
    unsure_of_looks: bool = False  # nor one way of looking from another

    @property
    def player(self) -> str:
        """The rule's spelling."""
        return self.rule.player.spelling


class _Rounds(NamedTuple):
    """What the player knew before each round, as rounds × machines, and what it then pulled."""

    counts: Floats
    averages: Floats
    choices: NDArray[np.intp]

    def of_choice(self, table: NDArray[Any]) -> NDArray[Any]:
        return np.asarray(table[np.arange(len(self.choices)), self.choices])


class _Model(NamedTuple):
    """A kind of rule at each of its settings: how likely each pull was, and whether it was the rule's own."""

    amounts: Sequence[float]
    chances: Floats  # settings × rounds
    own: Flags


def fit_game(game: HumanGame) -> RuleFit | None:
    """None if the human knew the odds or made no pull. Pulls from a hand-over onwards are not theirs."""
    own = game.hand_overs[0].first - 1 if game.hand_overs else game.rounds
    if game.open_book or not own:
        return None
    return fit_rule(game.human.machines[:own], game.human.rewards[:own], len(game.order), game.scenario.briefing.sigma)


def fit_rule(choices: ArrayLike, rewards: ArrayLike, machines: int, sigma: float | None = None) -> RuleFit:
    """Weighs each kind of rule over all its settings, which by itself penalises a kind for having more of them."""
    pulled, paid = _checked(choices, rewards, machines)
    rounds, count = _rounds(pulled, paid, machines), len(pulled)
    tries = np.arange(min(MOST_TRIES, -(-count // machines)) + 1)
    ends = np.minimum(tries * machines, count)
    opening, opening_own = _openings(rounds, tries, ends)
    opening -= np.log1p(tries)  # few tries are commoner than many
    best = rounds.averages >= rounds.averages.max(axis=1, keepdims=True) - 1e-12 * np.abs(paid).max()
    models = _looking_models(rounds, best, sigma or _scale_of(rounds, paid))

    tables = {kind: (_after(np.log(m.chances), ends), _after(m.own, ends), m.amounts) for kind, m in models.items()}
    tables["stay"] = (*_staying(rounds, best, ends), [0.0])
    weights, fits = {}, {}
    for kind, (later, later_own, amounts) in tables.items():
        likelihood = later + opening
        weights[kind] = float(np.logaddexp.reduce(likelihood, axis=None)) - log(len(amounts))
        setting, place = np.unravel_index((likelihood + 0.01 * later_own).argmax(), likelihood.shape)
        rule = Rule(max(int(tries[place]), int(kind == "doubt")), kind, amounts[int(setting)])
        fits[kind] = (rule, float(later_own[setting, place] + opening_own[place]) / count)

    kind = max(KINDS, key=weights.__getitem__)
    close = {other for other in KINDS if weights[other] > weights[kind] - _CLOSE}
    if (fits[kind][0].tries + 1) * machines > count:
        kind = "never"  # the game ended during its tries, so no looking was seen
    elif kind == "stay" and "never" in close:
        kind = "never"  # the kinder reading
    elif kind == "never" and fits["stay"][1] >= fits["never"][1]:
        close.add("stay")
    explained = weights[kind] + count * log(machines) > 0.15 * count * log(machines)
    explained &= count >= 2 * machines  # a first try of each shows no rule
    return RuleFit(*fits[kind], count, explained, {"stay", "never"} <= close, len(close - {"stay"}) > 1)


def _checked(choices: ArrayLike, rewards: ArrayLike, machines: int) -> tuple[NDArray[np.intp], Floats]:
    try:
        pulled, paid = np.asarray(choices, float), np.asarray(rewards, float)
    except (TypeError, ValueError):
        raise InputError(tr("Give the choices and the rewards as two lists of numbers.")) from None
    if not (isinstance(machines, int | np.integer) and 2 <= machines <= limits.LAB.machines):
        raise InputError(tr("Give the number of machines, from 2 to {most:,}.", most=limits.LAB.machines))
    if not (pulled.ndim == 1 and len(pulled) and pulled.shape == paid.shape and np.isfinite(paid).all()):
        raise InputError(tr("Give at least one choice, and one finite reward for each."))
    if not ((pulled >= 0) & (pulled < machines) & (pulled == pulled.round())).all():
        raise InputError(tr("Each choice must be a whole number from 0 to {last}.", last=machines - 1))
    return pulled[:MOST_PULLS].astype(np.intp), paid[:MOST_PULLS]


def _rounds(choices: NDArray[np.intp], rewards: Floats, machines: int) -> _Rounds:
    pulled = np.zeros((2, len(choices), machines))
    pulled[:, np.arange(1, len(choices)), choices[:-1]] = np.ones(len(choices) - 1), rewards[:-1]
    counts, totals = pulled.cumsum(axis=1)
    return _Rounds(counts, totals / np.maximum(counts, 1), choices)


def _scale_of(rounds: _Rounds, rewards: Floats) -> float:
    """A guess at the σ that players were told: half the range of rewards that repeat, or else the noise."""
    if rewards.min() >= 0 and rewards.max() <= 1:
        return 0.5
    if len(np.unique(rewards)) < len(rewards) / 2:
        return float(np.ptp(rewards)) / 2 or 0.5
    return float(np.std(rewards - rounds.averages[-1, rounds.choices])) or 0.5


def _slipping(chances: ArrayLike, machines: int, at_random: ArrayLike = _SLIP) -> Floats:
    return np.asarray(np.multiply(chances, np.subtract(1, at_random)) + np.divide(at_random, machines))


def _after(each: NDArray[Any], ends: NDArray[np.intp]) -> Floats:
    """For each setting, the sum over the rounds after each end."""
    before = np.zeros((len(each), each.shape[1] + 1))
    np.cumsum(each, axis=1, out=before[:, 1:])
    return np.asarray(before[:, -1:] - before[:, ends])


def _openings(rounds: _Rounds, tries: NDArray[np.intp], ends: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """For each number of tries: the log-likelihood of the pulls that they take, and how many of those were tries.

    People make them in turn, a machine at a time, or in any order. The likeliest of the three counts.
    """
    (counts, _, choices), reach, machines = rounds, int(ends[-1]), rounds.counts.shape[1]
    counts, choices, mine = counts[:reach], choices[:reach], rounds.of_choice(counts)[:reach]
    is_try, during = mine < tries[:, None], np.arange(reach) < ends[:, None]
    any_order = is_try / np.maximum(1, (counts < tries[:, None, None]).sum(axis=2))
    fewest = counts.min(axis=1)
    in_turn = is_try * (mine == fewest) / (counts == fewest[:, None]).sum(axis=1)
    unfinished = np.append(np.inf, mine[:-1] + 1) < tries[:, None]
    one_at_a_time = np.where(unfinished, choices == np.roll(choices, 1), any_order)
    styles = np.log(_slipping(np.array([any_order, in_turn, one_at_a_time]), machines))
    return (styles * during).sum(axis=2).max(axis=0), (is_try & during).sum(axis=1, dtype=float)


def _looking_models(rounds: _Rounds, best: Flags, sigma: float) -> dict[str, _Model]:
    (count, machines), t = best.shape, np.arange(1, len(best) + 1)
    greedy = rounds.of_choice(best) / best.sum(axis=1)
    amounts = {kind: [each for each in AMOUNTS[kind] if each >= _FAINTEST.get(kind, 0)] for kind in AMOUNTS}

    def at_random(settings: Sequence[float], chance: Floats) -> _Model:
        chances = _slipping(greedy, machines, np.clip(chance, _SLIP, 1))
        return _Model(settings, chances, np.broadcast_to(greedy > 0, (len(settings), count)))

    sometimes = [each for each in amounts["sometimes"] if each > _SLIP]
    return {
        "never": at_random([0.0], np.zeros((1, 1))),
        "sometimes": at_random(sometimes, np.array(sometimes)[:, None]),
        "rarely": at_random(amounts["rarely"], np.array(amounts["rarely"])[:, None] / t),
        "doubt": _doubting(rounds, amounts["doubt"], sigma),
    }


def _doubting(rounds: _Rounds, shares: list[float], sigma: float) -> _Model:
    """Scores are linear in the share of UCB's bonus, so each pull is right for one interval of shares."""
    counts, averages, choices = rounds
    t = np.arange(1, len(choices) + 1)[:, None]
    bonuses = 2 * sigma * np.sqrt(np.log(t * t / (DELTA.default or 1)) / np.maximum(counts, 1e-12))
    behind, extra = averages - rounds.of_choice(averages)[:, None], rounds.of_choice(bonuses)[:, None] - bonuses
    even = behind / np.where(extra, extra, 1)
    least = np.where(extra > 0, even, np.where((extra == 0) & (behind > 1e-12 * sigma), np.inf, 0)).max(axis=1)
    most, grid = np.where(extra < 0, even, np.inf).min(axis=1), np.array(shares)[:, None]
    tied = ((extra == 0) & (np.abs(behind) <= 1e-12 * sigma)).sum(axis=1)
    near = ((least <= grid * _LEEWAY) & (most >= grid / _LEEWAY) & (least <= most)) / tied
    chances = np.concatenate([_slipping(near, counts.shape[1], slip) for slip in _DOUBT_SLIPS])
    return _Model(
        shares * len(_DOUBT_SLIPS), chances, np.tile((least <= grid) & (grid <= most), (len(_DOUBT_SLIPS), 1))
    )


def _staying(rounds: _Rounds, best: Flags, ends: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """The log-likelihood of the pulls after each end if one machine is kept for good, and how many are the rule's."""
    (count, machines), at, goes_on = best.shape, np.minimum(ends, len(best) - 1), (ends < len(best))[:, None]
    kept = (np.bincount(rounds.choices, minlength=machines) - rounds.counts[at]) * goes_on
    hit, miss = np.log(_slipping([1, 0], machines))
    settling = np.log(_slipping(best[at] / best[at].sum(axis=1, keepdims=True), machines, _WHIM)) * goes_on
    likelihood = kept * hit + (count - ends[:, None] - kept) * miss + settling
    return likelihood.max(axis=1)[None], (kept * best[at]).max(axis=1)[None]
