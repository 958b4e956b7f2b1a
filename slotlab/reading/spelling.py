"""Reads `name:key=value,key=value`, and numbers as people type them."""

import re
from collections.abc import Container, Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from slotlab.model import limits
from slotlab.text.errors import InputError, quoted
from slotlab.text.messages import tr
from slotlab.text.numbers import either

# Spaces beside = : .. * and before % do not end a word.
_WORD = re.compile(r"(?=[^\s,;])(?:\s*+(?:[=:*×]|\.\.)\s*+|\s*+%|[^\s,;])++")
_DECIMAL_COMMA = re.compile(r"(?:(?<![\w.])|(?<=\.\.))(?<!\de-)\d++,\d++(?!\.\d|\s*=|e[-+\d])")
_NUMBER = re.compile(r"[+-]?(\d++\.?\d*+|\.\d++)(e[+-]?\d{1,3})?")
_PASTED_LIST = re.compile(r"\s*+(?:\[(.*)\]|\((.*)\))\s*+", re.DOTALL)
_CALL = re.compile(r"\b([a-z]\w{0,20})\s?\([^()]{0,40}\)", re.IGNORECASE)
_OTHER_NAMES = {"normal": "gaussian", "etc": "capped", "explore-then-commit": "capped", "eps-greedy": "epsilon-greedy"}
_THOUSANDS = re.compile(r"\d{1,3}([,\s_]\d{3})+")

Spellings = str | Iterable[str | float]


class Spelling(NamedTuple):
    """A machine or a player as typed, split into its name and its options."""

    name: str
    options: dict[str, str]


def split(given: Spellings) -> list[str]:
    """The separate spellings in a list or a line, each as it was typed."""
    text = " ".join(map(str, _items(given)))
    if pasted := _PASTED_LIST.fullmatch(text):
        text = re.sub("['\"]", " ", pasted[1] or pasted[2] or "")
    _refuse_call(text)
    refuse_decimal_comma(text)
    spans: list[tuple[int, int]] = []
    for word in _WORD.finditer(text):
        continues = spans and "=" in word[0] and ":" not in word[0]
        spans.append((spans.pop()[0] if continues else word.start(), word.end()))
    return [text[start:end].strip() for start, end in spans]


def parse(text: str, known: Container[str]) -> Spelling:
    """One spelling, with its name and keys in lower case. Other usual names become ours, unless `known`."""
    refuse_decimal_comma(text)
    name, _, rest = text.lower().partition(":")
    options: dict[str, str] = {}
    for pair in _WORD.findall(rest):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals and value):
            raise InputError(
                tr("Expected key=value in {text}, but found {pair}.", text=quoted(text), pair=quoted(pair))
            )
        if key in options:
            raise InputError(tr("{text} gives {key} twice.", text=quoted(text), key=quoted(key)))
        options[key] = value
    name = name.strip().replace("_", "-")
    return Spelling(name if name in known else _OTHER_NAMES.get(name, name), options)


def number(text: str, what: str) -> float:
    """A finite number, such as 0.25, 25% or 1e-3."""
    refuse_decimal_comma(text)
    plain = text.strip().lower().replace("−", "-")
    digits = plain.removesuffix("%").rstrip()
    if not _NUMBER.fullmatch(digits):
        raise InputError(tr("{what} must be a number, not {text}.", what=what, text=quoted(text)))
    value = Decimal(digits) / (100 if plain.endswith("%") else 1)
    if abs(value) > limits.MAGNITUDE:
        raise InputError(
            tr("{what} is {text}; the limit is ±{limit:g}.", what=what, text=quoted(text), limit=limits.MAGNITUDE)
        )
    return float(value)


def whole_number(given: object, what: str, low: int, high: int) -> int:
    """A count, such as 1000, 1,000 or 1e3. 1.000 is one in some countries and a thousand in others."""
    text = str(given).strip().lower()
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"\d{1,3}(\.\d{3})+", text):
        raise InputError(
            tr("{what} {text} is ambiguous. Write a whole number without points.", what=what, text=quoted(given))
        )
    if not _NUMBER.fullmatch(text) or (value := Decimal(text)) != value.to_integral_value():
        raise InputError(tr("{what} must be a whole number, not {text}.", what=what, text=quoted(given)))
    if not low <= value <= high:
        raise InputError(
            tr(
                "{what} must be from {low:,} to {high:,}, not {text}.",
                what=what,
                low=low,
                high=high,
                text=quoted(given),
            )
        )
    return int(value)


def refuse_decimal_comma(text: str) -> None:
    if found := _DECIMAL_COMMA.search(text):
        readings = [found[0].replace(",", mark) for mark in (("", ".") if _THOUSANDS.fullmatch(found[0]) else ".")]
        raise InputError(
            tr(
                "{text} looks like a decimal comma. Write {readings}, or put a space after the comma if these are"
                " two values.",
                text=quoted(found[0]),
                readings=either([*map(quoted, readings)]),
            )
        )


def _items(given: object) -> list[object]:
    """The values of a list, a dict, an array or one row or column of a table. Iterating would give some their keys."""
    if isinstance(given, Mapping):
        if any(isinstance(key, float) for key in given):
            raise InputError(
                tr("In {text}, either the keys or the values could be meant. Give a list.", text=quoted(given))
            )
        given = given.values()
    elif hasattr(given, "__array__"):
        table = np.squeeze(np.asarray(given))
        given = table if table.ndim else [table.item()]
    items = list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    for item in items:
        if isinstance(item, Iterable) and not isinstance(item, str):
            raise InputError(
                tr("Give one flat list of numbers or spellings, without {item} inside it.", item=quoted(item))
            )
    return items


def _refuse_call(text: str) -> None:
    if call := _CALL.search(text):
        if call[1].lower() in ("n", "normal", "gaussian"):
            raise InputError(
                tr(
                    "In place of {text}, write a Gaussian as gaussian:mean=0,sd=1, where sd is not the variance.",
                    text=quoted(call[0]),
                )
            )
        raise InputError(tr("In place of {text}, write name:key=value.", text=quoted(call[0])))
