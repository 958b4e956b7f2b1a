from dataclasses import replace

import pytest

from slotlab.model.game import HumanGame
from slotlab.teaching import ladder


class Progress(dict):
    is_on, switch = dict.__contains__, dict.__setitem__


def finished(rung, choose=min, **marks):
    game = HumanGame(replace(ladder.rung_scenario(rung), seed=1), **marks)
    while not game.finished:
        game.pull(game.order.index(choose(game.order, key=game.deal.gaps.__getitem__)))
    return game


def test_a_rung_is_known_by_its_game_whatever_it_is_called():
    second = ladder.rung_scenario(1)
    assert ladder.rung_of(replace(second, title="Leiter 2", intro="Los!", seed=4)) == 1
    assert ladder.rung_of(replace(second, pulls=99)) is None
    assert ladder.goal(second).startswith("Rung 2 of 7: win more coins than UCB.")


def test_a_win_is_remembered_and_leads_on_until_the_top():
    ladder.record_win(game := finished(0), progress := Progress())
    assert [ladder.is_beaten(rung, progress) for rung in (0, 1)] == [True, False]
    assert ladder.next_rung(game) == ladder.rung_scenario(1)
    assert ladder.beat_everyone(top := finished(5)) and ladder.next_rung(top) is None


@pytest.mark.parametrize("how", [{"choose": max}, {"open_book": True}])
def test_a_loss_or_an_unfair_win_earns_nothing(how):
    ladder.record_win(game := finished(0, **how), progress := Progress())
    assert not progress and ladder.next_rung(game) is None
