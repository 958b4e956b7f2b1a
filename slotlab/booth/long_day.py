"""The end of a visit: the visitor's way of playing and UCB's, over a very long day. It says only what was measured."""

from typing import NamedTuple

from slotlab.lab.figures.long_game import OLD_RESULTS, WHY_UCB_LOOKS
from slotlab.lab.long_game import LongGame
from slotlab.lab.results import PlayerResult
from slotlab.model.game import HumanGame
from slotlab.teaching.fitting import fit_game
from slotlab.teaching.rules import Rule
from slotlab.text.messages import tr
from slotlab.text.numbers import told_apart

CROWD, FULL_HEAP = 100, 28
AT_RANDOM = Rule(0, "sometimes", 1.0)
_UCB_HEAP = 3  # at most, so that beating it by a few coins does not look like a landslide


class Way(NamedTuple):
    """How a crowd that all play one way ends the day."""

    name: str
    rule: str
    astray: int  # of the CROWD, those whose last pull is of a worse machine
    stuck: bool  # they never look again, so they are not just passing
    missed: str  # coins each, on average
    heap: int  # those coins as a picture, up to FULL_HEAP
    wins: bool


class LongDay(NamedTuple):
    """The booth's last picture, and its words."""

    verdict: str
    legend: str
    ways: tuple[Way, Way]  # the visitor's, then UCB's
    moral: str


def rule_of(game: HumanGame) -> Rule:
    """The visitor cannot correct it, so it credits them with nothing that they did not do."""
    if len(set(game.human.machines[: game.rounds].tolist())) == 1:
        return Rule(0, "stay")
    fit = fit_game(game)
    chose = fit and fit.fits and fit.rule.tries * len(game.order) < fit.pulls
    return fit.rule if fit and chose else AT_RANDOM


def long_day(game: LongGame) -> LongDay:
    mine, ucb, rule = game.mine, game.ucb, game.rule
    coin = max(mine.regret / FULL_HEAP, ucb.regret / _UCB_HEAP) or 1
    missed = told_apart([mine.regret, ucb.regret])

    def way(name: str, words: str, result: PlayerResult) -> Way:
        is_mine = result is mine
        return Way(
            name,
            words,
            round(CROWD * (1 - _last_on_best(game, result))),
            is_mine and not rule.looks_again and not game.results.scenario.world.moves,
            missed[not is_mine],
            max(round(result.regret / coin), int(result.regret > 0)),
            game.winner == ("rule" if is_mine else "ucb"),
        )

    if rule == AT_RANDOM:
        yours = way(tr("Picking at random"), tr("We could not see your plan, so these players just guess."), mine)
    else:
        yours = way(tr("Your way"), rule.in_words, mine)
    theirs = way(tr("UCB's way"), Rule(1, "doubt").in_words, ucb)
    legend = tr(
        "{crowd} players try each way for {pulls:,} pulls. Where do they end up, and what do they miss on average?",
        crowd=CROWD,
        pulls=game.results.pulls,
    )
    return LongDay(_verdict(game), legend, (yours, theirs), _moral(game))


def _last_on_best(game: LongGame, result: PlayerResult) -> float:
    """The last two checkpoints are one pull apart."""
    before, after = (result.best_share * game.results.rounds)[-2:]
    return float(after - before)


def _verdict(game: LongGame) -> str:
    if not (game.mine.regret or game.ucb.regret):
        return tr("These machines are all equally good.")
    if game.winner == "ucb":
        return tr("Over a very long day, UCB wins.")
    if game.winner == "neither":
        return tr("Over a very long day, it is too close to call.")
    if game.results.scenario.world.moves:
        return tr("Over a very long day, your way wins.")
    if game.beats_ucb_for_good:
        return tr("Your way wins, because it keeps checking too!")
    return tr("On these machines, your way stays ahead.")


def _moral(game: LongGame) -> str:
    if game.results.scenario.world.moves:
        return tr(OLD_RESULTS)
    if not game.rule.looks_again and game.mine.stuck.any() and not game.ucb.stuck.any():
        return tr("UCB goes back to machines that look worse, in case they were only unlucky, so it doesn't get stuck.")
    if not game.rule.looks_again:
        return tr(WHY_UCB_LOOKS)
    if game.rule.kind == "sometimes":
        return tr("UCB goes back to machines that look worse, in case they were only unlucky, but less and less often.")
    return tr("Like you, UCB goes back to machines that look worse, in case they were only unlucky.")
