"""The Lab screen in a real 1080p window: scripts/benchmark lab"""

from functools import partial
from time import perf_counter

from common import Stalls, idle, open_window, percentile_ms, report, wait_until
from PySide6.QtCore import QEventLoop

from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden

SCENARIOS = {
    "the default": built_in("textbook"),
    "10 machines, 6 players": overridden(built_in("ten-machines"), players="naive capped ucb greedy thompson kl-ucb"),
    "100,000 pulls": overridden(built_in("textbook"), pulls=100_000),
}


def until_drawn(app, lab, action):
    loop, start = QEventLoop(), perf_counter()
    lab.figure.answered.connect(loop.quit)
    action()
    loop.exec()
    app.processEvents()
    app.sync()
    lab.figure.answered.disconnect(loop.quit)
    return perf_counter() - start


def drag(app, lab, times):
    for step in range(30):
        times.append(until_drawn(app, lab, partial(lab.dials.sliders["gap"].slider.setValue, 5 + step)))
        idle(0.03)


def main():
    app, window = open_window("lab")
    lab, stalls = window.current, Stalls(app)
    for name, scenario in SCENARIOS.items():
        taken, longest = stalls.during(partial(until_drawn, app, lab, partial(window.start, "lab", scenario)))
        report(f"first curves, with an empty cache, {name}", 1000 * taken, "ms")
        _, later = stalls.during(partial(drag, app, lab, times := []))
        report("  a slider move while compiling, median", percentile_ms(times, 50), "ms")
        report("  the same, p95", percentile_ms(times), "ms")
        _, last = stalls.during(partial(wait_until, lambda: not lab.figure.worker.busy))
        report("  longest stall while compiling", 1000 * max(longest, later, last), "ms", at_most=100)
        _, longest = stalls.during(partial(drag, app, lab, times := []))
        report("  a slider move to new curves, p95", percentile_ms(times), "ms", at_most=100)
        report("  longest stall meanwhile", 1000 * longest, "ms", at_most=100)
    window.close()


if __name__ == "__main__":
    main()
