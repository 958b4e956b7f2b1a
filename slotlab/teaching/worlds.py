"""Sentences on machines that move, and on games that may end."""

from collections.abc import Iterator

import numpy as np

from slotlab.model.deal import Deal
from slotlab.model.game import HumanGame
from slotlab.model.world import World
from slotlab.text.messages import tr, tr_n
from slotlab.text.numbers import amount, listed, percent, percent_sign, written

_IN_A_ROW = 3  # pulls of the new best machine that show it has been found


def what_moved(world: World, deal: Deal, rounds: int) -> str:
    """In this many rounds of a deal whose odds may be shown."""
    changes = [written(pull) for pull in deal.changed_at if pull <= rounds]
    if world.drift:
        leaders = deal.means_at(np.arange(1, rounds + 1)).argmax(axis=1)
        swaps = int(np.count_nonzero(np.diff(leaders)))
        return tr_n(
            "The odds wandered, and the lead changed hands {count:,} time.",
            "The odds wandered, and the lead changed hands {count:,} times.",
            swaps,
        )
    if not changes:
        return tr("The game ended before the machines changed.")
    return tr_n(
        "The machines changed at pull {pulls}.",
        "The machines changed at pulls {pulls}.",
        len(changes),
        pulls=listed(changes),
    )


def discounting(world: World) -> str:
    """Why an open-ended game is the textbooks' discounting."""
    halved = max(1, round(np.log(0.5) / np.log1p(-min(world.stop_chance, 0.5))))
    return tr_n(
        "Each pull had a {chance} chance of being the last. "
        "So a coin {count:,} pull ahead was worth only {worth} of one now. That is called discounting.",
        "Each pull had a {chance} chance of being the last. "
        "So a coin {count:,} pulls ahead was worth only {worth} of one now. That is called discounting.",
        halved,
        chance=percent_sign(amount(100 * world.stop_chance)),
        worth=percent((1 - world.stop_chance) ** halved),
    )


def keeping_up(game: HumanGame, own: int) -> Iterator[str]:
    """How the human's first `own` pulls followed machines that moved."""
    on_best = game.deal.gaps_of(game.human.machines[:own]) == 0
    starts = [pull for pull in game.deal.changed_at if pull <= own]
    if starts and not game.scenario.world.drift:
        since = np.lib.stride_tricks.sliding_window_view(
            np.append(on_best[starts[-1] - 1 :], [False] * _IN_A_ROW), _IN_A_ROW
        )
        if (found := np.flatnonzero(since.all(axis=1))).size:
            yield tr(
                "After the change at pull {change:,}, "
                "you first pulled the best machine three times running from pull {pull:,}.",
                change=starts[-1],
                pull=starts[-1] + int(found[0]),
            )
        else:
            yield tr(
                "After the change at pull {change:,}, you never pulled the best machine three times running.",
                change=starts[-1],
            )
    yield tr("The best machine of the moment got {share} of your pulls.", share=percent(on_best.mean()))
