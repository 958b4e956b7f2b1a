"""What a scenario's machines are, in a line."""

from collections.abc import Callable

from slotlab.model.kinds import BERNOULLI, GAUSSIAN
from slotlab.model.machines import Span
from slotlab.model.scenario import Scenario
from slotlab.text.messages import tr
from slotlab.text.numbers import amount, in_a_row, listed, percent, percent_sign

_MOST_LISTED = 5


def machines_in_words(scenario: Scenario, hidden: bool = False, swept: str = "") -> str:
    """`hidden` keeps their odds a secret. `swept` is the key of a dial that a figure runs through."""
    world = scenario.world
    sentences = [
        _what_they_pay(scenario, hidden, swept),
        tr("They change during the game.") if world.changes else "",
        tr("They drift.") if world.drift else "",
        tr("Any pull may be the last.") if world.stop_chance else "",
        "" if world.stop_chance or swept == "pulls" else tr("Pulls: {count:,}.", count=scenario.pulls),
    ]
    return " ".join(filter(None, sentences))


def _what_they_pay(scenario: Scenario, hidden: bool, swept: str) -> str:
    machines, count = scenario.machines, len(scenario.machines)
    kinds, noises = {machine.kind for machine in machines}, {machine.spans[-1] for machine in machines}
    if hidden:
        return tr("{count} machines, with hidden odds.", count=count)
    if kinds == {BERNOULLI} and swept != "gap":
        odds = [_spelt(machine.spans[0], percent) for machine in machines]
        return tr("{count} machines that win {odds} of the time.", count=count, odds=_few(odds))
    if kinds == {GAUSSIAN} and len(noises) == 1:
        noise = "" if swept == "noise" else tr("Their noise has sd {sd}.", sd=_spelt(noises.pop(), amount))
        if swept == "gap":
            means = tr("{count} machines, a gap apart.", count=count)
        else:
            spelt = [_spelt(m.spans[0], amount) + (f" ± {amount(m.mean_sd)}" if m.mean_sd else "") for m in machines]
            means = tr("{count} machines that pay {means} on average.", count=count, means=_few(spelt))
        return f"{means} {noise}".strip()
    if swept in ("gap", "noise"):
        return tr("{count} machines.", count=count)
    return tr("{count} machines: {machines}.", count=count, machines=_few([m.spelling for m in machines]))


def _spelt(span: Span, write: Callable[[float], str]) -> str:
    low, high = write(span.low), write(span.high)
    return low if span.low == span.high else f"{low.removesuffix(percent_sign(''))}–{high}"


def _few(values: list[str]) -> str:
    """A value that every machine shares is said once, and a long list is cut short."""
    if len(set(values)) == 1:
        return values[0]
    return listed(values) if len(values) <= _MOST_LISTED else in_a_row([*values[: _MOST_LISTED - 2], "…", values[-1]])
