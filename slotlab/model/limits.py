"""How big a job may be."""

from typing import NamedTuple


class Limits(NamedTuple):
    place: str
    machines: int
    pulls: int
    needs_players: bool = False


GAME = Limits("a game", machines=50, pulls=1_000_000)
WATCHING = GAME._replace(needs_players=True)
LAB = Limits("the Lab", machines=1_000, pulls=100_000_000, needs_players=True)
CLASS = Limits("a class", machines=50, pulls=1_000)
BOOTH = Limits("the booth", machines=12, pulls=1_000, needs_players=True)  # more would be too small to touch
OF_SCREEN = {"play": GAME, "watch": WATCHING, "lab": LAB, "class": CLASS, "booth": BOOTH}

STUDENTS = 2_000
NAME_LENGTH = 30
AUTO_PLAYERS = 12
RUNS = 10_000_000
THREADS = 1_024
FILE_BYTES = 1_000_000
TABLE_ROWS = 100
MAGNITUDE = 1e15  # of any number typed; sums and squares of these stay far from overflow
SEED = 2**63 - 1  # the largest integer in TOML and SQLite
