"""Who is ahead on coins, and the sentence that announces the result."""

from math import isclose

from slotlab.model.game import Game, HumanGame
from slotlab.text.numbers import counted, listed, ordinal, payout, told_apart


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
    names = listed([seat.label for seat in winners]) if len(winners) <= 3 else f"{len(winners)} players"
    best = counted(winners[0].track.coins(game.rounds), "coin")
    if len(game.seats) == 1:
        return f"You finish with {best}."
    if ranks[0] == 1:
        return f"You win with {best}!" if len(winners) == 1 else f"{names} tie for first with {best}."
    verb = "wins" if len(winners) == 1 else "win"
    theirs, mine = told_apart([winners[0].track.coins(game.rounds), coins])
    return f"{names} {verb} with {theirs} {best.split()[-1]}. You came {ordinal(ranks[0])} with {mine}."


def latest_pull(game: HumanGame) -> str:
    number = game.order.index(int(game.human.machines[-1])) + 1
    return f"Machine {number}: {payout(game.human.rewards[-1])}. {counted(game.pulls_left, 'pull')} left."


def marks(open_book: bool, replay: bool, exported: bool, assisted: bool) -> list[str]:
    """Why a game does not count as a fair contest."""
    flags = {"open book": open_book, "replay": replay, "exported early": exported, "assisted": assisted}
    return [name for name, raised in flags.items() if raised]
