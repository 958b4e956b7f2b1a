"""Reads a TOML file that a person wrote."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from slotlab.model import limits
from slotlab.reading.spelling import refuse_decimal_comma
from slotlab.text.errors import InputError, unknown_name
from slotlab.text.messages import tr, tr_later, tr_n

_BARE_MACHINES = re.compile(r"^[ \t]*+machines\s*+=\s*+\[([\d\s,.]*+)\]", re.IGNORECASE | re.MULTILINE)
_KEY_PARTS = 8  # tomllib takes memory as the square of their number
_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"?+|'[^'\n]*+'?+)"""
_NEXT_PART = rf"(?:[ \t]*+\.[ \t]*+{_PART})"
# Comments and strings are matched whole, so that their full stops do not count. An unclosed string matches too, which
# keeps the scan linear.
_TOKEN = re.compile(
    r"#.*"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    rf"|{_PART}{_NEXT_PART}{{0,{_KEY_PARTS - 1}}}(?P<surplus>{_NEXT_PART})?"
)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
        if len(content) > limits.FILE_BYTES:
            raise InputError(tr("The file is past the limit of 1 MB."))
        text = content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(tr("The file is not UTF-8 text. Save it again with the UTF-8 encoding.")) from None
    if any(token["surplus"] for token in _TOKEN.finditer(text)):
        raise InputError(
            tr_n(
                "A key is past the limit of {count} part joined by full stops. Text goes in quotes.",
                "A key is past the limit of {count} parts joined by full stops. Text goes in quotes.",
                _KEY_PARTS,
            )
        )
    for numbers in _BARE_MACHINES.findall(text):
        refuse_decimal_comma(numbers)  # TOML itself would read [0,1, 0,0] as four machines
    try:
        return tomllib.loads(text, parse_float=str)  # as typed, so that 10.000 pulls is not taken for 10
    except (ValueError, RecursionError) as error:
        raise InputError(
            tr(
                'Not valid TOML: {error}. Text goes in straight quotes, as in "ucb", and decimals take a point.',
                error=error,
            )
        ) from None


def known_keys(table: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The table with its keys in lower case, once each is known to mean something."""
    checked: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() not in known:
            raise unknown_name(tr_later("Unknown key {name}."), key, known)
        if key.lower() in checked:
            raise InputError(tr("The key '{key}' is given twice.", key=key.lower()))
        checked[key.lower()] = value
    return checked


def is_bare_name(typed: str, path: Path) -> bool:
    """Whether it was meant as the name of something built in, and not as this file."""
    return typed.replace("-", "").isalnum() and len(typed) < 100 and not path.exists()
