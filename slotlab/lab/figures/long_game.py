"""The long game as a figure, and in sentences. Each states only what was measured."""

import numpy as np

from slotlab.lab.figures.figure import Figure, Note, Series
from slotlab.lab.long_game import LongGame
from slotlab.lab.results import PlayerResult
from slotlab.model.game import HumanGame
from slotlab.model.players.ucb import UCB
from slotlab.text.messages import tr, tr_later, tr_n
from slotlab.text.numbers import amount, told_apart

WHY_UCB_LOOKS = tr_later("UCB goes back to machines that look worse, in case they were only unlucky.")
OLD_RESULTS = tr_later("When machines change, old results can mislead, even for UCB.")
ALL_EQUAL = tr_later("These machines are equally good, so no rule can lose anything.")
FIRST_PULL = 10  # on the axis
HEADROOM = 2.2  # the axis, as a multiple of UCB's regret; the same for every rule, so that rules can be compared


def long_game_figure(game: LongGame, played: int = 0, share: float = 1) -> Figure:
    """`played` is the length of the game that was played by hand. The curves cross this `share` of the axis."""
    results, rounds = game.results, game.results.rounds
    first = min(FIRST_PULL, rounds[-1])
    last = min(rounds[-1], round(first * (results.pulls / first) ** share))
    t = np.unique(np.clip(rounds, first, last)).astype(float)
    mine, ucb = (np.interp(t, rounds, each.curve) for each in results.players)
    ends = told_apart([mine[-1], ucb[-1]])
    series = [Series(tr("Your rule"), None, t, mine, ends[0], colour="you"), Series(game.ucb.label, 1, t, ucb, ends[1])]
    notes = [Note(tr("the game you played"), played)] if played > first else []
    if game.is_whole and first < (at := game.overtaken_at or 0) <= last:
        words = tr("UCB overtakes at about pull {pull}", pull=_roughly(at))
        notes.append(Note(words, at, float(np.interp(at, rounds, game.ucb.curve))))
    return Figure(
        tr_n(
            "Regret: coins lost on worse machines, average of {count:,} game",
            "Regret: coins lost on worse machines, average of {count:,} games",
            results.runs,
        ),
        both_truths(game),
        results.scenario.players,
        series,
        tr("pulls"),
        [("round", results.rounds.tolist()), *((each.player, each.curve.tolist()) for each in results.players)],
        log_x=True,
        x_end=results.pulls,
        y_top=HEADROOM * game.ucb.regret,
        notes=notes,
    )


def short_game_won(game: HumanGame) -> str:
    """Nothing, unless the human won more than a UCB in a fair contest."""
    coins = [seat.track.coins(game.rounds) for seat in game.seats if seat.player and seat.player.algorithm is UCB]
    return (
        tr("You beat UCB in the short game.")
        if game.ranked and coins and game.human.coins(game.rounds) > max(coins)
        else ""
    )


def headline(game: LongGame) -> str:
    at, pulls = game.overtaken_at, game.results.pulls
    if not (game.mine.regret or game.ucb.regret):
        return tr(ALL_EQUAL)
    if game.is_ucb:
        return tr("Your rule plays just as UCB does.")
    if game.beats_ucb_for_good:
        return tr("Your rule beats UCB in the long game!")
    if game.winner == "rule":
        return tr("UCB does not overtake your rule in {pulls:,} pulls of these machines.", pulls=pulls)
    if at is None:
        return tr("After {pulls:,} pulls, your rule and UCB are too close to call.", pulls=pulls)
    if at <= FIRST_PULL:
        return tr("UCB leads your rule from the first few pulls.")
    return tr("UCB wins the long game, from about pull {pull}.", pull=_roughly(at))


