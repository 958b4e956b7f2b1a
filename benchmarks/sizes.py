"""Every other wait, at the usual size and far beyond it: scripts/benchmark sizes"""

import os
import subprocess
import sys
import tempfile
import threading
from functools import partial
from pathlib import Path
from statistics import median

from common import Stalls, idle, open_window, report, seconds, wait_until
from play import SLOTLAB

from slotlab.model.game import HumanGame
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden, parse_player
from slotlab.store.game_table import game_table
from slotlab.store.library import Library

HOME = Path(os.environ["SLOTLAB_HOME"])


def command(*arguments, **settings):
    words = [sys.executable, *map(str, arguments)]
    return seconds(partial(subprocess.run, words, check=True, capture_output=True, env=os.environ | settings))


def saved_game(library, pulls):
    """Saved 1,000 rounds at a time, as when an auto-player finishes it."""
    game, saved = HumanGame(overridden(built_in(), pulls=pulls, seed=1)), None
    while not game.finished:
        game.pull(game.rounds % 7 % 4)
        if game.finished or game.rounds % 1000 == 0:
            saved = library.save(game, saved)
    return saved.id


def terminal(games):
    with tempfile.TemporaryDirectory() as empty:
        report("first start, with no bytecode at all", command("-c", SLOTLAB, PYTHONPYCACHEPREFIX=empty), "s")
        report(
            "first simulation, compiling its players", command("-m", "slotlab", "simulate", SLOTLAB_CACHE=empty), "s"
        )
    for words in ("--help", "play --help", "simulate", "simulate --runs 100000", "simulate --runs 1000000"):
        report(f"slotlab {words}", median(command("-m", "slotlab", *words.split()) for _ in range(3)), "s")
    for pulls, game in games.items():
        for suffix in ("csv", "xlsx"):
            taken = command("-m", "slotlab", "export", game, "--output", HOME / f"out.{suffix}")
            report(f"slotlab export, {pulls:,} pulls × 4 players, {suffix}", taken, "s")


def in_the_window(games):
    app, window = open_window("play")
    stalls, play = Stalls(app), window.current

    def measure(name, action, until=lambda: True):
        taken, longest = stalls.during(lambda: (action(), wait_until(until)))
        report(f"{name} ({taken:,.2f} s)", 1000 * longest, "ms", at_most=100)

    print("The longest stall of the window")
    for name in ("watch", "lab", "class", "history", "ladder", "long-game", "desk", "booth", "play"):
        measure(f"  first visit to {name}", partial(window.go_to, name), lambda: threading.active_count() == 1)
    measure("  the other theme", partial(window.toggle, "light"))
    measure("  the New Game form", window.ask_for_game)
    app.activeModalWidget().reject()
    gittins = overridden(built_in(), pulls=300, players="gittins")
    measure("  300 pulls against Gittins", lambda: window.start("play", gittins) or play_out(play))
    for pulls, game in games.items():
        measure(f"  open a game of {pulls:,} pulls", partial(window.open_game, game), lambda: not window.loader.busy)
        measure("    its debrief", play.why.click, lambda: not play.debrief.worker.busy)
        export = partial(window.exporter.write, game_table(play.game), HOME / "out.csv")
        measure("    export it as CSV", export, lambda: not window.exporter.worker.busy)
    window.start("play", overridden(built_in(), pulls=100_000))
    measure(
        "  let UCB finish 100,000 pulls", partial(play.finish_with, parse_player("ucb")), lambda: play.game.finished
    )
    short = window.library.load(games[100])
    for count in (1_000, 10_000):
        for _ in range(count - len(window.library.entries())):
            window.library.save(short, None)
        measure(f"  History with {count:,} games", partial(window.go_to, "history"))
    window.go_to("lab")
    wait_until(lambda: window.current.figure.figure and not window.current.figure.worker.busy)
    for suffix in ("png", "svg", "pdf"):
        save = partial(window.exporter.save, None, window.current.figure.figure, HOME / f"slide.{suffix}")
        measure(f"  a slide as {suffix}", save, lambda: not window.exporter.worker.busy)
    window.close()


def play_out(play):
    while not play.game.finished:
        play.pull(play.game.rounds % 4)
        idle(0.01)


if __name__ == "__main__":
    games = {pulls: saved_game(Library(), pulls) for pulls in (100, 100_000, 1_000_000)}
    if "--window" not in sys.argv:
        terminal(games)
    in_the_window(games)
