"""Plug-ins as students write them: each gives the right result, or a message with its file and line."""

import json
import random
import re
import shutil
from contextlib import nullcontext
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest
from support import played, pulls_of, scenario, slotlab, watched

from slotlab import InputError, simulate
from slotlab.display.colours import player_colours
from slotlab.lab.dials import dials_of
from slotlab.lab.engine.purity import Impure, fingerprint
from slotlab.lab.figures.theory import theory_curves
from slotlab.lab.simulation import checkpoints, trace_runs
from slotlab.model import luck
from slotlab.model.game import Game
from slotlab.plugins.loading import load_plugin, registry_with
from slotlab.store.library import Library
from slotlab.teaching.explanation import explain

EXAMPLES = Path(__file__).parents[2] / "examples"
TWO_FIXED = "fixed:value=0 fixed:value=1"
STEP_IN_A_GLOBAL = """
    estimates, seen = {}, {}
    def score(machine, turn):
        pulls, total = seen.get(machine.number, (0, 0.0))
        if machine.pulls > pulls:
            before = estimates.get(machine.number, machine.total)
            estimates[machine.number] = before + 0.25 * (machine.total - total - before)
            seen[machine.number] = (machine.pulls, machine.total)
        return estimates[machine.number]
"""
RANDOM_CLASS = """
    import random, numpy as np
    class Player:
        def __init__(self, machines, pulls):
            self.machines, self.ours, self.numpys = machines, random.Random(), np.random.default_rng()
        def choose(self):
            parts = random.randrange(99), np.random.randint(99), self.ours.randrange(99), self.numpys.integers(99)
            return sum(parts) % self.machines
        def update(self, machine, reward):
            pass
"""


