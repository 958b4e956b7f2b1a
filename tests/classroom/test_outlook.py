"""The room's rules in the long game, on the projector and on the phones."""

import json
from contextlib import closing

import pytest
from class_support import pull_machines, room_of
from support import scenario

from slotlab.classroom.projector.long_game import long_game_figure
from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.rules.outlook import typical
from slotlab.classroom.rules.phone_view import view_of
from slotlab.classroom.rules.simulated import SimulatedStudents
from slotlab.classroom.server.outlook_process import OutlookProcess
from slotlab.teaching.rules import KINDS, Rule
from slotlab.text.errors import InputError


@pytest.fixture(scope="module")
def reveal():
    """Reveals a room, and gives its long game's numbers and figure."""

    def revealed(room):
        room.move("reveal")
        room.heat.outlook = process.ask(room.heat).result(120)
        report = json.loads(json.dumps(Reporter(room).report(), allow_nan=False))
        return report["fates"], long_game_figure(report, report["fates"])

    with closing(OutlookProcess()) as process:
        yield revealed


def test_a_rehearsed_class_has_every_kind_and_getting_stuck_ruins_those_that_never_look(reveal):
    room = room_of(scenario(), 0)
    room.add_simulated(200)
    simulated = SimulatedStudents(room)
    while simulated.play_for(1):
        pass
    fates, figure = reveal(room)
    kinds = {fate["kind"]: fate for fate in fates["kinds"]}
    assert list(kinds) == list(KINDS) and fates["unfitted"]
    assert sum(fate["students"] for fate in kinds.values()) + fates["unfitted"] == 200
    assert fates["ucb"][-1] == pytest.approx(210, rel=0.15)
    assert kinds["stay"]["won"] > 0.5 and kinds["stay"]["ruined"] and not kinds["sometimes"]["ruined"]
    assert "stuck on a worse machine" in figure.caption and figure.y_top < kinds["stay"]["curve"][-1]
    student = next(student for student, rule in room.heat.outlook.rules.items() if rule.kind == "stay")
    ending = view_of(room, student, None)["ending"]
    assert "Pick one and stay" in ending["rule"] and "like yours" in ending["fate"] and "loses on" in ending["fate"]


def test_a_rule_that_steady_machines_cannot_fool_is_not_said_to_lose(reveal):
    """Two tries of each cost 2 × (0.8 + 0.4), and nothing more is ever lost."""
    room = room_of(scenario(["fixed:value=0.2", "fixed:value=1", "fixed:value=0.6"], 40), 3)
    pull_machines(room, 1, [0, 1, 2] * 2 + [1] * 34)
    pull_machines(room, 2, [0, 0, 2, 0, 1, 2, 2, 0, 0, 2] * 4)
    assert view_of(room, 1, None)["ending"] is None and Reporter(room).report()["fates"] is None
    fates, figure = reveal(room)
    assert ([fate["students"] for fate in fates["kinds"]], fates["unfitted"]) == ([1], 1)
    assert "beats UCB in 100% of games. Its average regret is 2.4," in figure.caption
    fitted, unfitted, idle = (view_of(room, student, None)["ending"] for student in (1, 2, 3))
    assert "after 2 tries" in fitted["rule"] and fitted["picture"]["curves"][0][-1] == pytest.approx(2.4)
    assert (unfitted["rule"], unfitted["picture"], idle) == ("No simple rule fits your pulls.", None, None)
    room.play_again()
    assert view_of(room, 1, None)["ending"] is None and Reporter(room).report()["fates"] is None


def test_an_empty_room_and_equal_machines_get_true_sentences(reveal):
    assert "UCB plays alone" in reveal(room_of(scenario(), 0))[1].caption
    room = room_of(scenario([0.5, 0.5], 30), 1)
    pull_machines(room, 1, [0] * 30)
    assert "equally good" in reveal(room)[1].caption
    assert "equally good" in view_of(room, 1, None)["ending"]["fate"]


def test_the_typical_rule_has_the_middle_settings():
    rules = [Rule(1, "rarely", 200), Rule(9, "rarely", 5), Rule(2, "rarely", 20)]
    assert typical(rules) == Rule(2, "rarely", 20)


def test_a_process_that_dies_says_so():
    with closing(OutlookProcess()) as process:
        process._child.kill()
        with pytest.raises(InputError, match="long game stopped"):
            process.ask(room_of(scenario(), 0).heat).result(30)
