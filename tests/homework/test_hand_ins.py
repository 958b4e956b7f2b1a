"""Hand-ins, from a student's library to the instructor's reveal and workbook."""

import json
import re
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import openpyxl
import pytest
from support import MIXED, played, pulls_of, read_csv, scenario

from slotlab.classroom.homework.file import read_hand_in, write_hand_in
from slotlab.classroom.homework.folder import read_folder
from slotlab.classroom.homework.hand_in import HandIn, finished_games, handed_game, may_be_homework
from slotlab.classroom.projector.report import Reporter
from slotlab.cli import main
from slotlab.model.game import HumanGame
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import parse_player
from slotlab.reading.worlds import in_world
from slotlab.store.library import Library
from slotlab.teaching.ladder import rung_scenario
from slotlab.text.errors import InputError

TASK = scenario(["fixed:value=1", "fixed:value=3"], 4, "naive", seed=None)  # Naive wins 1 + 3 + 1 + 3 coins
CLOCK = count()


def game_of(machines, seed, task=TASK, **flags):
    """Machines are numbered as in the scenario, from 0."""
    game = HumanGame(replace(task, seed=seed), **flags)
    for machine in machines:
        game.pull(game.order.index(machine))
    return game


def hand_in(path, name, *games):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_hand_in(HandIn(name, games[0].scenario, tuple(handed_game(game, next(CLOCK)) for game in games)), path)
    return path


def forge(path, **changes):
    """Changes the first game, and gives the file a checksum to match."""
    honest = read_hand_in(path)
    write_hand_in(honest._replace(games=(honest.games[0]._replace(**changes),)), path)


def reveal_of(folder, number=1):
    return Reporter(read_folder(folder).room(number, lambda: None)).report()["reveal"]


@pytest.fixture
def folder(tmp_path):
    hand_in(tmp_path / "in" / "ada_123" / "files" / "a.slotlab", "Ada", game_of([1, 1, 1, 0], 1), game_of([1] * 4, 2))
    hand_in(tmp_path / "in" / "bo (1).slotlab", "=Bo", game_of([0, 0, 0, 1], 3), game_of([1] * 4, 3))
    return tmp_path / "in"


def test_a_student_hands_in_their_finished_games_of_that_scenario_with_their_marks():
    helped = game_of([0] * 3, 5)
    helped.pull_with(helped.helper(parse_player("oracle")))
    others = [game_of([0], 2), game_of([0] * 4, 3, replace(TASK, title="Other")), played([0] * 4, "1 0", 4)]
    with closing(Library()) as library:
        for game in (game_of([0] * 4, 1), *others, game_of([1] * 4, 1, replay=True), helped):
            library.save(game, None)
        games = finished_games(library, TASK)
    assert [(game.seed, game.marks, sum(game.rewards)) for game in games] == [
        (1, (), 4),
        (1, ("replay",), 12),
        (5, ("assisted",), 6),
    ]


def test_only_scenarios_of_ones_own_offer_to_be_handed_in():
    offered = [TASK, built_in(), replace(built_in(), seed=4), rung_scenario(1), replace(TASK, pulls=1001)]
    assert list(map(may_be_homework, offered)) == [True, False, False, False, False]


def test_the_instructor_gets_back_the_very_game_with_its_opponents(tmp_path):
    game = played([0, 1, 2, 3, 4] * 4, MIXED, 20, "ucb capped epsilon-greedy")
    hand_in(tmp_path / "a.slotlab", "Ada", game)
    assert pulls_of(read_folder(tmp_path).room(1, lambda: None).heat.games[1]) == pulls_of(game)


def test_the_reveal_is_of_unmarked_games(folder):
    first, second = reveal_of(folder), reveal_of(folder, 2)
    assert (first["means"], first["beat"], first["regrets"]) == ([3, 1], [0.5], [[6, 2], [4, 4]])
    assert first["on_best"] == [0.5] * 4
    assert second["regrets"] == [[0], [4]]  # Bo's second game has the seed of his first
    assert second["comparison"]["skills"][1][-1] == 100


def test_students_whose_draws_differ_are_judged_by_their_own_best_machine(tmp_path):
    task = scenario(["0..1", "0..1"], 4, "naive")
    means = [task.deal(seed).means for seed in range(6)]
    best = [int(second > first) for first, second in means]
    assert set(best) == {0, 1}
    for seed in range(6):
        hand_in(tmp_path / f"{seed}.slotlab", "Sam", game_of([best[seed]] * 4, seed, task))
    reveal = reveal_of(tmp_path)
    assert reveal["choices"] == [[1] * 4, [0] * 4] and reveal["averaged"]
    assert reveal["means"] == pytest.approx([sum(map(max, means)) / 6, sum(map(min, means)) / 6])
    assert len({leader["name"] for leader in reveal["leaders"]}) == 6


def test_games_of_different_lengths_in_a_moving_world_have_a_reveal(tmp_path):
    task = in_world(scenario("0.3 0.6", 60, "ucb"), drift="0.05", stop_chance="0.1")
    lengths = [HumanGame(replace(task, seed=seed)).length for seed in range(5)]
    for seed, length in enumerate(lengths):
        hand_in(tmp_path / f"{seed}.slotlab", "Sam", game_of([0] * length, seed, task))
    odds = reveal_of(tmp_path)["odds"]
    assert len(odds["rounds"]) == max(lengths) > min(lengths) and "last pull was" not in odds["story"]


