"""A contest of 120 entries in a real 1080p window, with an empty cache: scripts/benchmark contest"""

import os
from pathlib import Path
from time import perf_counter

from common import Stalls, open_window, report, wait_until

from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden

SCORE = """from math import log, sqrt
def score(machine, turn):
    return machine.mean + sqrt({c} * log(turn.t) / machine.pulls)
"""
HELPED = """from helper import bonus
def score(machine, turn):
    return machine.mean + {c} * bonus(machine.pulls)
"""
NUMPY_SCORE = """import numpy as np
def score(machine, turn):
    return np.random.beta(machine.total + {c}, machine.pulls - machine.total + {c})
"""
CLASS = """import random
class Player:
    def __init__(self, machines, pulls):
        self.counts, self.totals = [0] * machines, [0.0] * machines
    def choose(self):
        if random.random() < {c} / 5:
            return random.randrange(len(self.counts))
        means = [total / n if n else 1 for total, n in zip(self.totals, self.counts)]
        return means.index(max(means))
    def update(self, machine, reward):
        self.counts[machine] += 1
        self.totals[machine] += reward
"""
NUMPY_CLASS = """import numpy as np
class Player:
    def __init__(self, machines, pulls):
        self.wins, self.losses = np.full(machines, {c}), np.full(machines, {c})
        self.random = np.random.default_rng()
    def choose(self):
        return int(np.argmax(self.random.beta(self.wins, self.losses)))
    def update(self, machine, reward):
        self.wins[machine] += reward
        self.losses[machine] += 1 - reward
"""
WORKING = (SCORE, CLASS, NUMPY_CLASS, SCORE, HELPED, CLASS, NUMPY_SCORE, NUMPY_CLASS)
BROKEN = {
    3: "def score(machine, turn):\n    while True: pass\n",
    20: "def score(machine, turn):\n    return 1 / machine.total\n",
    45: "def score(machine, turn)\n    return 0\n",
    70: "import sys\nsys.exit()\n",
    95: "def score(machine, turn):\n    print(machine)\n    return machine.mean\n",
}


def write_entries(folder, count=120):
    """As a course site unpacks them."""
    for number in range(count):
        (own := folder / f"Student {number + 1:03}_{7000 + number}_assignsubmission_file_").mkdir(parents=True)
        text = BROKEN.get(number) or WORKING[number % len(WORKING)].format(c=round(0.1 + number / 60, 3))
        (own / "solution.py").write_text(text)
        if "helper" in text:
            (own / "helper.py").write_text("def bonus(pulls):\n    return pulls**-0.5\n")
    return folder


def main():
    folder = write_entries(Path(os.environ["SLOTLAB_HOME"]) / "entries")
    app, window = open_window("contest")
    screen, stalls, times = window.current, Stalls(app), []
    screen.start(overridden(built_in(), "5*0.1..0.9", 300, "ucb thompson greedy", 1))
    screen.form.open_folder(folder)
    wait_until(screen.form.start_button.isEnabled)

    def hold():
        start = perf_counter()
        screen.form.start_button.click()
        for condition in (lambda: screen.board.league, lambda: screen.board.league.final):
            wait_until(condition)
            times.append(perf_counter() - start)

    _, longest = stalls.during(hold)
    assert (len(screen.board.league.placed), screen.board.league.results.runs) == (116, 100)
    report("120 entries, 100 games of 300 pulls: the first table", times[0], "s", at_most=5)
    report("  the last", times[1], "s", at_most=60)
    report("  longest stall meanwhile", 1000 * longest, "ms", at_most=100)
    window.close()


if __name__ == "__main__":
    main()
