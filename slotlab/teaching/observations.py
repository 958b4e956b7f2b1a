"""Plain facts about how a human played. Each is a count from the game, and none is a verdict on the person."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from slotlab.model.game import HumanGame
from slotlab.teaching.worlds import keeping_up
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, beside, listed, percent

_ENOUGH = 5  # times that something must have happened before a share of them is worth quoting


def observations(game: HumanGame) -> list[str]:
    """Up to three, the most telling first. Pulls from a hand-over onwards are not the human's."""
    own = game.hand_overs[0].first - 1 if game.hand_overs else game.rounds
    found: list[str] = []
    if game.deal.moves:
        found += keeping_up(game, own) if own else ()
    elif not game.deal.gaps.any():
        found.append(tr("These machines were equally good, so no choice could cost anything."))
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
        yield tr("You never tried machine {number}, the best.", number=names)


def _left_the_best(game: HumanGame, own: int) -> Iterator[str]:
    """The longest absence from the best machine that began with a poor result there."""
    machines, rewards = game.human.machines[:own], game.human.rewards[:own]
    visits = np.flatnonzero(game.deal.gaps[machines] == 0)
    poor = rewards < max(game.deal.means)
    absences = np.where(poor[visits], np.diff(visits, append=own) - 1, 0)
    if not len(visits) or absences.max() < max(_ENOUGH, 2 * len(game.order)):
        return
    last, away = int(visits[absences.argmax()]), int(absences.max())
    streak = 1
    while streak <= last and machines[last - streak] == machines[last] and poor[last - streak]:
        streak += 1
    if game.scenario.briefing.win_or_lose:
        cause = tr_n("one loss", "{count} losses in a row", streak)
    else:
        cause = tr_n("one poor pull", "{count} poor pulls in a row", streak)
    pull, number = last + 2, _name(game, machines[last])
    if last == visits[-1]:
        yield tr(
            "On pull {pull:,} you left machine {number}, the best, after {cause}, and never went back.",
            pull=pull,
            number=number,
            cause=cause,
        )
    else:
        yield tr_n(
            "On pull {pull:,} you left machine {number}, the best, after {cause}, and stayed away for {count:,} pull.",
            "On pull {pull:,} you left machine {number}, the best, after {cause}, and stayed away for {count:,} pulls.",
            away,
            pull=pull,
            number=number,
            cause=cause,
        )


def _favourite(game: HumanGame, own: int) -> Iterator[str]:
    machines, pulls = game.human.machines[:own], game.human.tally_at(own).pulls
    favourite = pulls.index(max(pulls))
    number, gap = _name(game, favourite), game.deal.gaps[favourite]
    others = np.flatnonzero(machines != favourite)
    settled = int(others[-1]) + 1 if len(others) else 0
    if max(pulls) - min(pulls) <= max(1, own // (5 * len(pulls))):
        yield tr("You pulled every machine about equally often, as Naive does.")
    elif gap:
        yield tr_n(
            "Machine {number} got {count:,} pull, but was not the best. It cost {each} coins on average, and "
            "{total} in all.",
            "Machine {number} got {count:,} pulls, but was not the best. They cost {each} coins each on "
            "average, and {total} in all.",
            max(pulls),
            number=number,
            each=amount(gap),
            total=amount(gap * max(pulls)),
        )
    elif own - settled >= own / 4:
        yield tr(
            "From pull {pull:,} you stayed on machine {number}, the best, and your regret stopped growing.",
            pull=settled + 1,
            number=number,
        )
    else:
        yield tr(
            "Machine {number}, the best, got {share} of your pulls.", number=number, share=percent(max(pulls) / own)
        )


def _switching(game: HumanGame, own: int) -> Iterator[str]:
    if not game.scenario.briefing.win_or_lose:
        return
    switched, won = np.diff(game.human.machines[:own]) != 0, game.human.rewards[: own - 1] > 0
    if min(won.sum(), (~won).sum()) >= _ENOUGH and switched[~won].mean() > switched[won].mean() + 0.3:
        yield tr(
            "You switched machines after {after_loss:,} of {losses:,} losses, but after only {after_win:,} of"
            " {wins:,} wins.",
            after_loss=switched[~won].sum(),
            losses=(~won).sum(),
            after_win=switched[won].sum(),
            wins=won.sum(),
        )


def luck_of(game: HumanGame, seat: int) -> float:
    """Coins above what the same choices pay on average."""
    track = game.seats[seat].track
    return float(track.pseudo_regret(game.rounds) - track.realised_regret(game.rounds))


def _luck(game: HumanGame) -> str:
    luck = luck_of(game, 0)
    if abs(luck) < 0.1 * game.scenario.briefing.sigma:
        return tr("Luck made next to no difference: you won what your choices pay on average.")
    coins = beside(abs(luck), max(game.human.coins(game.rounds), abs(luck)))
    if luck > 0:
        return tr("By luck, you won {coins} coins more than your choices usually pay.", coins=coins)
    return tr("By luck, you won {coins} coins less than your choices usually pay.", coins=coins)
