"""Helpers that several test files share."""

import csv
import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from slotlab.model.game import Game, HumanGame
from slotlab.model.players.catalog import BUILT_IN
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden

# Values worked out without slotlab. Each section states its method.
REFERENCE = json.loads((Path(__file__).parent / "reference.json").read_text())
MIXED = ["0.2..0.6", "fixed:value=0.3", "gaussian:mean=0..1,sd=2", "uniform:low=-1,high=2", "table:0=0.9,5=0.1"]


def scenario(machines=None, pulls=None, players=None, seed=1, registry=BUILT_IN):
    return overridden(built_in(), machines, pulls, players, seed, registry)


def watched(machines=None, pulls=None, players=None, seed=1, registry=BUILT_IN):
    """A finished game of auto-players."""
    game = Game(scenario(machines, pulls, players, seed, registry))
    while not game.finished:
        game.advance()
    return game


def played(positions, machines=None, pulls=None, players=None, seed=1, registry=BUILT_IN, **flags):
    game = HumanGame(scenario(machines, pulls, players, seed, registry), **flags)
    for position in positions:
        game.pull(position)
    return game


def pulls_of(game):
    return [(seat.track.machines.tolist(), seat.track.rewards.tolist()) for seat in game.seats]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def slotlab(*arguments, **options):
    command = [sys.executable, "-m", "slotlab", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


@contextmanager
def interruptible(command, **options):
    """A process that hears Ctrl-C even if this one, as a background job, does not. It never outlives the test."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, **options) as process:
        signal.signal(signal.SIGINT, usual)
        try:
            yield process
        finally:
            process.kill()
