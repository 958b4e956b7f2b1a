"""A day at the booth, and a visitor who hits everything: scripts/benchmark booth"""

import random
import sys
from functools import partial
from pathlib import Path
from statistics import median

from common import idle, megabytes, open_window, painted, percentile_ms, report, seconds

from slotlab.store.visits import Visits

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from booth_support import hit_at_random, is_shut_in, walk_away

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
    painted(app, booth.contest.finish.click if stamina else partial(walk_away, booth, 60))
    return frames


def soak(app, window):
    booth, dice, samples = window.current, random.Random(1), {}
    for count in range(1, VISITS + 1):
        measured = count <= 100 or count > VISITS - 100
        frames = visit(app, booth, dice, every=1 if measured else 10)
        idle(0)  # lets Qt delete what it has put off deleting
        if measured:
            samples.setdefault(count > 100, []).extend(frames)
        if count == 100:
            early_memory = megabytes()
    early, late = samples[False], samples[True]
    report("games finished", booth.visits.today.games)
    report("memory after 100 visits", early_memory, "MB")
    report(f"  after {VISITS:,}, against that", megabytes() / early_memory, "×", at_most=1.1)
    report("a pull painted, p95, first 100 visits", percentile_ms(early), "ms")
    report("a pull painted, p95, last 100 visits", percentile_ms(late), "ms")
    report("  median, last against first", median(late) / median(early), "×", at_most=1.1)
    report("reading the day back", 1000 * seconds(lambda: Visits(window.library, booth.scenario, print)), "ms", 100)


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
    soak(app, window)
    fuzz(window)
    window.go_to("desk")
    window.close()
