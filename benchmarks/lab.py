"""The Lab screen in a real 1080p window: scripts/benchmark lab"""

from time import perf_counter

import numpy as np
from common import idle, open_window, percentile_ms, report
from PySide6.QtCore import QEventLoop, Qt, QTimer

from slotlab.model.scenario_file import built_in

SCENARIOS = {
    "the default": built_in("textbook"),
    "10 machines, 6 players": built_in("ten-machines").overridden(players="naive capped ucb greedy thompson kl-ucb"),
    "100,000 pulls": built_in("textbook").overridden(pulls=100_000),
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


def main():
    app, window = open_window("lab")
    lab, ticks = window.current, []
    heartbeat = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heartbeat.timeout.connect(lambda: ticks.append(perf_counter()))
    heartbeat.start()
    for name, scenario in SCENARIOS.items():
        until_drawn(app, lab, lambda scenario=scenario: window.start("lab", scenario))
        report(f"longest stall while compiling, {name}", 1000 * np.diff([*ticks, perf_counter()]).max(), "ms")
        slider, times = lab.dials.sliders["gap"].slider, []
        ticks.clear()
        for step in range(30):
            times.append(until_drawn(app, lab, lambda step=step, slider=slider: slider.setValue(5 + step)))
            idle(0.03)
        report("  a slider move to new curves, p95", percentile_ms(times), "ms", at_most=100)
        report("  longest stall meanwhile", 1000 * np.diff(ticks).max(), "ms", at_most=100)
        ticks.clear()
    window.close()


if __name__ == "__main__":
    main()
