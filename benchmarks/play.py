"""Play in a real 1080p window: scripts/benchmark play"""

import subprocess
import sys
from functools import partial
from statistics import median
from time import process_time

from common import idle, megabytes, open_window, painted, percentile_ms, report, seconds

from slotlab.model.game import HumanGame
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden

# Both programs end once their plot has been painted.
UNTIL_PAINTED = """
import os, pyqtgraph as pg
paint = pg.GraphicsView.paintEvent
pg.GraphicsView.paintEvent = lambda view, event: (paint(view, event), os._exit(0))
"""
EMPTY = UNTIL_PAINTED + "app = pg.mkQApp(); plot = pg.PlotWidget(); plot.resize(1632, 918); plot.show(); app.exec()"
SLOTLAB = UNTIL_PAINTED + "from slotlab.cli import main; main([])"


def start_up():
    times = {EMPTY: [], SLOTLAB: []}
    for _ in range(16):
        for program, taken in times.items():
            taken.append(seconds(partial(subprocess.run, [sys.executable, "-c", program], check=True)))
    empty, ours = (median(taken[1:]) for taken in times.values())
    report("warm start, empty PySide6 + pyqtgraph window", empty * 1000, "ms")
    report("warm start, slotlab", ours * 1000, "ms")
    report("  ratio", ours / empty, "×", at_most=1.3)


def pull_times(app, play, scenario, already, count):
    game = HumanGame(scenario)
    for n in range(already):
        game.pull(n % len(game.order))
    play.show_game(game)
    idle(0.1)
    return [painted(app, partial(play.pull, n * 7 % len(game.order))) for n in range(count)]


def main():
    start_up()
    app, window = open_window("play")
    play, classic = window.current, overridden(built_in(), seed=1)
    for name, scenario in {
        "the default game": classic,
        "50 machines": overridden(classic, machines=["0.1..0.9"] * 50),
        "12 Gaussians, 12 opponents": overridden(classic, ["gaussian:mean=0..1"] * 12, players="naive capped ucb " * 4),
    }.items():
        report(f"a pull painted, p95, {name}", percentile_ms(pull_times(app, play, scenario, 0, 99)), "ms", at_most=16)

    long_game, early, late = overridden(classic, pulls=200_000), [], []
    for _ in range(2):
        early += pull_times(app, play, long_game, 70, 60)
        late += pull_times(app, play, long_game, 100_000, 60)
    report("a pull painted, p95, at pull 100,000", percentile_ms(late), "ms", at_most=16)
    report("  median against pull 100", median(late) / median(early), "×", at_most=1.5)

    idle(1)
    before = process_time()
    idle(5)
    report("CPU at rest", (process_time() - before) / 5 * 100, "%", at_most=0.1)
    report("memory, with 100,000 pulls played", megabytes(), "MB", at_most=200)
    window.close()


if __name__ == "__main__":
    main()
