"""Numbers and lists as they read on screen, in the language in force."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf

from slotlab.text.messages import notation, tr, tr_later, tr_n

_LARGE = {1e12: tr_later("{number}T"), 1e9: tr_later("{number}B"), 1e6: tr_later("{number}M")}
_ORDINALS = {"one": tr_later("{place}st"), "two": tr_later("{place}nd"), "few": tr_later("{place}rd")}
_OTHER_ORDINAL = tr_later("{place}th")


def written(value: float, style: str = ",") -> str:
    """Python's `format`, with a true minus sign and the language's own marks."""
    return _local(format(value, style).replace("-", "−"))


def amount(value: float, signed: bool = False) -> str:
    """About three significant digits, and whole numbers in full: 35, 12.5, −0.27, 1,204, 3.5M."""
    size = abs(value)
    if size == inf:
        text = "∞"
    elif size >= 1e15 or 0 < size < 1e-4:
        text = f"{size:.2g}"
    elif size >= 1e7:
        unit = next(unit for unit in _LARGE if size >= unit)
        return tr(_LARGE[unit], number=amount(value / unit, signed))
    elif size >= 100 or size == int(size):
        text = f"{size:,.0f}"
    else:
        text = f"{size:.1f}" if size >= 10 else f"{size:.2f}" if size >= 0.1 else f"{size:.2g}"
        text = text.rstrip("0").rstrip(".")
    return ("−" if value < 0 else "+" if signed and value > 0 else "") + _local(text)


def brief(count: int) -> str:
    """In four characters: 950, 1.2k, 64k, 1M."""
    if count < 1000:
        return str(count)
    if count < 995_000:
        return tr("{number}k", number=written(float(f"{count / 1000:.2g}"), "g"))
    return tr(_LARGE[1e6], number=written(count / 1e6, ".2g"))


def beside(value: float, largest: float) -> str:
    """With as many decimals as suit the largest of the numbers that it stands beside."""
    if not 0.1 <= largest <= 100:
        return amount(value)
    return written(value, "z.1f" if largest >= 2 else "z.2f")


def precisely(first: float, second: float) -> Callable[[float], str]:
    """A way to write numbers with enough decimals to tell these two apart."""
    if not 0.01 <= max(abs(first), abs(second)) < 1e6 and (first == second or amount(first) != amount(second)):
        return amount
    usual = 2 if abs(first) < 100 else 0
    digits = next((n for n in range(usual, 13) if round(first, n) != round(second, n)), usual)
    return lambda value: written(value, f"z,.{digits}f")


def told_apart(values: Sequence[float], write: Callable[[float], str] = amount) -> list[str]:
    """Each value as `write` gives it, with more decimals for those that differ but would read alike."""
    texts = [write(value) for value in values]
    decimals = [_decimals(text) for text in texts]
    rounding = 1e-12 * max([1, *map(abs, values)])
    while True:
        alike = defaultdict(list)
        for index, text in enumerate(texts):
            alike[text].append(index)
        spans = ((group, [values[index] for index in group]) for group in alike.values())
        clashing = [index for group, span in spans if max(span) - min(span) > rounding for index in group]
        if not clashing:
            return texts
        for index in clashing:
            decimals[index] += 1
            style = f"z,.{decimals[index]}{'%' if texts[index].endswith('%') else 'f'}"
            texts[index] = written(values[index], style)


def percent(share: float) -> str:
    """Whole percents, except where rounding would turn "rarely" into "never"."""
    if 0 < share < 0.01:
        return percent_sign(amount(float(f"{share * 100:.2g}")))
    return _local(f"{min(share, 0.999):.1%}" if 0.99 < share < 1 else f"{share:.0%}")


def percent_sign(number: str) -> str:
    """A number that is written already, as a percentage."""
    return number + _local("%")


def payout(reward: float) -> str:
    if not reward:
        return tr("No win")
    return tr_n("{amount} coin", "{amount} coins", reward, amount=amount(reward, signed=True))


def in_a_row(items: Sequence[str]) -> str:
    """Between commas, or semicolons if the items have decimal commas of their own."""
    return ("; " if _local(".") == "," and re.search(r"\d,\d", " ".join(items)) else ", ").join(items)


def listed(names: Sequence[str]) -> str:
    return tr("{others} and {last}", others=in_a_row(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def either(names: Sequence[str]) -> str:
    return tr("{others} or {last}", others=in_a_row(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def ordinal(place: int) -> str:
    """The four messages stand for Unicode's ordinal forms: one, two, few and other. German uses only the last."""
    if (marks := notation()) and tr(_OTHER_ORDINAL) != _OTHER_ORDINAL:
        form = marks.ordinal_form(place)
    else:
        form = {1: "one", 2: "two", 3: "few"}.get(0 if 11 <= place % 100 <= 13 else place % 10, "other")
    return tr(_ORDINALS.get(form, _OTHER_ORDINAL), place=place)


def _local(number: str) -> str:
    return marks.rewrite(number) if (marks := notation()) else number


def _decimals(text: str) -> int:
    """One that is shortened, such as 3.5M, has yet to show its units."""
    if not (text[-1].isdigit() or text[-1] == "%"):
        return -1
    return len(re.findall(r"\d", text.partition(_local("."))[2]))
