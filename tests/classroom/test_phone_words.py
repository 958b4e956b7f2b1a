"""What a phone says of a result is true of it."""

import pytest
from class_support import pull_machines, room_of
from support import scenario

from slotlab.classroom.rules.outlook import Outlook
from slotlab.classroom.rules.phone_view import view_of
from slotlab.reading.worlds import in_world
from slotlab.teaching.rules import Rule


def test_one_lucky_pull_wins_nothing():
    room = room_of(scenario([1, 0], 50), 3)
    for student in room.present:
        pull_machines(room, student, [0])
    room.move("reveal")
    algorithms, students = view_of(room, 1, None)["standings"]
    assert algorithms["text"] == "Time ran out after 1 pull, so nobody wins."
    assert students["text"].startswith("Your score is 0.")


def test_a_student_who_has_finished_is_told_of_a_pause():
    room = room_of(scenario([1, 0], 2), 1)
    pull_machines(room, 1, [0, 1])
    room.move("pause")
    view = view_of(room, 1, None)
    assert (view["notice"], {machine["result"] for machine in view["machines"]}) == (
        "Paused. Look up!",
        {"+1", "No win"},
    )


def test_the_reveal_of_an_open_ended_game_names_discounting():
    room = room_of(in_world(scenario(), stop_chance=0.1), 1)
    assert not view_of(room, 1, None)["afterword"]
    room.move("reveal")
    assert "10% chance of being the last" in view_of(room, 1, None)["afterword"]


@pytest.mark.parametrize(
    ("machines", "tries", "words"),
    [
        ([0, 1, 0, 0], 1, ", and you left 1 machine untried."),
        ([0, 1, 2, 0, 1], 2, ", after 1 try of each machine."),
        ([0, 1, 2], 0, "."),
    ],
)
def test_the_ending_claims_only_tries_that_were_made(machines, tries, words):
    room = room_of(scenario([0.5] * 3), 1)
    pull_machines(room, 1, machines)
    room.move("reveal")
    room.heat.outlook = Outlook({1: Rule(tries, "stay")}, {"moves": False, "ucb": [0]})
    assert view_of(room, 1, None)["ending"]["rule"].endswith(f"stay”{words}")
