"""Reads the value of a parameter, and says which values it takes."""

from slotlab.model import limits
from slotlab.model.parameter import Parameter
from slotlab.reading import spelling
from slotlab.text.errors import InputError, quoted, unknown


def read_options(owner: str, parameters: tuple[Parameter, ...], options: dict[str, str]) -> dict[Parameter, str]:
    """Pairs each typed option with its parameter."""
    by_name = {parameter.name.lower(): parameter for parameter in parameters}
    for key in options:
        if key not in by_name:
            raise unknown(f"{owner} parameter", key, by_name)
    return {by_name[key]: text for key, text in options.items()}


def read_value(parameter: Parameter, text: str) -> float:
    if parameter.choices:
        if text not in parameter.choices:
            raise unknown(parameter.name, text, parameter.choices)
        return parameter.choices.index(text)
    if parameter.whole:
        return spelling.whole_number(text, parameter.name, int(parameter.low), int(parameter.high))
    value = spelling.number(text, parameter.name)
    if not parameter.low <= value <= parameter.high or (parameter.above_low and value == parameter.low):
        raise InputError(f"{parameter.name} must be {allowed_values(parameter)}, not {quoted(text)}.")
    return value


def allowed_values(parameter: Parameter) -> str:
    """The range in words."""
    if parameter.choices:
        return " or ".join(parameter.choices)
    if parameter.low == -limits.MAGNITUDE:
        return "any number" if parameter.high == limits.MAGNITUDE else f"at most {parameter.high:g}"
    floor = f"above {parameter.low:g}" if parameter.above_low else f"at least {parameter.low:g}"
    return floor if parameter.high == limits.MAGNITUDE else f"{floor} and at most {parameter.high:g}"
