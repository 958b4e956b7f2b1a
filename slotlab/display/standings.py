"""Who is ahead on coins, and the sentence that announces the result."""

from itertools import compress
from math import isclose

from slotlab.model.game import Game, HumanGame
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, listed, ordinal, payout, told_apart


def is_ahead(coins: float, of: float) -> bool:
    """The same rewards added in another order can differ in the last bits."""
    return coins > of and not isclose(coins, of, rel_tol=1e-12)


def places(game: Game, rounds: int) -> list[int]:
    """Each seat's place, from 1. Seats with the same coins share a place."""
    coins = [seat.track.coins(rounds) for seat in game.seats]
    return [1 + sum(is_ahead(other, mine) for other in coins) for mine in coins]


def verdict(game: HumanGame) -> str:
    ranks = places(game, game.rounds)
    coins = game.human.coins(game.rounds)
    winners = [seat for seat, place in zip(game.seats, ranks, strict=True) if place == 1]
    top, count = winners[0].track.coins(game.rounds), len(winners)
    names = listed([seat.label for seat in winners]) if count <= 3 else tr_n("{count} player", "{count} players", count)
    if len(game.seats) == 1:
        return tr_n("You finish with {coins} coin.", "You finish with {coins} coins.", top, coins=amount(top))
    if ranks[0] == 1 and count == 1:
        return tr_n("You win with {coins} coin!", "You win with {coins} coins!", top, coins=amount(top))
    if ranks[0] == 1:
        return tr_n(
            "{names} tie for first with {coins} coin.",
            "{names} tie for first with {coins} coins.",
            top,
            names=names,
            coins=amount(top),
        )
    theirs, mine = told_apart([top, coins])
    if count == 1:
        won = tr_n("{name} wins with {coins} coin.", "{name} wins with {coins} coins.", top, name=names, coins=theirs)
    else:
        won = tr_n("{names} win with {coins} coin.", "{names} win with {coins} coins.", top, names=names, coins=theirs)
    return " ".join([won, tr("You came {place} with {coins}.", place=ordinal(ranks[0]), coins=mine)])


def pulls_to_go(game: HumanGame) -> str:
    """The end of an open-ended game is a secret."""
    if game.scenario.world.stop_chance:
        return tr("Any pull may be the last")
    return tr_n("{count:,} pull left", "{count:,} pulls left", game.pulls_left)


def latest_pull(game: HumanGame) -> str:
    number = game.order.index(int(game.human.machines[-1])) + 1
    if game.scenario.world.stop_chance:
        return tr("Machine {number}: {payout}.", number=number, payout=payout(game.human.rewards[-1]))
    return tr_n(
        "Machine {number}: {payout}. {count:,} pull left.",
        "Machine {number}: {payout}. {count:,} pulls left.",
        game.pulls_left,
        number=number,
        payout=payout(game.human.rewards[-1]),
    )


def marks(open_book: bool, replay: bool, exported: bool, assisted: bool) -> list[str]:
    """Why a game does not count as a fair contest."""
    names = (tr("open book"), tr("replay"), tr("exported early"), tr("assisted"))
    return list(compress(names, (open_book, replay, exported, assisted)))
