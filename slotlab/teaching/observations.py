"""Plain facts about how a human played. Each is a count from the game, and none is a verdict on the person."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from slotlab.model.game import HumanGame
from slotlab.text.numbers import amount, beside, counted, listed, percent

_ENOUGH = 5  # times that something must have happened before a share of them is worth quoting


def observations(game: HumanGame) -> list[str]:
    """Up to three, the most telling first. Pulls from a hand-over onwards are not the human's."""
    own = game.hand_overs[0].first - 1 if game.hand_overs else game.rounds
    found: list[str] = []
    if not game.deal.gaps.any():
        found.append("These machines were equally good, so no choice could cost anything.")
    elif own:
        notes = (_untried, _left_the_best, _favourite, _switching)
        found += islice((sentence for note in notes for sentence in note(game, own)), 3)
    return [*found, _luck(game)][:3]


def _name(game: HumanGame, machine: int) -> str:
    return str(game.order.index(machine) + 1)


def _untried(game: HumanGame, own: int) -> Iterator[str]:
    pulls = game.human.tally_at(own).pulls
    best = [int(machine) for machine in np.flatnonzero(game.deal.gaps == 0)]
    if not any(pulls[machine] for machine in best):
        names = listed(sorted((_name(game, machine) for machine in best), key=int)[:3])
        yield f"You never tried machine {names}, the best."


def _left_the_best(game: HumanGame, own: int) -> Iterator[str]:
    """The longest absence from the best machine that began with a poor result there."""
    machines, rewards = game.human.machines[:own], game.human.rewards[:own]
    visits = np.flatnonzero(game.deal.gaps[machines] == 0)
    poor = rewards < game.deal.best_mean
    absences = np.where(poor[visits], np.diff(visits, append=own) - 1, 0)
    if not len(visits) or absences.max() < max(_ENOUGH, 2 * len(game.order)):
        return
    last, away = int(visits[absences.argmax()]), int(absences.max())
    streak = 1
    while streak <= last and machines[last - streak] == machines[last] and poor[last - streak]:
        streak += 1
    one, many = ("loss", "losses") if game.scenario.briefing.win_or_lose else ("poor pull", "poor pulls")
    cause = f"one {one}" if streak == 1 else f"{streak} {many} in a row"
    ending = "never went back" if last == visits[-1] else f"stayed away for {away:,} pulls"
    yield f"On pull {last + 2:,} you left machine {_name(game, machines[last])}, the best, after {cause}, and {ending}."


def _favourite(game: HumanGame, own: int) -> Iterator[str]:
    machines, pulls = game.human.machines[:own], game.human.tally_at(own).pulls
    favourite = pulls.index(max(pulls))
    name, gap = _name(game, favourite), game.deal.gaps[favourite]
    others = np.flatnonzero(machines != favourite)
    settled = int(others[-1]) + 1 if len(others) else 0
    if max(pulls) - min(pulls) <= max(1, own // (5 * len(pulls))):
        yield "You pulled every machine about equally often, as Naive does."
    elif gap:
        cost = f"{amount(gap)} coins each on average, and {amount(gap * max(pulls))} in all"
        yield f"Machine {name} got {counted(max(pulls), 'pull')}, but was not the best. They cost {cost}."
    elif own - settled >= own / 4:
        yield f"From pull {settled + 1:,} you stayed on machine {name}, the best, and your regret stopped growing."
    else:
        yield f"Machine {name}, the best, got {percent(max(pulls) / own)} of your pulls."


def _switching(game: HumanGame, own: int) -> Iterator[str]:
    if not game.scenario.briefing.win_or_lose:
        return
    switched, won = np.diff(game.human.machines[:own]) != 0, game.human.rewards[: own - 1] > 0
    if min(won.sum(), (~won).sum()) >= _ENOUGH and switched[~won].mean() > switched[won].mean() + 0.3:
        losses, wins = (f"{switched[which].sum():,} of {which.sum():,}" for which in (~won, won))
        yield f"You switched machines after {losses} losses, but after only {wins} wins."


def luck_of(game: HumanGame, seat: int) -> float:
    """Coins above what the same choices pay on average."""
    track = game.seats[seat].track
    return float(track.pseudo_regret(game.rounds) - track.realised_regret(game.rounds))


def _luck(game: HumanGame) -> str:
    luck = luck_of(game, 0)
    if abs(luck) < 0.1 * game.scenario.briefing.sigma:
        return "Luck made next to no difference: you won what your choices pay on average."
    coins = beside(abs(luck), max(game.human.coins(game.rounds), abs(luck)))
    return f"By luck, you won {coins} coins {'more' if luck > 0 else 'less'} than your choices usually pay."
