"""Scrubbing, fast-forward and page turns in a real 1080p window: scripts/benchmark teach"""

from functools import partial
from pathlib import Path

from common import idle, open_window, painted, percentile_ms, report, seconds, wait_until

from slotlab.reading.lesson_file import LESSONS
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden


def scrub(app, window, scenario, view):
    window.start("watch", scenario)
    watch, pulls = window.current, scenario.pulls
    watch.views.buttons[view].click()
    watch.playback.seek(pulls)
    wait_until(lambda: watch.playback.at == pulls)
    idle(2)
    return [painted(app, partial(watch.transport.scrubber.setValue, n * 7919 % pulls)) for n in range(1, 121)]


def main():
    app, window = open_window("watch")
    classic = overridden(built_in(), seed=1, pulls=100_000)
    for name, scenario, view in (
        ("100,000 pulls", classic, "pulls"),
        ("100,000 pulls, the proof", classic, "proof"),
        ("100,000 pulls, 50 machines", overridden(classic, ["0.1..0.9"] * 50, players="ucb thompson"), "pulls"),
        ("1,000,000 pulls", overridden(classic, pulls=1_000_000), "pulls"),
    ):
        report(
            f"a frame of scrubbing, p95, {name}", percentile_ms(scrub(app, window, scenario, view)), "ms", at_most=33
        )

    window.start("watch", built_in())
    playback = window.current.playback
    window.current.forward.click()
    report("fast-forward: until the sweep starts", seconds(lambda: wait_until(lambda: playback.running)), "s")

    for name in LESSONS:
        report(f"opening {name}", 1000 * painted(app, partial(window.give_lesson, Path(name))), "ms")
        lesson = window.current
        prepared = seconds(lambda lesson=lesson: wait_until(lambda: not lesson.preparer.busy))
        report("preparing its figures, behind its first page", prepared, "s")
        steps = []
        for by in (1, -1):
            for _ in range(sum(len(page.stages) for page in lesson.pages) - 1):
                steps.append(painted(app, partial(lesson.step, by)))
                idle(0.2)
        report("its slowest step, there and back", 1000 * max(steps), "ms", at_most=100)
    window.close()


if __name__ == "__main__":
    main()