def both_truths(game: LongGame) -> str:
    """How many single games the rule wins, and what becomes of its average."""
    if not (game.mine.regret or game.ucb.regret):
        return ""
    if game.is_ucb:
        return tr("They tie in all {games:,} games.", games=game.results.runs)
    mine, ucb = told_apart([game.mine.regret, game.ucb.regret])
    values = {"won": game.games_won, "games": game.results.runs, "mine": mine, "ucb": ucb}
    stuck = int(game.mine.stuck.sum())
    sentences = [tr("Your rule beats UCB in {won:,} of the {games:,} games.", **values)]
    if not game.is_fixed:
        sentences.append(tr("Its average regret is {mine}, against UCB's {ucb}.", **values))
    elif game.is_ruined:
        sentences.append(
            tr_n(
                "But the one in which it is stuck lifts its average regret to {mine}, against UCB's {ucb}.",
                "But the {count:,} in which it is stuck lift its average regret to {mine}, against UCB's {ucb}.",
                stuck,
                **values,
            )
        )
    elif game.keeps_climbing:
        sentences.append(tr("Its average regret is {mine} and still climbing, against UCB's {ucb}.", **values))
    else:
        sentences.append(
            tr("Its average regret is {mine} and growing ever more slowly, against UCB's {ucb}.", **values)
        )
    return " ".join(sentences)


def stuck_sentence(result: PlayerResult, moves: bool = False) -> str:
    stuck, games = int(result.stuck.sum()), len(result.stuck)
    if moves:
        return tr("Mostly on a worse machine in {stuck:,} of {games:,} games", stuck=stuck, games=games)
    if stuck:
        return tr("Stuck on a worse machine in {stuck:,} of {games:,} games", stuck=stuck, games=games)
    return tr("Stuck in none of {games:,} games", games=games)


def what_next(game: LongGame) -> tuple[str, str]:
    """A heading, and a hint or the reward."""
    kind, challenge = game.rule.kind, tr("Can you beat UCB for good?")
    if not (game.mine.regret or game.ucb.regret):
        return challenge, tr("Not here. Play a game whose machines differ.")
    if game.results.scenario.world.moves:
        return tr("Can your rule keep up?"), tr(
            "Where machines change, old results mislead. A rule must keep looking, and one that also forgets, "
            "as Sliding UCB does, can do better still."
        )
    if not game.is_fixed:
        return tr("How much should it look?"), tr(
            "These games may stop at any pull, but they last far longer than yours, so looking has time to pay."
        )
    if game.beats_ucb_for_good and kind == "rarely":
        return tr("You did it!"), tr(
            "Never stop looking, but look less and less: that is UCB's secret too. You have rediscovered a textbook "
            "algorithm, ε-greedy with a fading ε. It needs an amount that suits the machines, "
            "which UCB finds by itself."
        )
    if game.beats_ucb_for_good:
        return tr("You did it!"), tr(
            "Look again wherever you could be wrong: you have rediscovered UCB, with less doubt. "
            "The textbook's doubts more, to be safe on any machines."
        )
    if game.closer and game.closer.winner == "ucb":
        mine, ucb = told_apart([game.closer.mine.regret, game.closer.ucb.regret])
        return challenge, tr(
            "Your tries suit these machines, but it never looks again. On a close race it ends with regret {mine}, "
            "against UCB's {ucb}.",
            mine=mine,
            ucb=ucb,
        )
    if not game.rule.looks_again:
        return challenge, " ".join(
            [tr("An unlucky start can hide the best machine."), tr(WHY_UCB_LOOKS), tr("Make your rule look again.")]
        )
    if kind == "sometimes":
        return challenge, tr(
            "Looking finds the best machine, but this rule never stops spending on it. Must it always look so often?"
        )
    if game.mine.stuck.sum() > game.ucb.stuck.sum():
        return challenge, tr("Nearly. It looks too little, so an unlucky start can still hide the best machine.")
    return challenge, tr("Nearly. It keeps looking, as UCB does. Try another amount.")


def _roughly(pull: float) -> str:
    return amount(round(float(f"{pull:.2g}")))