@pytest.fixture
def write(tmp_path):
    def written(text, name="mine.py"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(dedent(text).lstrip(), encoding="utf-8")
        return path

    return written


def scoring(body, top=""):
    return f"# mine\n{top}\ndef score(machine, turn):\n    {body}\n"


def test_the_example_is_compiled_and_plays_like_a_built_in(tmp_path):
    path = shutil.copy(EXAMPLES / "optimist.py", tmp_path / "20231234.py")
    game = watched(players="20231234:bonus=2", registry=registry_with([path]))
    assert trace_runs(game.scenario, 1)[0].trace[0, 0].tolist() == game.seats[0].track.machines.tolist()
    cautious, greedy = simulate(players="20231234:bonus=0 greedy", plugin=path, runs=200).players
    assert (cautious.regret, cautious.note) == (greedy.regret, "")


def test_a_module_variable_starts_afresh_in_each_game_on_any_number_of_threads(write):
    path, players = write(STEP_IN_A_GLOBAL), "mine epsilon-greedy:epsilon=0,step=0.25"
    for threads in (1, 2):
        mine, built_in = simulate(players=players, runs=40, seed=1, threads=threads, plugin=path).players
        assert mine.final_regrets == pytest.approx(built_in.final_regrets)
        assert "because it uses 'seen'" in mine.note
    game = watched(players=players, registry=registry_with([path]))
    assert [game.choice(0, rounds) for rounds in (70, 9, 40)] == [game.choice(1, rounds) for rounds in (70, 9, 40)]


@pytest.mark.parametrize(
    "text",
    [
        RANDOM_CLASS,
        scoring("return np.random.rand()", "import numpy as np"),
        scoring("return -abs(machine.number - LIKED)", "import random; LIKED = random.random() * 3"),
    ],
    ids=["class", "score", "constant"],
)
def test_random_numbers_follow_the_seed_in_the_lab_and_in_interleaved_games(write, text):
    path = write(text)
    first, again = (simulate(players="mine", runs=12, seed=5, threads=n, plugin=path).players[0] for n in (1, 2))
    assert first.final_regrets.tolist() == again.final_regrets.tolist()
    assert np.count_nonzero(first.pulls_per_machine > 2) > 1
    registry = registry_with([path])
    games = [Game(scenario(None, None, "mine", luck.run_seed(5, run), registry)) for run in range(3)]
    for game in games * 100:
        game.advance()
    assert [game.seats[0].track.pseudo_regret(100) for game in games] == pytest.approx(first.final_regrets[:3])


def test_whole_numbers_do_not_overflow(write):
    path = write(scoring("return 2.0 if machine.pulls**9 < turn.t**8 else machine.mean"))
    (result,) = simulate(TWO_FIXED, 2000, "mine", 2, plugin=path).players
    assert result.pulls_per_machine[0] == np.ceil(2000 ** (8 / 9))
    assert "compiled arithmetic would differ" in result.note


def test_a_local_left_unassigned_late_in_a_game_is_an_error(write):
    path = write(scoring("if turn.t < 50: bonus = 1.0\n    return machine.mean + bonus"))
    with pytest.raises(InputError, match="line 5: UnboundLocalError"):
        simulate(players="mine", runs=2, plugin=path)


@pytest.mark.parametrize(
    ("body", "obstacle"),
    [
        ("for _ in range(50 - turn.t): b = 1\n    return b", "b, which may be unassigned"),
        ("b = 1\n    if turn.t > 50: del b\n    return b", "b"),
        ("try: return 1 / machine.mean\n    except Exception: return 9", "try"),
        ("return ~(machine.pulls > 5)", "~"),
        ("return 1 / (1 << machine.pulls)", "<<"),
        ("b = turn.dice\n    b |= 1\n    return b", "|="),
        ("if turn.t < 5: a, b = 1, 2\n    elif turn.t < 9: return 0\n    else: a = b = 3\n    return a + b", None),
        ("b = 0\n    while b < 3:\n        a = b + 1\n        b = a\n    return b <= 2", None),
    ],
    ids=range(8),
)
def test_what_could_differ_is_not_compiled(body, obstacle):
    exec(scoring(body), names := {})
    with pytest.raises(Impure, match=f"^{re.escape(obstacle)}$") if obstacle else nullcontext():
        fingerprint(names["score"], "score")


def test_numpys_booleans_add_as_in_python(write):
    path = write(scoring("return (np.sqrt(machine.mean) > 0.5) + (np.sqrt(turn.t) > 0)", "import numpy as np"))
    (result,) = simulate(TWO_FIXED, 100, "mine", 2, seed=1, plugin=path).players
    assert result.pulls_per_machine[0] > 20  # True and True is 1, so the machines tie
    assert "compiled arithmetic would differ" in result.note


def test_a_stray_file_beside_it_does_not_answer_the_compilers_imports(write, tmp_path):
    write(f"open({str(tmp_path / 'ran')!r}, 'w').close()", "timeit.py")
    assert not simulate(players="mine", runs=2, plugin=write(scoring("return machine.mean"))).players[0].note
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "text",
    [
        "from base import Player\nclass Mine(Player):\n    def choose(self): return 1",
        "from base import score, Player as Base\nclass Mine(Base):\n    def choose(self): return 1",
        "from base import Player, RECORD\ndef score(machine, turn, seen=[], sign=1): return sign * machine.mean",
        "from dataclasses import replace\nimport base\n"
        "MINE = replace(base.RECORD, name='mine', score=lambda machine, turn: machine.mean)\nfrom base import RECORD",
        "from base import Second as Player",
        """
        from dataclasses import dataclass, field
        @dataclass
        class Player:
            machines: int
            pulls: int
            wins: list = field(default_factory=list)
            liked: int = 1
            def choose(self): return self.liked
            def update(self, machine, reward): self.wins.append(reward)
        """,
    ],
    ids=["subclass", "imported score", "own score", "own record", "only imported", "dataclass"],
)
def test_the_files_own_player_plays_with_its_defaults(write, text):
    base = """
        from slotlab.model.players.algorithm import Algorithm
        class Player:
            def __init__(self, machines, pulls): pass
            def choose(self): return 0
            def update(self, machine, reward): pass
        class Second(Player):
            def choose(self): return 1
        def score(machine, turn): return -machine.mean
        RECORD = Algorithm("base", "Base", "", "", score)
    """
    write(base, "base.py")
    game = watched(TWO_FIXED, 10, "mine", registry=registry_with([write(text)]))
    assert game.seats[0].track.pseudo_regret(10) <= 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (RANDOM_CLASS.replace("machines, pulls", "machines"), "line 3: expected def __init__(self, machines, pulls)."),
        (RANDOM_CLASS.replace("__init__", "init"), "line 2: expected def __init__(self, machines, pulls)."),
        (RANDOM_CLASS.replace("machine, reward", "reward"), "line 8: expected def update(self, machine, reward)."),
        (RANDOM_CLASS.replace("update", "learn"), "line 2: expected def update(self, machine, reward)."),
        (scoring("pass").replace(", turn", ""), "line 3: expected def score(machine, turn)."),
        (scoring("pass").replace("turn", "turn, bonus"), "line 3: give 'bonus' a default"),
        ("class A: choose = 0\nclass B(A): pass", "several players: A, B."),
    ],
    ids=range(7),
)
def test_a_wrong_shape_is_refused_on_loading(write, text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        registry_with([write(text)])


def test_utf_16_is_refused_with_advice(tmp_path):
    (path := tmp_path / "mine.py").write_text(scoring("return 0"), encoding="utf-16")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        registry_with([path])


def test_a_warning_prints_once_and_a_plugin_left_out_is_noted(write):
    path = write(scoring("return np.log(np.zeros(1))[0]", "import numpy as np"))
    plugins = ("--plugin", path, "--plugin", write(scoring("return 0"), "idle.py"))
    errors = slotlab("simulate", *plugins, "--players", "mine", "--runs", 20, "--threads", 1).stderr
    assert errors.count("RuntimeWarning") == errors.count("does not play") == errors.count("'idle'") == 1


def test_a_notebook_class_forgets_the_attributes_that_a_game_gave_it():
    class Counting:
        def __init__(self, machines, pulls):
            Counting.games = getattr(Counting, "games", 0) + 1

        def choose(self):
            return int(self.games > 1)

        def update(self, machine, reward):
            pass

    assert simulate(TWO_FIXED, 10, "counting", 5, threads=1, plugin=Counting).players[0].regret == 10


def test_helpers_infinity_and_whole_settings_are_compiled_and_an_edit_takes_effect(write):
    path = write("""
        import math, helper
        NEVER = float("inf")
        def early(mean, shift=2): return helper.liking(mean) + shift
        def late(mean): return -math.sqrt(4) * helper.liking(mean)
        def score(machine, turn, steps=3):
            count = 0
            for _ in range(steps): count += 2
            rule = early(machine.mean) if turn.t < count else late(machine.mean)
            return -NEVER if machine.pulls > 99 else rule
    """)
    for sign, first_machine in ((1, 6), (-1, 4)):
        write(f"def liking(mean): return {sign:+} * mean", "helper.py")
        (result,) = simulate(TWO_FIXED, 10, "mine", 2, plugin=path).players
        assert (result.pulls_per_machine[0], result.note) == (first_machine, "")


def test_a_whole_default_has_a_whole_slider_and_still_takes_a_fraction(write):
    registry = registry_with([write("def score(machine, turn, bonus=3): return bonus")])
    assert dials_of(scenario(players="mine", registry=registry))[-1].values == tuple(range(1, 13))
    assert watched(players="mine:bonus=0.5", registry=registry).choice(0, 9).scores == [0.5] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (scoring("return 1 / 0"), "line 4: ZeroDivisionError"),
        (scoring("return ("), "line 4"),
        (scoring("x = float('nan')\n    return x"), "line 5: .*NaN"),
        (scoring("pass"), "line 4: .*None"),
        (scoring("return min(inf, 1 / (turn.t - 2000))", "from math import inf"), "line 4: ZeroDivisionError"),
        (scoring("return max(0, math.log(2000 - turn.t))", "import math"), "line 4: ValueError"),
        (scoring("sys.exit()", "import sys"), "line 4: it called exit"),
        (scoring("os._exit(0)", "import os"), r"line \d: it ended the process"),
        (scoring("return input()"), "line 4: EOFError"),
        (scoring("while True: pass"), "line 4: it was stopped, after 5 seconds"),
        (RANDOM_CLASS.replace("% self.machines", ""), "line 5: on pull 1, choose returned .* from 0 to 3"),
    ],
    ids=range(11),
)
def test_a_mistake_names_its_file_and_line(write, text, cause):
    path = write(text, "Zoë.py")
    with pytest.raises(InputError, match=f"{re.escape(str(path))}, {cause}"):
        simulate(pulls=2500, players="zoë", runs=2, plugin=path)


