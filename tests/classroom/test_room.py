"""The rules of a class, and the numbers on its projector."""

import json
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from class_support import TRICKY_NAMES, pull_machines, room_of
from openpyxl import load_workbook
from support import pulls_of, read_csv, scenario, slotlab

from slotlab.classroom.projector import figures
from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.rules.orders import obey
from slotlab.classroom.rules.phone_view import view_of
from slotlab.classroom.rules.simulated import SimulatedStudents
from slotlab.classroom.server.saving import RoomSaver
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenarios import parse_players
from slotlab.store.library import Library
from slotlab.text.errors import InputError

FIXED = ["fixed:value=0.2", "fixed:value=1", "fixed:value=0.6"]  # gaps of 0.8, 0 and 0.4


def test_students_share_machines_but_not_luck_or_shuffle():
    room = room_of(scenario(pulls=40), 30)
    for student in room.present:
        pull_machines(room, student, [0] * 40)
    games = list(room.heat.games.values())
    assert len({tuple(game.deal.means) for game in games}) == 1
    assert len({game.human.rewards.tobytes() for game in games}) == 30
    assert len({tuple(game.order) for game in games}) > 12
    assert len({game.seats[1].track.machines[:4].tobytes() for game in games}) > 12
    for game in games:
        naive = game.seats[1].track
        assert naive.rewards[naive.machines == 0].tolist() == game.human.rewards[:10].tolist()


def test_only_the_next_pull_of_this_round_counts():
    room = room_of(scenario(pulls=2), 1)
    attempts = [(1, 1, 0), (1, 1, 0), (1, 3, 0), (2, 2, 0), (1, 2, 4), (1, 2, -1), (1, 2, 3), (1, 3, 0)]
    assert [room.pull(1, *attempt) for attempt in attempts] == [True, *[False] * 5, True, False]


def test_phases_locks_and_latecomers():
    room = room_of(scenario(), 1)
    obey(room, "pause")
    assert not room.pull(1, 1, 1, 0)
    obey(room, "LOCK")
    with pytest.raises(InputError, match="locked"):
        room.join()
    for order in ("unlock", "start"):
        obey(room, order)
    late, token = room.join()
    assert room.pull(late.number, 1, 1, 0) and room.student_with(token) == late and not room.student_with("")
    with pytest.raises(InputError, match="Reveal this round"):
        obey(room, "again")
    obey(room, "reveal")
    with pytest.raises(InputError, match="revealed"):
        obey(room, "start")
    obey(room, "again")
    assert (room.heat.number, room.heat.phase, room.present) == (2, "lobby", {1, 2})
    assert room.heat.deal.means != room.last_heat.deal.means
    with pytest.raises(InputError, match="Did you mean 'reveal'"):
        obey(room, "reveel")


def test_the_room_holds_two_thousand_with_different_names():
    room = room_of(scenario(), 2000)
    assert len({student.name for student in room.students.values()}) == 2000
    with pytest.raises(InputError, match="2,000"):
        room.join()


def test_typed_names_are_tidied_and_only_taken_if_asked_for():
    room = room_of(scenario(), ["  Ada\n L\u202e\ud800\x00 ", "Ada L", ""], typed_names=True)
    assert [student.typed_name for student in room.students.values()] == ["Ada L", "Ada L 2", ""]
    with pytest.raises(InputError, match="30 characters"):
        room.join("x" * 31)
    assert room_of(scenario(), ["Ada"]).students[1].typed_name == ""


def test_the_live_plot_compares_like_with_like():
    """These machines are too steady for regret to be shown, so it is of coins."""
    room = room_of(scenario(FIXED, 10, "oracle"), 3)
    reporter = Reporter(room)
    pull_machines(room, 1, [0] * 2)
    reporter.report()
    pull_machines(room, 1, [0] * 4)
    pull_machines(room, 2, [2] * 4)
    pull_machines(room, 3, [1] * 2)
    curves = reporter.report()["curves"]
    assert curves["means"][0] == pytest.approx([0, 0.6, 1.2, 1.2, 1.6, 1.0, 1.2])
    assert curves["means"][1] == pytest.approx([0, 1, 2, 3, 4, 5, 6])
    assert [edge[2] for edge in curves["band"]] == pytest.approx([0.8, 1.6])
    room.remove(1)
    assert reporter.report()["curves"]["means"][0] == pytest.approx([0, 0.8, 1.6, 1.8, 2.4])


