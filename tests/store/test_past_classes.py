"""A class after its lecture: its earlier rounds, its workbook, and the words of its last slide."""

from contextlib import closing

import openpyxl
import pytest
from class_support import pull_machines, room_of
from support import scenario

from slotlab.classroom.exports import class_table
from slotlab.classroom.past import PastClass
from slotlab.classroom.projector.long_game import both_truths
from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.server.saving import RoomSaver
from slotlab.store.library import Library
from slotlab.store.tables import write_table


@pytest.fixture
def lecture():
    """Two rounds, and the lobby of a third. Bo sits out the first, Cy is removed, and Di never pulls."""
    room = room_of(scenario(["fixed:value=1", "fixed:value=3"], 4, "naive"), ["Ada", "Bo", "Cy", "Di"], True)
    room.remove(3)
    reveals = []
    with closing(Library()) as library:
        saver = RoomSaver(library, room)
        for pulls in ({1: [0, 1, 1, 1]}, {1: [0, 0], 2: [1] * 4}):
            room.move("start")
            for student, machines in pulls.items():
                pull_machines(room, student, machines)
            room.move("reveal")
            reveals.append(Reporter(room).report()["reveal"])
            saver.save()
            room.play_again()
        saver.save()
        yield library, saver.receipt.id, reveals


def test_every_round_reopens_as_the_room_saw_it(lecture):
    library, class_id, reveals = lecture
    past = PastClass(library, class_id)
    assert [Reporter(past.room(number, lambda: None)).report()["reveal"] for number in past.rounds] == reveals


def test_the_workbook_opens_on_a_row_for_each_student_and_round(lecture, tmp_path):
    write_table(class_table(*lecture[:2]), tmp_path / "class.xlsx")
    book = openpyxl.load_workbook(tmp_path / "class.xlsx")
    assert [row[:8] for row in book.active.values] == [
        ("seat", "student", "class_round", "pulls", "coins", "realised_regret", "pseudo_regret", "skill"),
        (1, "Ada", 1, 4, 10, 2, 2, 50),
        (2, "Bo", 1, 0, None, None, None, None),
        (4, "Di", 1, 0, None, None, None, None),
        (1, "Ada", 2, 2, 2, 4, 4, -100),
        (2, "Bo", 2, 4, 12, 0, 0, 100),
        (4, "Di", 2, 0, None, None, None, None),
    ]
    assert [row[-1] for row in book["Pulls"].values] == ["seat", *[1] * 12, *[2] * 8]


@pytest.mark.parametrize(
    ("regret", "for_good", "moves", "words"),
    [(5, True, False, "tuned to"), (5, False, False, "suits"), (50, False, False, ""), (5, False, True, "")],
)
def test_a_rule_that_ends_below_ucb_is_explained(regret, for_good, moves, words):
    fate = {"kind": "rarely", "students": 1, "curve": [regret], "won": 0.9, "stuck": 0, "ruined": False}
    caption = both_truths({"moves": moves, "ucb": [10], "kinds": [fate | {"wins_for_good": for_good}]})
    assert words in caption and ("UCB needs no tuning" in caption) == bool(words)
