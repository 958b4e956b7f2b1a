"""Reads a machine's spelling."""

from collections.abc import Sequence
from math import fsum

from slotlab.model import limits
from slotlab.model.kinds import BERNOULLI, GAUSSIAN, KINDS, TABLE, UNIFORM, Kind
from slotlab.model.machines import Machine, Span
from slotlab.model.parameter import Parameter
from slotlab.reading import spelling
from slotlab.reading.parameters import read_options, read_value
from slotlab.text.errors import InputError, quoted, unknown_name
from slotlab.text.messages import tr, tr_later

_MEAN_SD = Parameter("mean_sd", "", low=0)


def _chance() -> Parameter:
    """A chance that is typed with no key, so that an error must name it in words."""
    return Parameter(tr("A chance"), "", low=0, high=1)


def machine_of(kind: Kind, spans: Sequence[Span], mean_sd: float = 0) -> Machine:
    """With a spelling made to match."""
    texts = [f"{low:.12g}" if low == high else f"{low:.12g}..{high:.12g}" for low, high in spans]
    if kind is BERNOULLI:
        return parse_machine(texts[0])
    keys = texts[::2] if kind is TABLE else [parameter.name for parameter in kind.parameters]
    pairs = zip(keys, texts[1::2] if kind is TABLE else texts, strict=True)
    drawn = f",{_MEAN_SD.name}={mean_sd:.12g}" if mean_sd else ""
    return parse_machine(f"{kind.name}:{','.join(f'{key}={text}' for key, text in pairs)}{drawn}")


def read_repeat(text: str) -> tuple[int, str]:
    """The count and the machine in 10*0.5. A plain machine has a count of 1."""
    count, times, machine = (part.strip() for part in text.replace("×", "*").partition("*"))
    if not times:
        return 1, text
    if not (count.isdecimal() and machine):
        raise InputError(tr("In {text}, the count comes first and then the machine, as in 3*0.5.", text=quoted(text)))
    return spelling.whole_number(count, tr("The count before *"), 1, limits.LAB.machines), machine


def parse_machine(text: str) -> Machine:
    name, options = spelling.parse(text, KINDS)
    if not options and (not name[:1].isalpha() or name in ("nan", "inf")):
        return Machine(BERNOULLI, (_read_bare_chance(name),), text)
    if name not in KINDS:
        raise unknown_name(tr_later("Unknown kind of machine {name}."), name, KINDS)
    kind = KINDS[name]
    try:
        mean_sd = read_value(_MEAN_SD, options.pop(_MEAN_SD.name, "0")) if kind is GAUSSIAN else 0
        spans = _read_table(options) if kind is TABLE else _read_parameters(kind, options)
    except InputError as error:
        raise InputError(f"{quoted(text)}: {error}") from None
    return Machine(kind, spans, text, mean_sd)


def _read_bare_chance(text: str) -> Span:
    if text.isdecimal() and text.startswith("00"):
        raise InputError(
            tr("{text} looks like the end of a longer number. Write thousands with no space.", text=quoted(text))
        )
    if text.isdecimal() and len(text) < 3 and int(text) > 1:
        raise InputError(
            tr(
                "A chance must be from 0 to 1, not '{text}'. Write {text}% or 0.{text}, with no decimal comma, or"
                " fixed:value={text} for a machine that always pays that.",
                text=text,
            )
        )
    return _read_span(_chance(), text)


def read_range(text: str) -> Span:
    """Of any numbers, such as the ends of an axis."""
    span = _read_span(Parameter(tr("Each end of a range"), ""), text)
    if span.low == span.high:
        raise InputError(tr("Write a range with two different ends, as in 0.1..2, not {text}.", text=quoted(text)))
    return span


def _read_span(parameter: Parameter, text: str) -> Span:
    low, dots, high = text.partition("..")
    if "..." in text:
        raise InputError(tr("Write the range {text} with two dots.", text=quoted(text)))
    if high.endswith("%") and not low.rstrip().endswith("%"):
        if 0 < spelling.number(low, parameter.name) < 1:
            raise InputError(
                tr("The range {text} is ambiguous. Write both ends with %, or neither.", text=quoted(text))
            )
        low += "%"  # 1..50% means 1%..50%
    span = Span(read_value(parameter, low), read_value(parameter, high if dots else low))
    if span.low > span.high:
        raise InputError(tr("The range {text} runs backwards.", text=quoted(text)))
    return span


def _read_parameters(kind: Kind, options: dict[str, str]) -> tuple[Span, ...]:
    given = read_options(kind.name, kind.parameters, options)
    spans = []
    for parameter in kind.parameters:
        if parameter in given:
            spans.append(_read_span(parameter, given[parameter]))
        elif parameter.default is not None:
            spans.append(Span(float(parameter.default), float(parameter.default)))
        else:
            raise InputError(tr("{key} is missing, as in {example}.", key=parameter.name, example=kind.example))
    if kind is UNIFORM and spans[0].high > spans[1].low:
        raise InputError(tr("low ({low:g}) must not be above high ({high:g}).", low=spans[0].high, high=spans[1].low))
    return tuple(spans)


def _read_table(options: dict[str, str]) -> tuple[Span, ...]:
    if not 1 <= len(options) <= limits.TABLE_ROWS:
        raise InputError(
            tr(
                "A table takes 1 to {limit} reward=chance pairs, as in {example}.",
                limit=limits.TABLE_ROWS,
                example=TABLE.example,
            )
        )
    rows = sorted(
        (spelling.number(reward, tr("A reward")), read_value(_chance(), chance)) for reward, chance in options.items()
    )
    total = fsum(chance for _, chance in rows)
    if abs(total - 1) > 1e-9:
        raise InputError(tr("The chances add up to {total:.10g}, not 1.", total=total))
    return tuple(Span(value, value) for row in rows if row[1] > 0 for value in row)
