"""How a language writes numbers."""

from collections.abc import Callable
from functools import cache
from numbers import Real
from string import Formatter
from typing import Any

ENGLISH = "en"


class Notation(Formatter):
    """One language's marks, from Babel. As a formatter, it writes a message's numbers with them."""

    def __init__(self, code: str) -> None:
        from babel import Locale, numbers  # slow to import, and English does not need it

        locale = Locale.parse(code)
        self.point = numbers.get_decimal_symbol(locale)
        sign = locale.percent_formats[None].suffix[0] or "%"  # with any space before it
        self._marks = str.maketrans({".": self.point, ",": numbers.get_group_symbol(locale), "%": sign})
        self.ordinal_form: Callable[[int], str] = locale.ordinal_form

    def rewrite(self, number: str) -> str:
        """A number as Python formats it: 1,234.5% becomes 1.234,5 % in German."""
        return number.translate(self._marks)

    def format_field(self, value: Any, format_spec: str) -> str:
        """Text stays as it is. So does the `g` format, which is for numbers that are typed, as in a spelling."""
        text = format(value, format_spec)
        return self.rewrite(text) if isinstance(value, Real) and not format_spec.endswith("g") else text


@cache
def notation_of(code: str) -> Notation | None:
    """None for English, which Python writes already."""
    return None if code == ENGLISH else Notation(code)
