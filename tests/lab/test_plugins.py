import re
from pathlib import Path

import pytest
from support import played, scenario, slotlab, watched

from slotlab import InputError, simulate
from slotlab.lab.simulation import trace_runs
from slotlab.plugins.loading import registry_with
from slotlab.store.library import Library

EXAMPLE = Path(__file__).parents[2] / "examples" / "optimist.py"


@pytest.fixture
def write(tmp_path):
    def written(body, top=""):
        (path := tmp_path / "mine.py").write_text(f"{top}\ndef score(machine, turn):\n    {body}\n")
        return path

    return written


def test_the_example_plays_like_a_built_in():
    game = watched(players="optimist:bonus=2", registry=registry_with([EXAMPLE]))
    assert trace_runs(game.scenario, 1)[0][0, 0].tolist() == game.seats[0].track.machines.tolist()
    cautious, greedy = simulate(players="optimist:bonus=0 greedy", plugin=EXAMPLE, runs=200).players
    assert (cautious.regret, cautious.note) == (greedy.regret, "")


def test_an_edit_to_a_helper_takes_effect(write):
    for sign, favourite in ((1, 1), (-1, 0)):
        path = write("return liking(machine.mean)", f"def liking(mean): return {sign} * mean")
        (result,) = simulate("fixed:value=0 fixed:value=1", 10, "mine", 2, plugin=path).players
        assert (result.pulls_per_machine[favourite], result.note) == (9, "")


def test_helpers_with_defaults_and_helpers_held_in_a_variable_are_compiled(write):
    top = (
        "def liking(mean, sign=1, shift=0): return sign * mean + shift\n"
        "def early(mean): return liking(mean, shift=2)\n"
        "def late(mean): return liking(mean, -1)"
    )
    path = write("rule = early if turn.t < 6 else late\n    return rule(machine.mean)", top)
    (result,) = simulate("fixed:value=0 fixed:value=1", 10, "mine", 2, plugin=path).players
    assert (result.pulls_per_machine[0], result.note) == (6, "")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "line 3: ZeroDivisionError"),
        ("return (", "line 3"),
        ("x = float('nan')\n    return x", "line 4: .*NaN"),
        ("pass", "line 3: .*None"),
        ("return machine.mean / (turn.t - 2000)", "line 3: ZeroDivisionError"),  # long after the trial
    ],
)
def test_a_mistake_names_its_file_and_line(write, body, cause):
    path = write(body)
    with pytest.raises(InputError, match=f"{re.escape(str(path))}, {cause}"):
        simulate(pulls=2500, players="mine", runs=4, plugin=path)


def test_what_cannot_be_compiled_is_interpreted_and_says_so(write):
    path = write("return statistics.fmean([machine.mean])", "import statistics")
    mine, greedy = simulate(players="mine greedy", runs=20, plugin=path).players
    assert "interpreted" in mine.note
    assert mine.final_regrets == pytest.approx(greedy.final_regrets)


def test_neither_a_scenario_nor_a_saved_game_loads_code(write, tmp_path):
    path = write("return machine.mean", f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    library = Library()
    saved = library.save(played([0, 1], players="mine", registry=registry_with([path])), None)
    (tmp_path / "ran").unlink()

    game = library.load(saved.id)
    library.close()
    assert game.rounds == 2
    with pytest.raises(InputError, match="plug-in"):
        game.pull(0)
    with pytest.raises(InputError, match="Unknown player"):
        scenario(players="mine")
    (tmp_path / "game.toml").write_text('machines = [0.1, 0.2]\nplayers = ["mine"]')
    assert slotlab("simulate", "game.toml", cwd=tmp_path).returncode == 2
    assert not (tmp_path / "ran").exists()
