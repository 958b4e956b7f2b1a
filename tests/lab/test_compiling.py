"""The cache of compiled players, and what the Lab shows while it is empty."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support import slotlab

from slotlab import simulate
from slotlab.lab.engine import cache
from slotlab.model.players.greedy import GREEDY

JOB = ("simulate", "--players", "greedy", "--seed", "1", "--json")
FIRST_FIGURE = """
import sys
from slotlab.lab.question import Question, answer
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden

def report(news):
    if news and news.figure:
        print(len(news.figure.series), news.figure.series[0].y[-1] > 0, "numba" in sys.modules, news.figure.caption)
        sys.exit()

answer(Question(overridden(built_in("textbook"), pulls=sys.argv[2], seed=1), sys.argv[1]), report)
"""


@pytest.mark.parametrize(("pattern", "bytes_left"), [("*.nbc", 0), ("*.nbi", 60)])
def test_a_damaged_cache_is_compiled_again_and_old_releases_are_pruned(tmp_path, pattern, bytes_left):
    expected = simulate(players="greedy", seed=1).players[0].regret
    kernel = tmp_path / cache.release_folder().name / cache.kernel_name(GREEDY)
    shutil.copytree(cache.release_folder() / kernel.name, kernel)
    (damaged,) = kernel.rglob(pattern)
    damaged.write_bytes(damaged.read_bytes()[:bytes_left])
    for name in ("cpython-311-0.68.1-1767000000", "holiday photos"):
        (tmp_path / name).mkdir()
    result = slotlab(*JOB, env=os.environ | {"SLOTLAB_CACHE": str(tmp_path)})
    assert json.loads(result.stdout)["players"][0]["regret"] == expected
    assert damaged.stat().st_size > 100
    assert {path.name for path in tmp_path.iterdir()} == {kernel.parent.name, "holiday photos"}


@pytest.mark.parametrize(("view", "pulls"), [("regret", "1000"), ("regret", "1e7"), ("sweep", "1000")])
def test_first_curves_wait_for_no_compiler(tmp_path, view, pulls):
    command, env = [sys.executable, "-c", FIRST_FIGURE, view, pulls], os.environ | {"SLOTLAB_CACHE": str(tmp_path)}
    printed = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert printed.stdout.startswith("4 True False A first sketch"), printed.stderr


def test_a_setting_that_needs_a_long_game_compiles_without_complaint(tmp_path):
    job = ("simulate", "--players", "capped:m=500", "--pulls", "5000", "--runs", "10")
    result = slotlab(*job, env=os.environ | {"SLOTLAB_CACHE": str(tmp_path)})
    assert (result.returncode, "Traceback" in result.stderr) == (0, False)
