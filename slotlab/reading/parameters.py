"""Reads the value of a parameter, and says which values it takes."""

from slotlab.model import limits
from slotlab.model.parameter import Parameter
from slotlab.reading import spelling
from slotlab.text.errors import InputError, quoted, unknown_name
from slotlab.text.messages import tr, tr_later
from slotlab.text.numbers import either


def read_options(owner: str, parameters: tuple[Parameter, ...], options: dict[str, str]) -> dict[Parameter, str]:
    """Pairs each typed option with its parameter."""
    by_name = {parameter.name.lower(): parameter for parameter in parameters}
    for key in options:
        if key not in by_name:
            raise unknown_name(tr_later("Unknown {owner} parameter {name}."), key, by_name, owner=owner)
    return {by_name[key]: text for key, text in options.items()}


def read_value(parameter: Parameter, text: str) -> float:
    if parameter.choices:
        if text not in parameter.choices:
            raise unknown_name(tr_later("Unknown {key} {name}."), text, parameter.choices, key=parameter.name)
        return parameter.choices.index(text)
    if parameter.whole:
        return spelling.whole_number(text, parameter.name, int(parameter.low), int(parameter.high))
    value = spelling.number(text, parameter.name)
    if not parameter.low <= value <= parameter.high or (parameter.above_low and value == parameter.low):
        raise InputError(
            tr(
                "{key} must be {allowed}, not {text}.",
                key=parameter.name,
                allowed=allowed_values(parameter),
                text=quoted(text),
            )
        )
    return value


def allowed_values(parameter: Parameter) -> str:
    """The range in words."""
    if parameter.choices:
        return either(parameter.choices)
    low, high = f"{parameter.low:g}", f"{parameter.high:g}"
    if parameter.low == -limits.MAGNITUDE:
        return tr("any number") if parameter.high == limits.MAGNITUDE else tr("at most {high}", high=high)
    if parameter.high == limits.MAGNITUDE:
        return tr("above {low}", low=low) if parameter.above_low else tr("at least {low}", low=low)
    if parameter.above_low:
        return tr("above {low} and at most {high}", low=low, high=high)
    return tr("at least {low} and at most {high}", low=low, high=high)
