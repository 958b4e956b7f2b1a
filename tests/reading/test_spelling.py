from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import scenario

from slotlab.model import limits
from slotlab.reading.scenario_file import find_scenario, read_scenario
from slotlab.reading.scenarios import parse_machines, parse_players, parse_pulls
from slotlab.text.errors import InputError
from slotlab.text.numbers import amount, percent, told_apart


class OneRowTable:
    """As a pandas DataFrame does, it iterates over its headings and converts to its values."""

    def __iter__(self):
        return iter([0, 1])

    def __array__(self, dtype=None, copy=None):
        return np.array([[0.1, 0.5]])


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("0.2,0.5,0.7", [0.2, 0.5, 0.7]),
        ("25%; 7 %", [0.25, 0.07]),
        ("0,0.5,1", [0, 0.5, 1]),
        ("0, 1", [0, 1]),
        ("[0.1, 0.5, 0.9]", [0.1, 0.5, 0.9]),
        (["[0.1,", "0.5]"], [0.1, 0.5]),
        ("('0.1', 'normal:mean=2')", [0.1, 2]),
        ({0: 0.1, 1: 0.5}, [0.1, 0.5]),
        (np.array([[0.1, 0.5]]), [0.1, 0.5]),
        (OneRowTable(), [0.1, 0.5]),
        ("Gaussian : MEAN = −1.5 , sd = 2, .5", [-1.5, 0.5]),
        (["uniform:low=1,", "high=3", "fixed:value=1e3"], [2, 1000]),
        ("table:0=90%,10=10% table:0=1,5=0", [1, 0]),
        ("1..50%\n0.2 .. 0.4", [0.01, 0.2]),
    ],
)
def test_machines_as_people_type_them(typed, means):
    assert [machine.kind.mean(machine.lowest) for machine in parse_machines(typed)] == pytest.approx(means)


def test_players_as_people_type_them_keep_their_spelling():
    players = parse_players("naive,UCB:Delta = 0.1 , sigma=2 capped:M=3")
    assert [player.spelling for player in players] == ["naive", "UCB:Delta = 0.1 , sigma=2", "capped:M=3"]
    assert [player.label for player in players] == ["Naive", "UCB δ=0.1 σ=2", "Capped M=3"]


@pytest.mark.parametrize("typed", ["1000", "1,000", "1 000", "1e3", 1000.0, "1_000"])
def test_counts_as_people_type_them(typed):
    assert parse_pulls(typed) == 1000


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"machines": "0,3 0,5"}, "decimal comma"),
        ({"machines": "0,1"}, "decimal comma"),
        ({"machines": "N(0,1) N(1,1)"}, "gaussian:mean=0,sd=1"),
        ({"machines": [(0, 1), (0.5, 1)]}, "flat list"),
        ({"machines": np.eye(2)}, "flat list"),
        ({"machines": {0.2: 1, 0.5: 1}}, "keys or the values"),
        ({"machines": "0.5 table:0=0,9,10=0,1"}, "decimal comma"),
        ({"machines": "0.5 gaussian:mean=0,5,sd=1"}, "decimal comma"),
        ({"machines": "0..0,1 0..0,1"}, "decimal comma"),
        ({"machines": "0.5 fixed:value=1,000"}, "'1000' or '1.000'"),
        ({"machines": "0.5 fixed:value=1 000"}, "thousands"),
        ({"machines": "0.5 0.5..70%"}, "ambiguous"),
        ({"machines": "0.5 gaussian:mean=0,sd=1e-300"}, "at least 1e-15"),
        ({"machines": 3}, "'3'"),
        ({"machines": "0.5 1.5"}, "'1.5'"),
        ({"machines": "0.5 30"}, "30%"),
        ({"machines": "0.5 nan"}, "'nan'"),
        ({"machines": "0.5 fixed:value=inf"}, "'inf'"),
        ({"machines": "0.5 fixed:value=1e99"}, "limit"),
        ({"machines": "0.5 0.7..0.2"}, "backwards"),
        ({"machines": "0.5 table:0=0.5,1=0.4"}, "add up to 0.9"),
        ({"machines": "0.5 gausian:mean=1"}, "Did you mean 'gaussian'"),
        ({"machines": "0.5 gaussian:sd=1"}, "mean is missing"),
        ({"machines": "0.5 gaussian:mean=0,sd=0"}, "not '0'"),
        ({"machines": "0.5 uniform:low=3,high=2"}, "must not be above"),
        ({"machines": "0.5"}, "at least 2"),
        ({"machines": ["0.5"] * 51}, "limit of 50"),
        ({"players": "ucb:delta=0"}, "'0'"),
        ({"players": "ucb:delta=0,1"}, "decimal comma"),
        ({"players": "ucb:delt=0.1"}, "Did you mean 'delta'"),
        ({"players": "ucb:delta=0.1,delta=0.2"}, "twice"),
        ({"players": "naiv"}, "Did you mean 'naive'"),
        ({"players": "capped:m=26"}, "at most 25"),
        ({"players": "capped:m=2.5"}, "whole number"),
        ({"players": ["ucb"] * 13}, "limit of 12"),
        ({"pulls": "0"}, "not 0"),
        ({"pulls": "1.000"}, "ambiguous"),
        ({"pulls": "1000001"}, "limit of 1,000,000"),
        ({"seed": "-1"}, "'-1'"),
    ],
)
def test_mistakes_are_named(setup, cause):
    with pytest.raises(InputError, match=cause):
        scenario(**setup).check(limits.GAME)