def test_the_means_of_a_rehearsal_match_numpy():
    room = room_of(scenario(pulls=50), 0)
    room.add_simulated(41)
    simulated, reporter = SimulatedStudents(room), Reporter(room)
    for _ in range(90):
        simulated.play_for(0.2)
        curves = reporter.report()["curves"]
    games = room.heat.games.values()
    for t in curves["rounds"]:
        for seat in range(4):
            regrets = [t * max(g.deal.means) - g.seats[seat].track.rewards[:t].sum() for g in games if g.rounds >= t]
            assert curves["means"][seat][t] == pytest.approx(np.mean(regrets), abs=1e-5)
    assert 20 < len(curves["rounds"]) < 51


def test_the_revealed_curve_is_of_one_group_and_so_never_falls():
    room = room_of(scenario(FIXED, 10, "naive"), 5)
    for student, machines in {1: [0] * 2, 2: [0] * 3, 3: [2] * 4, 4: [1] * 5, 5: [0] * 9}.items():
        pull_machines(room, student, machines)
    room.move("reveal")
    figure = figures.regret_figure(Reporter(room).report())
    assert figure.series[0].y == pytest.approx([0, 0.4, 0.8, 1.2, 1.6])
    assert figure.caption.endswith("The plot is of the 3 students who got this far.")


def test_the_reveal_shows_the_mean_and_a_mark_for_every_game():
    room = room_of(scenario(FIXED, 3, "naive"), 3)
    for student, machine in {1: 1, 2: 1, 3: 0}.items():
        pull_machines(room, student, [machine] * 3)
    room.move("reveal")
    reporter = Reporter(room)
    report = reporter.report()
    assert figures.regret_figure(report).series[0].y[-1] == pytest.approx(0.8)  # the median is 0
    (students, naive), _ = figures.spread_of(report, report["reveal"])
    assert [*students.regrets, *naive.regrets] == pytest.approx([0, 0, 2.4, 1.2, 1.2, 1.2])
    assert students.summary == "average 0.8, worst 2.4"
    room.remove(3)
    assert reporter.report()["reveal"]["regrets"][0] == [0, 0]


def test_the_report_names_a_plugin_as_it_names_itself():
    mine = replace(BUILT_IN["greedy"], name="mine", label="Ada's idea", description="Trusts its luck.")
    room = room_of(replace(scenario(), players=parse_players("ucb mine", {**BUILT_IN, "mine": mine})), 1)
    pull_machines(room, 1, [0])
    room.move("reveal")
    report = json.loads(json.dumps(Reporter(room).report()))
    ucb, plugin = report["opponents"]
    assert (plugin["label"], plugin["description"]) == ("Ada's idea", "Trusts its luck.")
    figure = figures.regret_figure(report)
    assert [(s.label, s.colour) for s in figure.series[1:]] == [
        ("UCB", ucb["colour"]),
        ("Ada's idea", plugin["colour"]),
    ]
    assert ucb["colour"] != plugin["colour"] and "beat Ada's idea" in figure.caption


