"""The line with which an auto-player introduces itself."""

import re

from slotlab.model.players.algorithm import Algorithm
from slotlab.model.players.catalog import Registry
from slotlab.text.messages import tr


def introduction(algorithm: Algorithm) -> str:
    return tr("{player}: {description}", player=tr(algorithm.label), description=tr(algorithm.description))


def introduction_of(label: str, registry: Registry) -> str:
    """From a `Player.label`: an algorithm's label, and then any settings. Nothing if it names no algorithm."""
    named = [each for each in registry.values() if _is_label_of(label, each)]
    return introduction(max(named, key=lambda each: len(tr(each.label)))) if named else ""


def _is_label_of(label: str, algorithm: Algorithm) -> bool:
    settings = [r"\S+=\S+", *(re.escape(word) for each in algorithm.parameters for word in each.choices)]
    return bool(re.fullmatch(f"{re.escape(tr(algorithm.label))}( ({'|'.join(settings)}))*", label))