@given(st.floats(-1e6, 1e6), st.floats(1e-6, 1e6), st.sampled_from(["", " ", "  "]), st.booleans())
def test_spacing_and_case_never_change_a_machine(mean, sd, space, shout):
    text = f"gaussian{space}:{space}mean{space}={space}{mean!r}{space},{space}sd={sd!r} 0.5"
    assert parse_machines(text.upper() if shout else text)[0].lowest == (mean, sd)


FRAGMENTS = [
    "0",
    "1",
    "5",
    ".",
    "..",
    ",",
    ":",
    "=",
    " ",
    "%",
    "-",
    "e",
    "table",
    "gaussian",
    "mean",
    "ucb",
    "delta",
    "²",
]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join) | st.text())
def test_any_text_is_refused_or_reads_back_from_its_own_spelling(text):
    for parse, prefix in ((parse_machines, "0.5 "), (parse_players, "")):
        parsed = None
        with suppress(InputError):
            parsed = parse(prefix + text)
        assert parsed is None or parse([item.spelling for item in parsed]) == parsed


CLEAN = 'title = "Café"\nmachines = ["0.2", "fixed:value=3"]\npulls = 20\nplayers = ["ucb"]\nseed = 4\n'


def test_a_file_from_notepad_reads_like_a_clean_one(tmp_path):
    (clean := tmp_path / "a.toml").write_text(CLEAN, encoding="utf-8")
    (saved := tmp_path / "mon scénario.toml").write_text(CLEAN.replace('"0.2"', "0.2"), "utf-8-sig", newline="\r\n")
    assert find_scenario(str(saved)) == read_scenario(clean)
    assert (read_scenario(saved).title, read_scenario(saved).seed) == ("Café", 4)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.replace("pulls", "puls").encode(), "Did you mean 'pulls'"),
        (CLEAN.replace('"ucb"', "“ucb”").encode(), "line 4"),
        (CLEAN.encode("utf-16"), "UTF-8"),
        (b"machines = [0,3, 0,5]", "decimal comma"),
        (b"machines = [0,1, 0,0]", "decimal comma"),
        (b"machines = [0, 1]\npulls = 10.000", "ambiguous"),
        (b"pulls = " + b"9" * 5000, "Not valid TOML"),
        (b"pulls = 3", "'machines' is missing"),
        (b"machines = 3", "list"),
        (b"#" * 1_000_001, "1 MB"),
    ],
    ids=range(10),
)
def test_mistakes_in_a_file_are_named(tmp_path, content, cause):
    (path := tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_scenario(path)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (35, "35"),
        (-0.271, "−0.27"),
        (12.49, "12.5"),
        (9.999, "10"),
        (1204.4, "1,204"),
        (3.5e7, "35M"),
        (0.004, "0.004"),
    ],
)
def test_amounts(value, text):
    assert amount(value) == text


def test_rare_is_never_shown_as_never():
    assert [percent(share) for share in (0, 0.002, 0.5, 0.9999, 1)] == ["0%", "0.2%", "50%", "99.9%", "100%"]


def test_players_go_by_their_textbook_names_too():
    assert parse_players("etc:m=3 Explore-Then-Commit eps-greedy") == parse_players("capped:m=3 capped epsilon-greedy")


@given(st.lists(st.integers(0, 10**6), max_size=20), st.sampled_from([1e-9, 1e-6, -0.01, 1, 1e3]), st.booleans())
def test_values_read_alike_only_if_they_are_equal(steps, unit, as_percent):
    texts = told_apart([step * unit for step in steps], percent if as_percent else amount)
    assert len(set(texts)) == len(set(steps)) == len(set(zip(steps, texts, strict=True)))
