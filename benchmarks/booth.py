"""A day at the booth; or, with `fuzz`, a visitor who hits everything: scripts/benchmark booth [fuzz]"""

import json
import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median

from common import idle, megabytes, open_window, painted, percentile_ms, report, seconds

from slotlab.store.visits import Visits

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from booth_support import finish, hit_at_random, is_shut_in, walk_away

VISITS, EVENTS = 2_000, 100_000


def visit(app, booth, dice, every):
    """Seconds to paint each pull, or each `every` pulls. One visitor in five walks away."""
    frames = []
    for button in (booth.attract.start, booth.instructions.names[0]):
        painted(app, button.click)
    stamina = dice.randrange(30) if dice.random() < 0.2 else 1000
    while stamina and not booth.visit.game.finished:
        stamina -= 1
        machines = booth.contest.machines.buttons
        machine = max(machines, key=lambda button: (button.face.total + 1) / (button.face.pulls + 2))
        if stamina % every:
            machine.click()
        else:
            frames.append(painted(app, machine.click))
        if booth.visit.next_opponent and dice.random() < 0.3:
            painted(app, booth.contest.harder.click)
    painted(app, partial(finish, booth) if stamina else partial(walk_away, booth, 60))
    return frames


def frames_of(app, booth, visits):
    dice = random.Random(0)
    return [frame for _ in range(visits) for frame in visit(app, booth, dice, every=1)]


def fresh_frames():
    """From a booth that has just started, with an empty library."""
    env = {key: value for key, value in os.environ.items() if key != "SLOTLAB_BENCHMARK"}
    return json.loads(subprocess.check_output([sys.executable, __file__, "fresh"], env=env))


def soak(app, window):
    booth, dice = window.current, random.Random(1)
    for count in range(1, VISITS + 1):
        visit(app, booth, dice, every=15)
        idle(0)  # lets Qt delete what it has put off deleting
        if count == 100:
            early_memory = megabytes()
    report("games finished", booth.visits.today.games)
    report("memory after 100 visits", early_memory, "MB")
    report(f"  after {VISITS:,}, against that", megabytes() / early_memory, "×", at_most=1.1)
    report("reading the day back", 1000 * seconds(lambda: Visits(window.library, booth.scenario, print)), "ms", 100)
    fresh, worn = [], []
    for _ in range(8):
        fresh += fresh_frames()
        worn += frames_of(app, booth, 10)
    report("a pull painted, p95, in a fresh booth", percentile_ms(fresh), "ms")
    report("a pull painted, p95, after the day", percentile_ms(worn), "ms")
    report("  median against fresh", median(worn) / median(fresh), "×", at_most=1.1)


def fuzz(window):
    booth, errors = window.current, []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    before = booth.visits.today.games
    escapes = sum(not is_shut_in(window, booth) for _ in hit_at_random(window, EVENTS, seed=2))
    report(f"games finished by {EVENTS:,} random clicks and keys", booth.visits.today.games - before)
    report("  escapes", escapes, at_most=0)
    report("  errors", len(errors), at_most=0)


if __name__ == "__main__":
    app, window = open_window("booth")
    window.activateWindow()
    if "fresh" in sys.argv:
        print(json.dumps(frames_of(app, window.current, 10)))
    elif "fuzz" in sys.argv:
        fuzz(window)
    else:
        soak(app, window)
    window.go_to("desk")
    window.close()
