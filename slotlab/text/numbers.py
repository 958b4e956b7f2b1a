"""Numbers and lists as they read on screen."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from math import inf

from slotlab.text.messages import tr, tr_later, tr_n


def amount(value: float, signed: bool = False) -> str:
    """About three significant digits, and whole numbers in full: 35, 12.5, −0.27, 1,204, 3.5M."""
    size = abs(value)
    if size == inf:
        text = "∞"
    elif size >= 1e15 or 0 < size < 1e-4:
        text = f"{size:.2g}"
    elif size >= 1e7:
        unit, letter = next(pair for pair in ((1e12, "T"), (1e9, "B"), (1e6, "M")) if size >= pair[0])
        text = amount(size / unit) + letter
    elif size >= 100 or size == int(size):
        text = f"{size:,.0f}"
    else:
        text = f"{size:.1f}" if size >= 10 else f"{size:.2f}" if size >= 0.1 else f"{size:.2g}"
        text = text.rstrip("0").rstrip(".")
    return ("−" if value < 0 else "+" if signed and value > 0 else "") + text


def brief(count: int) -> str:
    """In four characters: 950, 1.2k, 64k, 1M."""
    if count < 1000:
        return str(count)
    return f"{float(f'{count / 1000:.2g}'):g}k" if count < 995_000 else f"{count / 1e6:.2g}M"


def beside(value: float, largest: float) -> str:
    """With as many decimals as suit the largest of the numbers that it stands beside."""
    if not 0.1 <= largest <= 100:
        return amount(value)
    return f"{value:z.{1 if largest >= 2 else 2}f}".replace("-", "−")


def precisely(first: float, second: float) -> Callable[[float], str]:
    """A way to write numbers with enough decimals to tell these two apart."""
    if not 0.01 <= max(abs(first), abs(second)) < 1e6 and (first == second or amount(first) != amount(second)):
        return amount
    usual = 2 if abs(first) < 100 else 0
    digits = next((n for n in range(usual, 13) if round(first, n) != round(second, n)), usual)
    return lambda value: f"{value:z,.{digits}f}".replace("-", "−")


def told_apart(values: Sequence[float], write: Callable[[float], str] = amount) -> list[str]:
    """Each value as `write` gives it, with more decimals for those that differ but would read alike."""
    texts = [write(value) for value in values]
    decimals = [len(re.findall(r"\d", text.partition(".")[2])) if text[-1] not in "MBT" else -1 for text in texts]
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
            texts[index] = format(values[index], style).replace("-", "−")


def percent(share: float) -> str:
    """Whole percents, except where rounding would turn "rarely" into "never"."""
    if 0 < share < 0.01:
        return f"{amount(float(f'{share * 100:.2g}'))}%"
    return f"{min(share, 0.999):.1%}" if 0.99 < share < 1 else f"{share:.0%}"


def payout(reward: float) -> str:
    if not reward:
        return tr("No win")
    return tr_n("{amount} coin", "{amount} coins", reward, amount=amount(reward, signed=True))


def listed(names: Sequence[str]) -> str:
    return tr("{others} and {last}", others=", ".join(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def either(names: Sequence[str]) -> str:
    return tr("{others} or {last}", others=", ".join(names[:-1]), last=names[-1]) if names[1:] else "".join(names)


def ordinal(place: int) -> str:
    forms = {1: tr_later("{place}st"), 2: tr_later("{place}nd"), 3: tr_later("{place}rd")}
    return tr(forms.get(0 if 11 <= place % 100 <= 13 else place % 10, tr_later("{place}th")), place=place)
