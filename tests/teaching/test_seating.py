from dataclasses import replace

import pytest
from support import scenario

from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenarios import parse_player
from slotlab.teaching.seating import joined_by, seat, without_unsuited
from slotlab.text.errors import InputError

FULL = [f"capped:m={m}" for m in range(1, 13)]


def spellings(setup):
    return [player.spelling for player in setup.players]


def test_a_newcomer_at_both_levers_joins_once():
    setup, watched = seat(scenario(players="naive ucb"), [parse_player("oracle")] * 2)
    assert (spellings(setup), watched) == (["naive", "ucb", "oracle"], [2, 2])


def test_in_a_full_game_the_first_unwatched_player_makes_room():
    setup, watched = seat(scenario(players=FULL), [parse_player("ucb"), parse_player(FULL[0])])
    assert (spellings(setup), watched) == ([FULL[0], *FULL[2:], "ucb"], [11, 0])


def test_a_player_that_cannot_go_on_leaves_unless_it_is_watched():
    longer = replace(scenario(players="gittins ucb"), pulls=5_000)
    setup, watched = without_unsuited(longer, [1])
    assert (spellings(setup), watched) == (["ucb"], [0])
    with pytest.raises(InputError, match="gittins"):
        without_unsuited(longer, [1, 0])


def test_an_algorithm_joins_last_in_place_of_itself_or_of_the_last_in_a_full_game():
    assert spellings(joined_by(scenario(players="ucb:delta=0.5 naive"), "ucb", BUILT_IN)) == ["naive", "ucb"]
    assert spellings(joined_by(scenario(players=FULL), "ucb", BUILT_IN)) == [*FULL[:11], "ucb"]
