"""A machine as the boxes of a row hold it, right or wrong, and its conversion to and from a spelling."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from slotlab.model import limits
from slotlab.model.kinds import BERNOULLI, FIXED, GAUSSIAN, KINDS, TABLE, UNIFORM
from slotlab.model.machines import Machine
from slotlab.reading import spelling
from slotlab.reading.machines import parse_machine, read_repeat
from slotlab.reading.parameters import read_value
from slotlab.reading.scenarios import parse_machines
from slotlab.text.errors import InputError, quoted
from slotlab.text.messages import tr, tr_later

TEXT = "text"  # in place of a kind, for what the boxes cannot show
MOST_ROWS = limits.GAME.machines
_ONE_VALUE = re.compile(r"(?!.*\.\.)[\w\s.,%+-]*")


class Box(NamedTuple):
    """One box of a row."""

    label: str
    key: str = ""  # the parameter that it sets; empty if it holds free text
    usual: str = ""
    ends_range: bool = False  # it may be left empty


class Shape(NamedTuple):
    """A kind of machine in plain words, and its boxes."""

    label: str
    boxes: tuple[Box, ...]


def _ranged(label: str, key: str, usual: str) -> tuple[Box, Box]:
    return Box(label, key, usual), Box(tr_later("to"), key, ends_range=True)


SHAPES = {
    BERNOULLI.name: Shape(tr_later("Win or lose"), _ranged(tr_later("chance"), "p", "50%")),
    FIXED.name: Shape(tr_later("Steady"), _ranged(tr_later("amount"), "value", "0.5")),
    GAUSSIAN.name: Shape(
        tr_later("Bell curve"), (*_ranged(tr_later("average"), "mean", "0.5"), Box(tr_later("noise"), "sd", "1"))
    ),
    UNIFORM.name: Shape(
        tr_later("Even spread"), (Box(tr_later("least"), "low", "0"), Box(tr_later("most"), "high", "1"))
    ),
    TABLE.name: Shape(tr_later("Prize list"), (Box(tr_later("prize=chance"), usual="0=90%, 5=10%"),)),
    TEXT: Shape(tr_later("As text"), (Box(tr_later("text")),)),
}


class BoxError(InputError):
    """Bad input, and the place of the box that holds it."""

    def __init__(self, message: str, place: int = 0) -> None:
        super().__init__(message)
        self.place = place


class Draft(NamedTuple):
    """A key of SHAPES, and the text in each of its boxes."""

    kind: str
    texts: tuple[str, ...]

    @property
    def spelling(self) -> str:
        if self.kind == TEXT:
            return self.texts[0]
        if self.kind == TABLE.name:
            return f"{self.kind}:{self.texts[0]}"
        values: dict[str, str] = {}
        for box, text in zip(SHAPES[self.kind].boxes, self.texts, strict=True):
            if not box.ends_range:
                values[box.key] = text
            elif text:
                values[box.key] += f"..{text}"
        if self.kind == BERNOULLI.name:
            return values["p"]
        return f"{self.kind}:{','.join(f'{key}={value}' for key, value in values.items())}"

    def machine(self) -> Machine:
        """The first, if text spells several. An error speaks of the boxes, since the spelling is out of sight."""
        try:
            return _first_machine(self.spelling) if self.kind == TEXT else parse_machine(self.spelling)
        except InputError as error:
            self._check_boxes()
            raise BoxError(str(error).removeprefix(f"{quoted(self.spelling)}: ")) from None

    def _check_boxes(self) -> None:
        for place, (box, text) in enumerate(zip(SHAPES[self.kind].boxes, self.texts, strict=True)):
            if not text and not box.ends_range:
                raise BoxError(tr("Fill in the box marked “{label}”.", label=tr(box.label)), place)
            if text and box.key and _ONE_VALUE.fullmatch(text):
                (parameter,) = (each for each in KINDS[self.kind].parameters if each.name == box.key)
                name = tr(SHAPES[self.kind].boxes[place - box.ends_range].label)
                try:
                    read_value(replace(parameter, name=f"“{name}”"), text)
                except InputError as error:
                    hint = tr("Write a chance as 0.3 or 30%.") if self.kind == BERNOULLI.name else ""
                    raise BoxError(f"{error} {hint}".strip(), place) from None


def usual_draft(kind: str) -> Draft:
    return Draft(kind, tuple(box.usual for box in SHAPES[kind].boxes))


def draft_of(text: str) -> Draft:
    """In boxes if they would say the same, and otherwise as text."""
    with suppress(InputError):
        machine, (_, options) = parse_machine(text), spelling.parse(text, KINDS)
        kind = machine.kind
        if kind is TABLE:
            return Draft(kind.name, (", ".join(map("=".join, options.items())),))
        values = {p.name: p.write(p.default) for p in kind.parameters if p.default is not None}
        values |= options or {"p": text}
        if kind.name in SHAPES:
            boxes = SHAPES[kind.name].boxes
            ranged = {box.key for box in boxes if box.ends_range}
            ends = {key: value.partition("..")[::2] if key in ranged else (value,) for key, value in values.items()}
            draft = Draft(kind.name, tuple(ends[box.key][box.ends_range].strip() for box in boxes))
            if values.keys() == {box.key for box in boxes} and draft.machine() == machine:
                return draft
    return Draft(TEXT, (text,))


def rows_of(text: str) -> list[tuple[int, str]]:
    """How many of each spelling, in order. The last row takes all that would be too many rows."""
    try:
        repeats = list(map(read_repeat, spelling.split(text)))
    except InputError:
        repeats = [(1, line.strip()) for line in text.splitlines() if line.strip()]
    rows = [(sum(count for count, _ in same), each) for each, same in groupby(repeats, lambda repeat: repeat[1])]
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS - 1 :] = [(1, " ".join(f"{n}*{each}" if n > 1 else each for n, each in rows[MOST_ROWS - 1 :]))]
    return rows


def _first_machine(text: str) -> Machine:
    with suppress(InputError):
        return parse_machines(text)[0]
    return parse_machines([text, text])[0]  # one alone is too few for a scenario
