"""A player: an algorithm with the settings that the user chose."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from slotlab.model.briefing import Briefing
from slotlab.model.parameter import Parameter
from slotlab.model.players.algorithm import SIGMA, Algorithm, Plan
from slotlab.text.errors import InputError
from slotlab.text.messages import tr


@dataclass(frozen=True)
class Player:
    """An algorithm, the settings that were chosen for it, and how they were spelt."""

    algorithm: Algorithm
    chosen: Mapping[Parameter, float] = field(hash=False)
    spelling: str = field(compare=False)
    name: str = ""  # a lesson's own label for it, which lasts until a setting changes

    @property
    def label(self) -> str:
        """Its name on screen, with any setting that is not the default."""
        changed = [
            _word(parameter, value) if parameter.choices else f"{parameter.symbol or parameter.name}={value:g}"
            for parameter, value in self.chosen.items()
            if value != parameter.default
        ]
        return tr(self.name) or " ".join([tr(self.algorithm.label), *changed])

    @property
    def settings(self) -> dict[str, float]:
        """Every parameter that was chosen or has a fixed default, in the algorithm's order."""
        values = {p: self.chosen.get(p, p.default) for p in self.algorithm.parameters if p != SIGMA}
        return {p.name: int(value) if p.whole else float(value) for p, value in values.items() if value is not None}

    @property
    def replaced(self) -> dict[str, str]:
        """The names of parameters that a chosen one sets, each with that one's name."""
        return {name: parameter.name for parameter in self.chosen for name in parameter.replaces}

    @cached_property
    def acting(self) -> Algorithm:
        """The record whose functions make its pulls: its algorithm's own, or the variant for its settings."""
        return (self.algorithm.variant and self.algorithm.variant(self.settings)) or self.algorithm

    def plan(self, briefing: Briefing) -> Plan:
        told = briefing._replace(sigma=self.chosen.get(SIGMA, briefing.sigma))
        try:
            for name in (parameter.name for parameter in self.chosen if parameter.name in self.replaced):
                raise InputError(tr("Give {one} or {other}, but not both.", one=name, other=self.replaced[name]))
            if self.algorithm.peeks and briefing.moves:
                raise InputError(tr("It is told the odds only once, so it needs machines that do not change."))
            return self.algorithm.plan(told, self.settings)
        except InputError as error:
            raise InputError(f"{self.spelling}: {error}") from None

    def refusal(self, briefing: Briefing) -> str:
        """Why it cannot play this game, or nothing if it can."""
        try:
            self.plan(briefing)
        except InputError as error:
            return str(error)
        return ""

    def with_setting(self, parameter: Parameter, value: float) -> "Player":
        """In place of any other setting for the same thing."""
        rivals = (*parameter.replaces, self.replaced.get(parameter.name))
        kept = {other: number for other, number in self.chosen.items() if other.name not in rivals}
        return player_of(self.algorithm, {**kept, parameter: value})


def player_of(algorithm: Algorithm, chosen: Mapping[Parameter, float] | None = None) -> Player:
    """With a spelling made to match."""
    options = ",".join(f"{key.name}={key.write(number)}" for key, number in (chosen or {}).items())
    return Player(algorithm, chosen or {}, f"{algorithm.name}:{options}" if options else algorithm.name)


def _word(parameter: Parameter, value: float) -> str:
    """A bare yes or no would not say what to."""
    word = parameter.write(value)
    return f"{parameter.name}={word}" if word in ("yes", "no") else word
