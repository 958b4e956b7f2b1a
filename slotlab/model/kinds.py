"""The kinds of machine. Each is a function from luck to a reward, and a record that describes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np

from slotlab.model.luck import normal, uniform
from slotlab.model.parameter import Parameter
from slotlab.text.messages import tr_later

Values = Sequence[float]


@dataclass(frozen=True)
class Kind:
    """A family of rewards. Its functions take one machine's values, in the order of its parameters."""

    name: str
    example: str
    parameters: tuple[Parameter, ...]
    pay: Callable[[int, Values], float]
    mean: Callable[[Values], float]
    extremes: Callable[[Values], Values] | None  # rewards that include the least and the most; None: unbounded
    sd: Callable[[Values], float]


def pay_fixed(luck: int, values: Values) -> float:
    return values[0]


def pay_bernoulli(luck: int, values: Values) -> float:
    return 1.0 if uniform(luck) < values[0] else 0.0


def pay_gaussian(luck: int, values: Values) -> float:
    mean, sd = values
    return mean + sd * normal(luck)


def pay_uniform(luck: int, values: Values) -> float:
    low, high = values
    return low + (high - low) * uniform(luck)


def pay_table(luck: int, values: Values) -> float:
    """`values` alternates rewards and their chances."""
    left, passed = uniform(luck), 0
    for row in range(len(values) // 2 - 1):
        left -= values[2 * row + 1]
        passed += left > 0
    return values[2 * passed]


FIXED = Kind(
    "fixed",
    "fixed:value=0.3",
    (Parameter("value", tr_later("what every pull pays")),),
    pay_fixed,
    mean=lambda values: values[0],
    extremes=lambda values: values,
    sd=lambda values: 0.0,
)
BERNOULLI = Kind(
    "bernoulli",
    "bernoulli:p=0.3",
    (Parameter("p", tr_later("the chance of winning one coin"), low=0, high=1),),
    pay_bernoulli,
    mean=lambda values: values[0],
    extremes=lambda values: (0, 1),
    sd=lambda values: sqrt(values[0] * (1 - values[0])),
)
GAUSSIAN = Kind(
    "gaussian",
    "gaussian:mean=0,sd=1",
    (Parameter("mean", tr_later("the average reward")), Parameter("sd", tr_later("the noise"), default=1, low=1e-15)),
    pay_gaussian,
    mean=lambda values: values[0],
    extremes=None,
    sd=lambda values: values[1],
)
UNIFORM = Kind(
    "uniform",
    "uniform:low=0,high=2",
    (Parameter("low", tr_later("the least reward"), default=0), Parameter("high", tr_later("the most"))),
    pay_uniform,
    mean=lambda values: (values[0] + values[1]) / 2,
    extremes=lambda values: values,
    sd=lambda values: (values[1] - values[0]) / sqrt(12),
)
TABLE = Kind(
    "table",
    "table:0=0.9,10=0.1",
    (),
    pay_table,
    mean=lambda values: sum(reward * chance for reward, chance in zip(values[::2], values[1::2], strict=True)),
    extremes=lambda values: values[::2],
    sd=lambda values: sqrt(np.cov(values[::2], aweights=values[1::2], ddof=0)),
)

KINDS = {kind.name: kind for kind in (BERNOULLI, FIXED, GAUSSIAN, UNIFORM, TABLE)}
