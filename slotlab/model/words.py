"""Numbers and lists as they read on screen."""

from collections.abc import Callable, Sequence
from math import inf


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
    if not 0.01 <= max(abs(first), abs(second)) < 1e6:
        return amount
    usual = 2 if abs(first) < 100 else 0
    digits = next((n for n in range(usual, 7) if round(first, n) != round(second, n)), usual)
    return lambda value: f"{value:z,.{digits}f}".replace("-", "−")


def told_apart(first: float, second: float) -> tuple[str, str]:
    """As amounts, with more digits only if they would otherwise look equal."""
    write = precisely(first, second) if amount(first) == amount(second) else amount
    return write(first), write(second)


def percent(share: float) -> str:
    """Whole percents, except where rounding would turn "rarely" into "never"."""
    if 0 < share < 0.01:
        return f"{amount(float(f'{share * 100:.2g}'))}%"
    return f"{min(share, 0.999):.1%}" if 0.99 < share < 1 else f"{share:.0%}"


def counted(value: float, noun: str) -> str:
    return f"{amount(value)} {noun}{'' if value == 1 else 's'}"


def payout(reward: float) -> str:
    return f"{amount(reward, signed=True)} coin{'' if abs(reward) == 1 else 's'}" if reward else "No win"


def listed(names: Sequence[str]) -> str:
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def ordinal(place: int) -> str:
    suffix = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix}"
