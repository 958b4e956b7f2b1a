"""How big a job may be."""

from typing import NamedTuple

from slotlab.text.messages import tr_later


class Limits(NamedTuple):
    """The largest scenario that one part of slotlab takes."""

    sentence: str  # the refusal of a {size} that is past a {limit}
    machines: int
    pulls: int
    needs_players: bool = False


GAME = Limits(tr_later("{size} is past the limit of {limit:,} in a game."), machines=50, pulls=1_000_000)
WATCHING = GAME._replace(needs_players=True)
LAB = Limits(tr_later("{size} is past the limit of {limit:,} in the Lab."), 1_000, 100_000_000, needs_players=True)
CLASS = Limits(tr_later("{size} is past the limit of {limit:,} in a class."), machines=50, pulls=1_000)
# More machines would be too small to touch.
BOOTH = Limits(tr_later("{size} is past the limit of {limit:,} in the booth."), 12, 1_000, needs_players=True)
CONTEST = Limits(tr_later("{size} is past the limit of {limit:,} in a contest."), machines=50, pulls=100_000)
OF_SCREEN = {"play": GAME, "watch": WATCHING, "lab": LAB, "class": CLASS, "booth": BOOTH, "contest": CONTEST}

STUDENTS = 2_000
NAME_LENGTH = 30
AUTO_PLAYERS = 12
RUNS = 10_000_000
THREADS = 1_024
FILE_BYTES = 1_000_000
CHANGES = 20
DRIFT_STEPS = 5_000_000  # pulls × machines; a game holds every one of them
TABLE_ROWS = 100
MAGNITUDE = 1e15  # of any number typed; sums and squares of these stay far from overflow
SEED = 2**63 - 1  # the largest integer in TOML and SQLite
CHOICE_SECONDS = 5  # for a plug-in to make one choice
LOADING_SECONDS = 15  # for it to load, with whatever it imports
ENTRIES = 300  # in a contest
CONTEST_RUNS = 10_000
ENTRY_SECONDS = 10  # for an entry's whole contest, and then
ENTRY_SECONDS_A_PULL = 0.001  # this for each pull that it makes, among up to ten machines
