"""What an algorithm is: a function that scores one machine, and a record of everything else about it.

The machine with the highest score is pulled. The game calls the functions as they are, and the Lab compiles them.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from pathlib import Path
from typing import Any, Literal, NamedTuple

from slotlab.model.briefing import Briefing
from slotlab.model.luck import below, draw, wrap
from slotlab.model.parameter import Parameter
from slotlab.model.regret import Floats
from slotlab.text.messages import tr_later

Settings = Mapping[str, float]  # by parameter name


class Stats(NamedTuple):
    """What the player has seen of one machine."""

    number: int  # its place in the order that the player tries the machines in, from 0
    pulls: int
    total: float  # the sum of its rewards: its wins, on a win-or-lose machine
    squares: float  # the sum of their squares
    mean: float  # total / pulls, or 0 before the first pull
    error: float  # sigma / √pulls: how far off that mean typically is
    memory: Any  # whatever `update` last returned for it


class Turn(NamedTuple):
    """The round being played, and the briefing."""

    t: int  # from 1
    dice: int  # 64 random bits, fresh each round
    survey: Any  # what `survey` made of all the machines, before this round's pull
    machines: int
    horizon: int
    sigma: float
    low: float
    high: float
    bounded: bool
    win_or_lose: bool


class Outcome(NamedTuple):
    """The pull that was just made, as `update` hears of it for one machine."""

    pulled: bool  # it was this machine's
    reward: float
    expired: bool = False  # for a windowed algorithm: the pull that now leaves its window was this machine's
    expired_reward: float = 0.0


class Plan(NamedTuple):
    """How a player will play one scenario."""

    briefing: Briefing
    warm_up: int  # pulls of every machine, in turn, before any score counts
    arguments: tuple[Any, ...]  # what `score`, `update` and `survey` take last


class Needs(NamedTuple):
    """What the engine must work out for an algorithm. The defaults are always right, and the rest are only quicker."""

    error: bool = True  # it reads `machine.error`
    squares: bool = True  # it reads `machine.squares`
    dice: bool = True  # it reads `turn.dice`
    rescoring: bool = True  # a machine's score can change while the others are pulled
    storage: bool = True  # a score costs more to work out than to store and read back
    updating: bool = True  # a machine's memory can change while the others are pulled
    retries: bool = False  # it calls `luck.beta`, which now and then must draw again


class Explainer(NamedTuple):
    """How Watch explains a pull."""

    # It may name {machine}, its {score}, {average} and {bonus}, and the best {rival} score.
    why: str = tr_later("machine {machine} had the highest score, {score}, against {rival}.")
    picture: Literal["error", "bonus", "belief", "chance"] = "error"  # of its doubt about each machine
    score_name: str = tr_later("score")
    # (number on screen, turn, *arguments): the reason for a pull that no comparison decided, or else nothing.
    unscored: Callable[..., str] | None = None


class Truth(NamedTuple):
    """What theory knows of the machines, and no player does."""

    gaps: Floats
    sigma: float
    sd: float | None  # if every machine is a Gaussian with the same one


class TheoryCurve(NamedTuple):
    """A formula's regret at each of `x`."""

    key: str  # lesson files name it by this, after the algorithm's name
    label: str  # it may name the {player}
    x: Floats
    y: Floats
    bound: bool = False  # an upper bound, and not the exact value


_EVERYTHING, _BY_SCORE = Needs(), Explainer()


def once_each(briefing: Briefing, settings: Settings) -> Plan:
    return Plan(briefing, 1, tuple(settings.values()))


def straight_in(briefing: Briefing, settings: Settings) -> Plan:
    return Plan(briefing, 0, tuple(settings.values()))


@dataclass(frozen=True, eq=False)
class Algorithm:
    """A way of playing, whole. No other file asks which algorithm it has. docs/architecture.md shows how to add one."""

    name: str
    label: str
    description: str
    citation: str
    score: Callable[..., float]  # (machine, turn, *arguments)
    parameters: tuple[Parameter, ...] = ()
    plan: Callable[[Briefing, Settings], Plan] = once_each  # raises InputError for a scenario that does not suit it

    # A memory is a float, or a NamedTuple of floats, for each machine. It starts as `memory`.
    memory: Any = ()
    update: Callable[..., Any] | None = None  # (machine, turn, outcome, *arguments): its memory after each round
    # A survey lets a score see all the machines. It starts each round as `survey_start`, and takes in each machine.
    survey_start: Any = ()
    survey: Callable[..., Any] | None = None  # (machine, turn, *arguments): `turn.survey` with this machine too

    by_lot: bool = False  # it pulls each machine with a chance in proportion to its score
    windowed: bool = False  # its first argument is a number of pulls, and `update` hears of each that gets too old
    commits: bool = False  # its first choice by score is for good
    peeks: bool = False  # it is told the true means in place of its averages
    blind: bool = False  # it never looks at a reward
    variant: "Callable[[Settings], Algorithm | None] | None" = None  # another record, to play with these settings
    needs: Needs = _EVERYTHING

    colour: int | str | None = (
        None  # its place in the palette, which gives it a colour and a marker; None takes a spare one
    )
    explainer: Explainer = _BY_SCORE
    theory: Callable[[Plan, Truth, Floats], Iterable[TheoryCurve]] | None = None  # given the rounds to draw
    # Given the values in a sweep of its first parameter: a sentence on the best one, and the exact curve.
    best_setting: Callable[[Briefing, Truth, Floats], tuple[str, TheoryCurve] | None] | None = None
    proof: bool = False  # its first argument is UCB's δ, so the Proof view can follow it

    source: Path | None = None  # a plug-in's file
    plugin: Any = None  # what runs a plug-in's code, in another process


# The plan applies this one to the briefing, so score functions read it as `turn.sigma`.
SIGMA = Parameter(
    "sigma", tr_later("the noise that it assumes; by default the true scale"), low=0, above_low=True, symbol="σ"
)


def stats_from(number: int, pulls: int, total: float, squares: float, sigma: float, memory: Any = ()) -> Stats:
    n = max(pulls, 1)
    return Stats(number, pulls, total, squares, total / n, sigma / sqrt(n), memory)


def make_turn(briefing: Briefing, t: int, dice: int, survey: Any = ()) -> Turn:
    machines, horizon, sigma, low, high, bounded, win_or_lose, _, _, _ = briefing
    return Turn(t, dice, survey, machines, horizon, sigma, low, high, bounded, win_or_lose)


def as_floats(numbers: Any) -> Any:
    """A memory or a survey, with floats in place of any other numbers."""
    if not isinstance(numbers, tuple):
        return float(numbers)
    return getattr(numbers, "_make", tuple)(map(float, numbers))


def tie_break(dice: int, tied: int) -> int:
    """Which of the machines with the top score is pulled. It reads the dice's low half; `uniform` reads the high."""
    return below(wrap(dice << 32), tied)


def dice_for(machine: Stats, turn: Turn) -> int:
    """Random bits of this machine's own, fresh each round."""
    return draw(turn.dice, machine.number + 1)
