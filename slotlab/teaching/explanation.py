"""Why an auto-player made a pull: what it believed, the scores that it compared, and one sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from slotlab.model.autoplayer import AutoPlayer, Choice, Reason
from slotlab.model.game import Game
from slotlab.model.players.algorithm import Stats
from slotlab.model.players.capped import CAPPED
from slotlab.model.players.gittins import GITTINS
from slotlab.model.players.greedy import EPSILON_GREEDY, GREEDY, on_a_whim
from slotlab.model.players.kl_ucb import KL_UCB
from slotlab.model.players.moss import MOSS
from slotlab.model.players.naive import NAIVE
from slotlab.model.players.oracle import ORACLE
from slotlab.model.players.thompson import THOMPSON
from slotlab.model.players.ucb import UCB, UCB1
from slotlab.model.players.ucb_tuned import UCB_TUNED
from slotlab.text.numbers import amount, counted, precisely

_OPTIMISTS = (UCB, UCB1, KL_UCB, UCB_TUNED, MOSS)
_SCORE_NAMES = {
    **dict.fromkeys(_OPTIMISTS, "average + bonus"),
    **dict.fromkeys((GREEDY, EPSILON_GREEDY, CAPPED, ORACLE), "score"),
    THOMPSON: "draw",
    GITTINS: "index",
}


class Belief(NamedTuple):
    """One machine, just before the pull."""

    pulls: int
    mean: float | None  # None until it is tried
    error: float  # σ/√n
    true_mean: float
    score: float | None = None  # None where no scores were compared


class Explanation(NamedTuple):
    beliefs: Sequence[Belief]  # in the order on screen
    sentence: str
    chosen: int | None = None  # a position on screen
    exploring: bool = False
    score_name: str = "score"
    shape: str = "error"  # how it pictures its doubt: "error", "bonus", "beta" or "gaussian"


def before_pull(game: Game, auto: int, rounds: int, sentence: str) -> Explanation:
    """What the player knows after this many rounds, with nothing that gives its next pull away."""
    player, seen = game.autos[auto], game.auto_seats[auto].track.tally_at(rounds)
    stats, means = player.stats(seen), game.deal.means
    beliefs = [
        Belief(seen.pulls[k], seen.totals[k] / seen.pulls[k] if seen.pulls[k] else None, stats[k].error, means[k])
        for k in game.order
    ]
    algorithm, shape = player.player.algorithm, "error"
    if algorithm in (THOMPSON, GITTINS):
        shape = "beta" if game.scenario.briefing.win_or_lose else "gaussian"
    return Explanation(beliefs, sentence, score_name=_SCORE_NAMES.get(algorithm, "score"), shape=shape)


def explain(game: Game, auto: int, t: int) -> Explanation:
    """Pull number t, from 1, which has been made."""
    player, track = game.autos[auto], game.auto_seats[auto].track
    seen, machine = track.tally_at(t - 1), int(track.machines[t - 1])
    choice, stats, position = player.choose(seen), player.stats(seen), game.order.index(machine)
    picture = before_pull(game, auto, t - 1, "")._replace(chosen=position)
    if rule := _rule(player, choice, stats[machine], t):
        exploring, why = choice.reason is not Reason.COMMITTED, rule
    else:
        tried = [other.mean for other in stats if other.pulls]
        exploring = player.player.algorithm is not ORACLE and (
            not stats[machine].pulls or stats[machine].mean < max(tried)
        )
        why = _comparison(player, choice.scores, stats[machine])
        pairs = zip(picture.beliefs, game.order, strict=True)
        picture = picture._replace(beliefs=[belief._replace(score=choice.scores[k]) for belief, k in pairs])
        if player.player.algorithm in _OPTIMISTS:
            picture = picture._replace(shape="bonus")
    sentence = f"{'Exploring' if exploring else 'Exploiting'}: machine {position + 1} {why}."
    return picture._replace(sentence=sentence, exploring=exploring)


def _rule(player: AutoPlayer, choice: Choice, machine: Stats, t: int) -> str:
    """The reason for a pull that no comparison of the machines decided."""
    algorithm, (briefing, warm_up, arguments) = player.player.algorithm, player.plan
    if choice.reason is Reason.WARM_UP and algorithm.commits:
        return f"gets try {machine.pulls + 1:,} of {warm_up:,}, before {algorithm.label} commits for good"
    if choice.reason is Reason.WARM_UP:
        return "had not been tried yet"
    if choice.reason is Reason.COMMITTED:
        return f"was chosen for good on pull {briefing.machines * warm_up + 1:,}, whatever it has paid since"
    if algorithm is NAIVE:
        return "was next in turn, whatever it has paid"
    if algorithm is EPSILON_GREEDY and on_a_whim(player.turn(t), *arguments):
        return f"was picked at random, as happens with chance ε = {amount(arguments[0])}"
    return ""


def _comparison(player: AutoPlayer, scores: Sequence[float], machine: Stats) -> str:
    algorithm, top = player.player.algorithm, scores[machine.number]
    lower = [score for score in scores if score < top]
    spell = precisely(top, max(lower, default=top))
    rivals = len(scores) - len(lower) - 1
    ending = f", and won the toss against {counted(rivals, 'other')}" if rivals else f", against {spell(max(lower))}"
    if algorithm in _OPTIMISTS:
        parts = f"average {spell(machine.mean)} + bonus {spell(top - machine.mean)}"
        return f"scored highest, with {parts} = {spell(top)}{ending}"
    if algorithm is THOMPSON:
        return f"drew the highest plausible value, {spell(top)}{ending}"
    if algorithm is GITTINS:
        return f"was worth most, counting what it could teach: {spell(top)}{ending}"
    if algorithm is ORACLE:
        return f"has the best true average, {spell(top)}{ending}"
    if algorithm in (GREEDY, EPSILON_GREEDY, CAPPED):
        commitment = f", so {algorithm.label} commits to it for good" if algorithm.commits else ""
        return f"had the best average, {spell(top)}{ending}{commitment}"
    return f"had the highest score, {spell(top)}{ending}"
