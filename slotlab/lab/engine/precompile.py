"""Compiles kernels onto the disk in child processes.

Compiling holds Python's lock for seconds at a time, which in a thread would freeze the window.
"""

import atexit
import json
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from slotlab.lab.batch import cores
from slotlab.lab.engine.compiled import cache_folder, kernel_for
from slotlab.lab.engine.tuning import tune_compiler
from slotlab.model.players.player import Player
from slotlab.model.scenario import Scenario
from slotlab.plugins.loading import registry_with
from slotlab.reading.scenario_file import from_table, to_table

_MOST_CHILDREN = 4  # each takes about 300 MB
_children: list[subprocess.Popen[bytes]] = []
_starting = threading.Lock()


def precompile(scenario: Scenario, waiting: Callable[[str, float], None]) -> None:
    """Returns once the children have done what they can. If `waiting` raises, they carry on for the next caller."""
    started = False
    while missing := [p for p in scenario.players if not ((k := kernel_for(p.algorithm)).ready or k.on_disk)]:
        with _starting:
            if all(child.poll() is not None for child in _children):
                if started:
                    return  # what is left cannot be compiled, or cannot be stored
                _children[:], started = [_start(replace(scenario, players=some)) for some in _shares(missing)], True
        waiting(f"Compiling {missing[0].algorithm.label} (once only)", 1 - len(missing) / len(scenario.players))
        time.sleep(0.03)


def _shares(players: Sequence[Player]) -> list[tuple[Player, ...]]:
    distinct = tuple({kernel_for(player.algorithm).fingerprint: player for player in players}.values())
    children = min(len(distinct), cores(), _MOST_CHILDREN)
    return [distinct[child::children] for child in range(children)]


def _start(scenario: Scenario) -> subprocess.Popen[bytes]:
    plugins = [str(player.algorithm.source) for player in scenario.players if player.algorithm.source]
    job = json.dumps([sys.path, str(cache_folder().parent), plugins, to_table(scenario)])
    program = (
        "import json, os, sys; sys.path, os.environ['SLOTLAB_CACHE'], *job = json.load(sys.stdin);"
        f"from {__name__} import compile_all; compile_all(*job)"
    )
    quiet = subprocess.DEVNULL
    child = subprocess.Popen([sys.executable, "-P", "-c", program], stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    assert child.stdin
    with child.stdin:
        child.stdin.write(job.encode())
    atexit.register(_stop, child)
    return child


def _stop(child: subprocess.Popen[bytes]) -> None:
    child.kill()
    child.wait()


def compile_all(plugins: Sequence[str], table: dict[str, object]) -> None:
    """What a child runs."""
    tune_compiler()
    scenario = from_table(table, registry_with(map(Path, plugins)))
    for player in sorted(scenario.players, key=lambda player: player.algorithm.source is not None):
        kernel_for(player.algorithm).load(scenario, player.plan(scenario.briefing))
