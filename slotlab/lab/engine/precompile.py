"""Compiles built-in players onto the disk, in child processes.

Compiling holds Python's lock for seconds at a time, which in a thread would freeze the window.
"""

import gc
import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterable
from dataclasses import replace

from slotlab.child import give_way, start_child
from slotlab.lab.batch import cores
from slotlab.lab.dials import with_horizon
from slotlab.lab.engine import cache
from slotlab.model.players.player import Player
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import parse_player, parse_players

_USUAL = "ucb greedy epsilon-greedy"  # capped and naive share greedy's kernel
_MOST_CHILDREN = 4  # each takes about 300 MB
_compiling: dict[str, subprocess.Popen[bytes]] = {}  # by kernel
_starting = threading.Lock()


def precompile(players: Iterable[Player], politely: bool = False) -> None:
    """Starts on those that are neither on disk nor under way. `politely` uses one core, at a low priority."""
    wanted = {cache.kernel_name(player.acting): player.spelling for player in players}
    with _starting:
        missing = [name for name in wanted if not (cache.is_on_disk(name) or _is_under_way(name))]
        children = min(len(missing), 1 if politely else cores(), _MOST_CHILDREN)
        for share in (missing[first::children] for first in range(children)):
            child = start_child(__name__)
            assert child.stdin
            job = [str(cache.release_folder().parent), politely, [wanted[name] for name in share]]
            child.stdin.write(f"{json.dumps(job)}\n".encode())
            child.stdin.flush()
            _compiling.update(dict.fromkeys(share, child))


def precompile_usual() -> None:
    """While the first game is being played."""
    precompile(parse_players(_USUAL), politely=True)


def is_compiling(player: Player) -> bool:
    name = cache.kernel_name(player.acting)
    return _is_under_way(name) and not cache.is_on_disk(name)


def _is_under_way(name: str) -> bool:
    return name in _compiling and _compiling[name].poll() is None


def main() -> None:
    """What a child runs. Its errors go to the terminal, and its parent then compiles for itself."""
    os.environ["SLOTLAB_CACHE"], politely, spellings = json.loads(sys.stdin.readline())
    if politely:
        give_way()
    gc.disable()  # compiling makes many objects and little garbage
    from slotlab.lab.engine.compiled import Kernel
    from slotlab.lab.engine.tuning import tune_compiler

    tune_compiler()
    classic = built_in("classic")
    # A setting such as capped's M may suit only a longer game, and the kernel is the same for any value.
    for player in with_horizon(replace(classic, players=tuple(map(parse_player, spellings))), classic.pulls).players:
        cache.discard(name := cache.kernel_name(player.acting))  # whatever is there is damaged
        Kernel(player.acting, name).load(classic, player)
    os._exit(0)  # taking numba apart would keep a core busy for another second