def test_a_game_hears_of_a_hang_once_and_other_games_go_on(write):
    path = write(scoring("return 9**9**turn.t if turn.horizon == 20 and turn.t > 8 else machine.mean"))
    registry = registry_with([path])
    stuck, other = (played([0] * 8, pulls=pulls, players="mine", registry=registry) for pulls in (20, 21))
    for _ in range(2):
        with pytest.raises(InputError, match="line 4: it was stopped"):
            stuck.pull(0)
    other.pull(0)
    assert pulls_of(other) == pulls_of(played([0] * 9, pulls=21, players="greedy"))


def test_printing_leaves_the_json_whole(write):
    path = write(scoring("print('thinking'); return machine.mean", "print('loading')"))
    result = slotlab("simulate", "--plugin", path, "--players", "mine", "--runs", 2, "--json")
    assert json.loads(result.stdout)["players"][0]["player"] == "mine"
    assert "thinking" in result.stderr


def test_two_files_of_one_name_are_refused_and_a_plugin_may_take_an_alias(write):
    first, second = (write(scoring("return 0"), f"{folder}/etc.py") for folder in "ab")
    registry = registry_with([first, first])
    assert scenario(players="etc", registry=registry).players[0].algorithm.source == first
    with pytest.raises(InputError, match=f"{re.escape(str(second))} and {re.escape(str(first))}"):
        load_plugin(second, registry)