def test_bad_files_are_listed_by_name_and_stop_nobody(folder):
    def new(name, task=TASK):
        return hand_in(folder / f"{name}.slotlab", name, game_of([0] * task.pulls, 9, task))

    def edit(path, old, new):
        path.write_text(path.read_text().replace(old, new))

    (folder / "bo (1) copy.slotlab").write_bytes((folder / "bo (1).slotlab").read_bytes())
    write_hand_in(read_hand_in(folder / "bo (1).slotlab")._replace(name="Cy"), folder / "borrowed games.slotlab")
    edit(new("renamed"), '"renamed"', '"Someone"')
    edit(new("newer"), '_in": 1', '_in": 2')
    forge(new("richer"), rewards=(3.0,) * 4)
    forge(new("shorter"), machines=(1,), rewards=(1.0,))
    forge(new("zeroth"), machines=(0,) * 4)
    new("other", replace(TASK, pulls=5))
    new("long", replace(TASK, pulls=1001))
    for name, content in {"cut": "{", "list": "[]", "deep": "[" * 100_000, "huge": " " * 1_000_001}.items():
        (folder / f"{name}.slotlab").write_text(content)
    (folder / "essay.pdf").write_text("%PDF")
    homework = read_folder(folder)
    assert [author.name for author in homework.authors] == ["=Bo", "Ada"]
    assert {Path(file).stem: re.split("[:.]", reason)[0] for file, reason in homework.left_out} == {
        **dict.fromkeys(["bo (1) copy", "borrowed games"], "Duplicate"),
        **dict.fromkeys(["renamed", "richer", "shorter", "zeroth"], "Altered"),
        **dict.fromkeys(["cut", "list", "deep"], "Damaged"),
        "other": "Another scenario",
        "long": "Its scenario cannot be homework",
        "newer": "It is from a newer slotlab",
        "huge": "The file is past the limit of 1 MB",
        "essay": "Not a hand-in",
    }


def test_a_second_hand_in_with_more_games_replaces_the_first(folder):
    later = read_hand_in(folder / "bo (1).slotlab")
    write_hand_in(later._replace(games=later.games[:1]), folder / "bo.slotlab")
    assert [file for file, _ in read_folder(folder).left_out] == ["bo.slotlab"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them(folder, encoding):
    path = folder / "bo (1).slotlab"
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True), encoding, newline="\r\n")
    path.rename(folder / "bo (1).slotlab.txt")
    (folder / "__MACOSX").mkdir()
    for litter in ("__MACOSX/bo.slotlab", "._bo.slotlab", ".DS_Store", "Thumbs.db"):
        (folder / litter).write_bytes(b"\0\5\26\7")
    homework = read_folder(folder)
    assert (len(homework.authors), homework.left_out) == (2, [])


def test_a_plugin_is_never_handed_in_and_never_run(tmp_path, monkeypatch):
    registry = {**BUILT_IN, "mine": replace(BUILT_IN["greedy"], name="mine")}
    game = played([0] * 4, "0.2 0.7", 4, "mine ucb", registry=registry)
    path = hand_in(tmp_path / "a.slotlab", "Ada", game)
    assert json.loads(path.read_text())["scenario"]["players"] == ["ucb"]

    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with monkeypatch.context() as patched:
        patched.setattr("slotlab.classroom.homework.file.task_of", lambda scenario: scenario)
        hand_in(tmp_path / "b.slotlab", "Bo", game)
    monkeypatch.chdir(tmp_path)
    assert "Unknown player 'mine'" in dict(read_folder(tmp_path).left_out)["b.slotlab"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("limit", ["classroom.homework.folder.MOST_FILES", "model.limits.STUDENTS"])
def test_too_large_a_folder_is_refused(folder, monkeypatch, limit):
    monkeypatch.setattr(f"slotlab.{limit}", 1)
    with pytest.raises(InputError, match="past the limit of 1 "):
        read_folder(folder)


def test_the_workbook_has_every_game_with_its_marks_and_names_stay_text(folder, tmp_path, capsys):
    (folder / "=cut.slotlab").write_text("{")
    for suffix in ("xlsx", "csv"):
        assert main(["export", str(folder), "--output", str(tmp_path / f"out.{suffix}")]) == 0
    assert "Left out =cut.slotlab: Damaged" in capsys.readouterr().out
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Students", "Left out", "Pulls"]
    assert [(*row[:5], *row[9:11]) for row in book.active.values] == [
        ("seat", "student", "class_round", "pulls", "coins", "place", "marks"),
        (1, "=Bo", 1, 4, 6, 2, None),
        (1, "=Bo", 2, 4, 12, 1, "replay"),
        (2, "Ada", 1, 4, 10, 1, None),
        (2, "Ada", 2, 4, 12, 1, None),
    ]
    assert book.active["B2"].data_type == book["Left out"]["A2"].data_type == "s"
    assert [row["student"] for row in read_csv(tmp_path / "out.csv")] == ["'=Bo"] * 16 + ["Ada"] * 16
