"""Scrubbing, fast-forward and page turns in a real 1080p window: scripts/benchmark teach"""

from functools import partial

from common import idle, open_window, painted, percentile_ms, report, seconds, wait_until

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

    window.give_lesson()
    idle(20)  # the first page takes a lecturer minutes, during which the players are compiled
    turns = []
    for _ in window.current.pages[1:]:
        turns.append(painted(app, partial(window.current.step, 1)))
        idle(0.5)
    report("the slowest page turn", 1000 * max(turns), "ms", at_most=300)
    window.close()


if __name__ == "__main__":
    main()
