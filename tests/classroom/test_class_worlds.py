"""A class whose machines move, or whose end is hidden."""

import asyncio
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from class_support import pull_machines, room_of
from support import scenario

from slotlab.classroom.exports import class_table
from slotlab.classroom.projector import figures
from slotlab.classroom.projector.report import Reporter
from slotlab.classroom.rehearsal import SimulatedPhone, rehearse
from slotlab.classroom.rules.phone_view import view_of
from slotlab.classroom.server.saving import RoomSaver
from slotlab.reading.worlds import in_world
from slotlab.store.library import Library


def test_students_share_one_path_and_one_end_which_survive_reopening():
    change = {"at": "5..15", "machines": "0.1..0.9 0.1..0.9"}
    room = room_of(in_world(scenario("0.3..0.5 0.6", 200, seed=1), 0.02, 0.01, change), 4)
    for student in room.present:
        pull_machines(room, student, [0] * room.heat.length)
    with closing(Library()) as library:
        (saver := RoomSaver(library, room)).save()
        again = RoomSaver.reopen(library, saver.receipt.id).room
    games = [*room.heat.games.values(), *again.heat.games.values()]
    assert len(games) == 8 and all(game.finished for game in games) and 15 < room.heat.length < 200
    assert len({game.deal.means_at(np.arange(200)).tobytes() for game in games}) == 1
    assert len({game.human.rewards.tobytes() for game in games}) == 4


def test_the_export_has_the_mean_of_the_moment():
    room = room_of(in_world(scenario("0.9 0.1", 4, []), change={"at": 3}), 1)
    pull_machines(room, 1, [0] * 4)
    with closing(Library()) as library:
        (saver := RoomSaver(library, room)).save()
        table = class_table(library, saver.receipt.id)
        (block,) = table.blocks
    assert block[table.headings.index("machine_mean")] == [0.9, 0.9, 0.1, 0.1]


def test_nothing_sent_depends_on_the_hidden_end():
    setup, sent, lengths = in_world(scenario("1 1", 500, ["naive"]), stop_chance=0.01), [], set()
    for seed in (1, 2):
        room = room_of(replace(setup, seed=seed), 2)
        lengths.add(room.heat.length)
        pull_machines(room, 1, [0] * room.heat.length)
        for n in (1, 2, 3):
            assert room.pull(2, 1, n, 0)
        sent.append((view_of(room, 2, None), view_of(room, 2, 2), Reporter(room).report() | {"arrivals": []}))
        assert view_of(room, 1, None)["finished"]
    assert len(lengths) == 2 and sent[0] == sent[1]


def test_a_change_waits_for_the_reveal():
    room = room_of(in_world(scenario("0.9 0.1", 4, []), change={"at": 3, "machines": "0.2 0.6"}), 1)
    pull_machines(room, 1, [0, 0, 0, 1])
    assert not Reporter(room).report()["curves"]["rounds"]
    (curve,) = view_of(room, 1, None)["regret"]
    assert not (np.array(curve) % 1).any()  # regret would step by the best mean, and so show it moving
    room.move("reveal")
    report = Reporter(room).report()
    reveal = report["reveal"]
    lines = figures.odds_figure(report, reveal, reveal["odds"]).series
    assert [line.y.tolist() for line in lines] == [[0.9, 0.9, 0.2, 0.2], [0.1, 0.1, 0.6, 0.6]]
    assert reveal["on_best"] == [1, 1, 0, 1]
    assert report["curves"]["means"][0][-1] == pytest.approx(0.4)


def test_a_rehearsal_stops_at_the_hidden_end(serve, tmp_path):
    (path := tmp_path / "brief.toml").write_text('machines = ["0.2", "0.8"]\npulls = 50\nstop_chance = 1\n')
    url = serve(path, "--start").url
    phones = [SimulatedPhone(url, seed) for seed in range(3)]
    asyncio.run(asyncio.wait_for(rehearse(phones), 30))
    assert [phone.pulls for phone in phones] == [1, 1, 1]