def test_scores_add_up_over_rounds_and_the_last_round_plot_ends_on_its_caption():
    room = room_of(scenario(FIXED, 6, "naive"), 5)
    for student, machines in {1: [1, 2, 1], 2: [0, 2, 1, 1, 1, 1], 3: [1, 1, 1, 1, 2, 0], 4: [1] * 6}.items():
        pull_machines(room, student, machines)
    room.move("reveal")
    reveal = Reporter(room).report()["reveal"]
    assert [leader["place"] for leader in reveal["leaders"]] == [1, 1, 3, 4]
    assert [leader["score"] for leader in reveal["leaders"]] == [100, 100, 50, 0]
    assert (reveal["means"], reveal["beat"]) == ([1, 0.6, 0.2], [1])
    assert reveal["choices"][0] == pytest.approx([2 / 3, 2 / 3, 1, 1, 2 / 3, 2 / 3])  # of the three who finished
    assert [view_of(room, student, None)["standings"][1]["text"] for student in (1, 2, 4)] == [
        "You are 3rd of 4, with a score of 50.",
        "You are joint 1st of 4, with a score of 100.",
        "Your score is 0. To score, try every machine, and then mostly pull the best.",
    ]

    room.play_again()
    room.move("start")
    for student in (1, 4, 5):
        pull_machines(room, student, [1, 2] * 3)
    room.move("reveal")
    report = Reporter(room).report()
    assert [leader["score"] for leader in report["reveal"]["leaders"]] == [100, 100, 100, 50, 50]
    figure = figures.comparison_figure(report, report["reveal"]["comparison"])
    assert "skill went from 100 to 50, and 0% of the 1 who got this far" in figure.caption
    assert [series.y[-1] for series in figure.series] == pytest.approx([100, 50])


def test_before_the_reveal_nothing_sent_depends_on_which_machine_is_best():
    """Two classes differ only in machines that nobody has pulled yet."""

    def sent(machines):
        room = room_of(scenario(machines, 5, []), 1)
        pull_machines(room, 1, [0])
        room.move("end")
        report = Reporter(room).report() | {"arrivals": None}
        return json.dumps([report, view_of(room, 1, None)])

    assert sent([0.5, 0.9, 0.123]) == sent([0.5, 0.456, 0.9])


def test_a_class_comes_back_whole_and_names_stay_text_in_both_exports(tmp_path):
    room = room_of(scenario(FIXED, 4, "ucb:delta=0.1"), [*TRICKY_NAMES, "Gone"], typed_names=True)
    with closing(Library()) as library:
        saver = RoomSaver(library, room)
        for orders in (["reveal", "again", "start"], ["remove 4"]):
            for student in room.present:
                pull_machines(room, student, [0, 2])
                saver.save()
                pull_machines(room, student, [1])
            for order in orders:
                obey(room, order)
        saver.save()
        back = RoomSaver.reopen(library, saver.receipt.id).room
    assert (back.admission, back.students, back.heat.phase) == (room.admission, room.students, "playing")
    for saved, live in ((back.heat, room.heat), (back.last_heat, room.last_heat)):
        assert {n: pulls_of(g) for n, g in saved.games.items()} == {n: pulls_of(g) for n, g in live.games.items()}

    for name in ("class.csv", "class.xlsx"):
        assert "36 pulls of class 1" in slotlab("export", "--output", tmp_path / name).stdout
    humans = [row for row in read_csv(tmp_path / "class.csv") if row["kind"] == "human"]
    assert {row["player"] for row in humans} == {*TRICKY_NAMES[:2], "'=1+1"}
    assert [float(row["pseudo_regret"]) for row in humans] == pytest.approx([0.8, 1.2, 1.2] * 6)
    assert [row["class_round"] for row in humans] == ["1"] * 9 + ["2"] * 9
    cells = [row[0] for row in load_workbook(tmp_path / "class.xlsx")["Pulls"].iter_rows(min_row=2)]
    assert {(cell.value, cell.data_type) for cell in cells} == {(n, "s") for n in [*TRICKY_NAMES, "ucb:delta=0.1"]}


def test_a_class_opened_twice_is_saved_only_by_the_first_to_write():
    with closing(Library()) as library:
        first = RoomSaver(library, room_of(scenario(), 1))
        first.save()
        second = RoomSaver.reopen(library, first.receipt.id)
        for saver in (second, first):
            saver.room.join()
        second.save()
        with pytest.raises(InputError, match="somewhere else"):
            first.save()
