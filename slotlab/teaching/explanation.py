"""Why an auto-player made a pull: what it believed, the scores that it compared, and a sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from slotlab.model.autoplayer import AutoPlayer, Choice, Reason
from slotlab.model.game import Game
from slotlab.model.players.algorithm import stats_from
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import precisely


class Belief(NamedTuple):
    """One machine, just before the pull."""

    pulls: int
    mean: float | None  # None until it is tried
    error: float  # σ/√n
    true_mean: float
    score: float | None = None  # None where no scores were compared


class Explanation(NamedTuple):
    """All that Watch shows of one pull."""

    beliefs: Sequence[Belief]  # in the order on screen
    sentence: str
    chosen: int | None = None  # a position on screen
    exploring: bool = False
    score_name: str = ""
    shape: str = "error"  # how it pictures its doubt: "error", "bonus", "chance", "beta" or "gaussian"


def before_pull(game: Game, auto: int, rounds: int, sentence: str) -> Explanation:
    """What the player knows after this many rounds, with nothing that gives its next pull away."""
    player, seen = game.autos[auto], game.auto_seats[auto].track.tally_at(rounds)
    briefing, explainer = player.plan.briefing, player.algorithm.explainer
    if player.algorithm.windowed:
        seen = game.auto_seats[auto].track.tally_between(max(0, rounds - int(player.plan.arguments[0])), rounds)
    stats = (stats_from(k, seen.pulls[k], seen.totals[k], 0, briefing.sigma) for k in game.order)
    means = game.deal.means_at(min(rounds + 1, game.length)).tolist()
    beliefs = [Belief(m.pulls, m.mean if m.pulls else None, m.error, means[m.number]) for m in stats]
    shape = ("beta" if briefing.win_or_lose else "gaussian") if explainer.picture == "belief" else "error"
    return Explanation(beliefs, sentence, score_name=tr(explainer.score_name), shape=shape)


def explain(game: Game, auto: int, t: int) -> Explanation:
    """Pull number t, from 1, which has been made."""
    player, choice = game.autos[auto], game.choice(auto, t - 1)
    position = game.order.index(int(game.auto_seats[auto].track.machines[t - 1]))
    picture = before_pull(game, auto, t - 1, "")._replace(chosen=position)
    chosen, averages = picture.beliefs[position], [b.mean for b in picture.beliefs if b.mean is not None]
    exploring = not player.algorithm.peeks and (chosen.mean is None or chosen.mean < max(averages))
    if reason := _unscored_reason(player, choice, chosen.pulls, position + 1):
        exploring = exploring if choice.reason is Reason.UNKNOWN else choice.reason is not Reason.COMMITTED
    else:
        scores = [choice.scores[machine] for machine in game.order]
        reason = _comparison(player, scores, position, chosen.mean or 0)
        picture = picture._replace(
            beliefs=[belief._replace(score=score) for belief, score in zip(picture.beliefs, scores, strict=True)],
            shape=picture.shape if (drawn := player.algorithm.explainer.picture) == "belief" else drawn,
        )
    sentence = tr("Exploring: {reason}", reason=reason) if exploring else tr("Exploiting: {reason}", reason=reason)
    return picture._replace(sentence=sentence, exploring=exploring)


def _unscored_reason(player: AutoPlayer, choice: Choice, pulls: int, machine: int) -> str:
    """The reason for a pull that no comparison of the machines decided."""
    briefing, tries, _ = player.plan
    values = {"machine": machine, "player": tr(player.player.algorithm.label), "n": pulls + 1, "tries": tries}
    if player.algorithm.blind:
        return tr("machine {machine} was next in turn, whatever it has paid.", **values)
    if player.algorithm.windowed and not pulls and choice.reason is Reason.SCORE:
        return tr("it has forgotten its last pull of machine {machine}, so it looks again.", **values)
    match choice.reason:
        case Reason.WARM_UP if player.algorithm.commits:
            return tr("machine {machine} gets try {n:,} of {tries:,}, before {player} commits for good.", **values)
        case Reason.WARM_UP if tries > 1:
            return tr("machine {machine} gets try {n:,} of {tries:,}.", **values)
        case Reason.WARM_UP:
            return tr("machine {machine} had not been tried yet.", **values)
        case Reason.COMMITTED:
            values["t"] = briefing.machines * tries + 1
            return tr("machine {machine} was chosen for good on pull {t:,}, whatever it has paid since.", **values)
        case Reason.UNKNOWN:
            return tr("machine {machine} was {player}'s choice.", **values)
    return player.unscored_reason(machine)


def _comparison(player: AutoPlayer, scores: list[float], position: int, average: float) -> str:
    algorithm, score, rivals = player.algorithm, scores[position], scores[:position] + scores[position + 1 :]
    spell = precisely(score, max(rivals))
    numbers = {"score": score, "rival": max(rivals), "average": average, "bonus": score - average}
    sentences = [tr(algorithm.explainer.why, machine=position + 1, **{name: spell(n) for name, n in numbers.items()})]
    if score in rivals and not algorithm.by_lot:
        tied = rivals.count(score)
        sentences.append(
            tr_n("It won the toss against {count} other.", "It won the toss against {count} others.", tied)
        )
    if algorithm.commits:
        sentences.append(tr("{player} commits to it for good.", player=tr(player.player.algorithm.label)))
    return " ".join(sentences)
