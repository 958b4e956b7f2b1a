"""From the reveal to the long game, on a new install, in a real 1080p window: scripts/benchmark long_game"""

import os
from functools import partial
from pathlib import Path

from common import Stalls, idle, open_window, report, seconds, wait_until

from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden, parse_player
from slotlab.teaching.fitting import fit_game


def play_by_hand(window, scenario, pause):
    window.start("play", scenario)
    play = window.current
    game, helper = play.game, play.game.helper(parse_player("greedy:m=3"))
    while not game.finished:
        play.pull(game.order.index(helper.choice_after(game.human, game.rounds).machine))
        idle(pause)


def run(window, stalls, name, action, targets=(None, None)):
    def until_whole():
        before = getattr(window.current, "shown", None)
        first = seconds(lambda: (action(), wait_until(lambda: (window.current.shown or before) is not before)))
        report(f"{name}: first curves", first, "s", at_most=targets[0])
        wait_until(lambda: not window.current.worker.busy)

    taken, stall = stalls.during(until_whole)
    report(f"{name}: all 1,000 games", taken, "s", at_most=targets[1])
    report(f"{name}: longest stall", 1000 * stall, "ms", at_most=100)


def main():
    os.environ["SLOTLAB_CACHE"] = str(Path(os.environ["SLOTLAB_HOME"], "empty"))
    app, window = open_window("play")
    stalls, targets = Stalls(app), (0.3, 2)
    from slotlab.lab.engine.precompile import precompile_usual

    precompile_usual()  # as the real start does
    play_by_hand(window, built_in(), pause=0.3)
    report("the reveal: longest stall", 1000 * stalls.during(partial(idle, 3))[1], "ms", at_most=100)
    report("the fit", 1000 * seconds(partial(fit_game, window.current.game)), "ms", at_most=50)
    run(window, stalls, "a first game", window.current.go_on.click, targets)
    for kind in ("sometimes", "rarely", "doubt"):
        run(window, stalls, f"changed to {kind}", window.current.card.look.buttons[kind].click, targets)
    for name, scenario in (
        ("Gaussians", built_in("gaussians")),
        ("jackpot", built_in("jackpot")),
        ("50 machines", overridden(built_in(), ["0.1..0.9"] * 50, pulls=1000)),
    ):
        play_by_hand(window, scenario, pause=0)
        report(f"{name}: the fit", 1000 * seconds(partial(fit_game, window.current.game)), "ms", at_most=50)
        run(window, stalls, name, window.current.go_on.click)
    window.quit()


if __name__ == "__main__":
    main()
