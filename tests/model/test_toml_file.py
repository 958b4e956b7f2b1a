"""Keys with many parts, on which tomllib spends memory as the square of their length."""

import tomllib

import pytest

from slotlab.reading.toml_file import read_toml
from slotlab.text.errors import InputError

STOPS = "a." * 2_000 + "a"


def read(tmp_path, text):
    (tmp_path / "file.toml").write_text(text)
    return read_toml(tmp_path / "file.toml")


@pytest.mark.parametrize("part", ["a", " 1\t", '"a"', "'#'", r'"\""', '""'])
@pytest.mark.parametrize(
    "place",
    ["KEY=1", "[KEY]", "[[KEY]]", "x = {KEY = 1}", "# '''\nKEY=1", 'x = ["""\\"""a"""", {KEY=1}]', "x = '\\'\nKEY=1"],
)
def test_a_key_may_have_eight_parts_and_no_more(tmp_path, part, place):
    assert read(tmp_path, place.replace("KEY", ".".join([part] * 8)))
    with pytest.raises(InputError, match="limit of 8 parts"):
        read(tmp_path, place.replace("KEY", ".".join([part] * 9)))


@pytest.mark.parametrize(
    "value",
    ['"@"', "'@'", '"\\"@"', '"""\n@ = 1\n""@"""', "'''\n[@]\n''@'''", "1 # @", "[DECIMALS]", '{"@" = 1}'],
)
def test_full_stops_elsewhere_are_read(tmp_path, value):
    text = "caption = " + value.replace("@", STOPS).replace("DECIMALS", "0.25," * 2_000)
    assert read(tmp_path, text) == tomllib.loads(text, parse_float=str)