def test_the_example_class_is_ucb1_and_learns_from_a_humans_pulls():
    path = EXAMPLES / "textbook_ucb.py"
    (result,) = simulate("fixed:value=0.2 fixed:value=0.5 fixed:value=0.9", 100, "textbook-ucb", 2, plugin=path).players
    assert result.pulls_per_machine.tolist() == [9, 17, 74]  # from reference.json
    game = played([0, 1] * 6, TWO_FIXED, 20, "textbook-ucb", registry=registry_with([path]))
    assert game.order[game.pull_with(game.helper(game.scenario.players[0]))] == 1
    assert explain(game, 0, 9).sentence.endswith("was Textbook-ucb's choice.")


def test_a_function_or_a_class_from_a_notebook():
    calls = []

    def contrary(machine, turn):
        calls.append(turn.t)
        return machine.mean if len(calls) <= 6 else -machine.mean

    class Coin:
        def __init__(self, machines, pulls):
            self.machine = random.randrange(machines)

        def choose(self):
            return self.machine

        def update(self, machine, reward):
            pass

    assert simulate(TWO_FIXED, 10, runs=3, plugin=contrary).players[-1].final_regrets.tolist() == [6, 6, 6]
    assert set(simulate(TWO_FIXED, 10, "coin", runs=30, seed=1, plugin=Coin).players[0].final_regrets) == {0, 10}
    assert not calls


def test_a_record_has_a_built_ins_powers():
    registry = registry_with([EXAMPLES / "forgetful.py"])
    game = watched("0.3 0.6", 200, "forgetful:keep=1 ucb1", registry=registry)
    mine, ucb1 = pulls_of(game)
    assert mine == ucb1
    assert "what it still remembers" in explain(game, 0, 50).sentence
    assert player_colours(game.scenario.players) == [13, 3]
    fading = watched("0.3 0.6", 200, "forgetful", registry=registry)
    assert trace_runs(fading.scenario, 1)[0].trace[0, 0].tolist() == fading.seats[0].track.machines.tolist() != mine[0]
    assert not simulate(players="forgetful", plugin=EXAMPLES / "forgetful.py", runs=2).players[0].note


def test_a_record_brings_its_own_plan_sliders_and_theory(write):
    path = write("""
        from dataclasses import replace
        from slotlab.model.players.capped import CAPPED
        MINE = replace(CAPPED, name="mine", label="Mine")
    """)
    setup = scenario("0.4 0.6", 100, "mine capped", registry=registry_with([path]))
    mine, capped = theory_curves(setup, checkpoints(100), log_time=False).values()
    assert (mine.label, mine.series.y.tolist()) == ("Mine bound on the average", capped.series.y.tolist())
    sliders = {dial.key: dial.values for dial in dials_of(setup)}
    assert sliders["0.m"] == sliders["1.m"]


def test_neither_a_scenario_nor_a_saved_game_loads_code(write, tmp_path):
    path = write(scoring("return machine.mean", f"open({str(tmp_path / 'ran')!r}, 'w').close()"))
    library = Library()
    saved = library.save(played([0, 1], players="mine", registry=registry_with([path])), None)
    (tmp_path / "ran").unlink()
    game = library.load(saved.id)
    library.close()
    assert game.rounds == 2
    with pytest.raises(InputError, match="plug-in"):
        game.pull(0)
    (tmp_path / "game.toml").write_text('machines = [0.1, 0.2]\nplayers = ["mine"]')
    assert slotlab("simulate", "game.toml", cwd=tmp_path).returncode == 2
    assert not (tmp_path / "ran").exists()
