"""What the instructor's orders answer, undoing a removal, and how many a room seats."""

from contextlib import closing

import pytest
from class_support import pull_machines, room_of
from support import pulls_of, scenario

from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.rules.capacity import seats_for
from slotlab.classroom.rules.orders import obey
from slotlab.classroom.server.saving import RoomSaver
from slotlab.reading.scenario_file import SCENARIOS, built_in
from slotlab.store.library import Library
from slotlab.text.errors import InputError

FIXED = scenario(["fixed:value=0.2", "fixed:value=1"], 4, "naive")
HEAVY = scenario(["50*0.5"], 60, "naive capped ucb ucb1 greedy oracle thompson kl-ucb ucb-tuned moss exp3 gradient")


def test_orders_answer_and_list_the_students():
    room = room_of(FIXED, ["Ada", "Bo"], typed_names=True)
    pull_machines(room, 1, [0, 1])
    assert [obey(room, order) for order in ("pause", "remove 2")] == [
        "Round 1 is paused.",
        "Bo is removed. To undo that, type: restore 2",
    ]
    assert [line.split() for line in obey(room, "students").splitlines()] == [
        ["1", "Ada", "2", "pulls"],
        ["2", "Bo", "removed"],
    ]
    assert obey(room, "rehearse 3") == "3 simulated students have joined."
    assert obey(room, "dismiss") == "3 simulated students have left."
    for number in (1, 9):
        with pytest.raises(InputError, match="has not been removed"):
            obey(room, f"restore {number}")


@pytest.mark.parametrize("reopened", [False, True])
def test_a_restored_student_has_every_pull_and_score_back(reopened):
    room = room_of(FIXED, 2)
    with closing(Library()) as library:
        saver = RoomSaver(library, room)
        for orders in (["reveal", "again", "start"], ["reveal", "remove 1", "again", "start", "restore 1"], []):
            for student in (1, 2):
                pull_machines(room, student, [0, 1, 1, 1])
            for order in orders:
                obey(room, order)
        pulls = pulls_of(room.heat.games[1])
        for order in ("remove 1", "reveal"):  # before any of it is saved
            obey(room, order)
        saver.save()
        room = RoomSaver.reopen(library, saver.receipt.id).room if reopened else room
    (score,) = room.ranking.scores.values()
    obey(room, "restore 1")
    assert room.ranking.scores == {1: score, 2: score} and score > 200
    assert pulls_of(room.heat.games[1]) == pulls and room.last_heat.games[1].finished


def test_the_reveal_follows_a_removal_and_a_restoring_between_two_reports():
    room = room_of(FIXED, 2)
    pull_machines(room, 1, [0] * 4)
    pull_machines(room, 2, [1] * 4)
    for order in ("reveal", "remove 1"):
        obey(room, order)
    assert (reporter := Reporter(room)).report()["reveal"]["regrets"][0] == [0]
    for order in ("restore 1", "remove 2"):
        obey(room, order)
    assert reporter.report()["reveal"]["regrets"][0] == pytest.approx([3.2])


def test_a_heavy_game_seats_fewer_and_a_full_room_cannot_be_given_one():
    assert min(seats_for(built_in(name)) for name in SCENARIOS) == 1000
    with pytest.raises(InputError, match="its limit is 50 students"):
        room_of(HEAVY, 51)
    room = room_of(FIXED, 51)
    with pytest.raises(InputError, match="seats 50 students"):
        room.set_up(HEAVY)
    room.remove(51)
    room.set_up(HEAVY)  # for the next round
    for enter in (room.join, lambda: room.restore(51)):
        with pytest.raises(InputError, match="its limit is 50 students"):
            enter()


def test_the_instructor_hears_of_a_lower_limit_as_the_room_opens(serve, capsys):
    serve("--machines", "50*0.5").ask("students")
    assert "This game seats 200 students" in capsys.readouterr().err
