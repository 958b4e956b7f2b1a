"""Lesson files: their stages, their mistakes, and those of the first release."""

from pathlib import Path

import pytest
from support import slotlab

from slotlab import InputError
from slotlab.lab.lessons import check_page, read_lesson
from slotlab.reading.lesson_file import LESSONS, STANDARD
from slotlab.reading.scenario_file import built_in
from slotlab.reading.scenarios import overridden
from slotlab.teaching.machines_in_words import machines_in_words

FIRST_RELEASE = Path(__file__).parents[1] / "libraries" / "format-1" / "lesson.toml"


def lesson_of(tmp_path, text):
    (path := tmp_path / "lesson.toml").write_text(text, encoding="utf-8")
    return read_lesson(path)


@pytest.mark.parametrize("name", LESSONS)
def test_a_built_in_lesson_passes_the_checks_that_opening_it_skips(name):
    pages = read_lesson(Path(name))
    for page in pages:
        check_page(page)
    has_formulas = any(line.is_math for page in pages for line in page.stages[-1].lines)
    assert has_formulas == (name == "explore-or-exploit")


def test_a_lecturers_file_is_checked_even_beside_the_built_in_ones(tmp_path, monkeypatch):
    monkeypatch.setattr("slotlab.lab.lessons.STANDARD", tmp_path / STANDARD.name)
    with pytest.raises(InputError, match=r"page 1: .*braces"):
        lesson_of(tmp_path, "[[page]]\nshow = 'play'\nmath = 'x^{2'")


def test_the_first_releases_lesson_opens_whole():
    pages = read_lesson(FIRST_RELEASE)
    assert (len(pages), pages[2].open_book, pages[9].sliders) == (14, True, ("delta", "sigma"))


def test_a_stage_keeps_what_it_does_not_change_and_adds_its_lines(tmp_path):
    (page,) = lesson_of(
        tmp_path,
        """
        [[page]]
        show = "watch"
        caption = "One"
        start = 3
        math = '$x$'
        text = ["a", "b"]
        [[page.stage]]
        ask = true
        pulls = 50
        [[page.stage]]
        Caption = "Two"
        text = "c"
        """,
    )
    seen = [
        (s.caption, s.start, s.ask, s.scenario.pulls, "".join(line.source for line in s.lines)) for s in page.stages
    ]
    assert seen == [("One", 3, False, 100, "$x$ab"), ("One", 3, True, 50, "$x$ab"), ("Two", 3, False, 50, "$x$abc")]


@pytest.mark.parametrize(
    ("machines", "options", "words"),
    [
        ("0.3 0.1..0.2", {}, "2 machines that win 30% and 10–20% of the time. Pulls: 100."),
        ("0.3 0.7", {"hidden": True}, "2 machines, with hidden odds. Pulls: 100."),
        ("0.3 0.7", {"swept": "pulls"}, "2 machines that win 30% and 70% of the time."),
        (
            "gaussian:mean=0 gaussian:mean=1",
            {"swept": "gap"},
            "2 machines, a gap apart. Their noise has sd 1. Pulls: 100.",
        ),
        ("10*gaussian:mean=4,mean_sd=1", {"swept": "noise"}, "10 machines that pay 4 ± 1 on average. Pulls: 100."),
        ("0.3 fixed:value=1", {}, "2 machines: 0.3 and fixed:value=1. Pulls: 100."),
    ],
)
def test_a_page_says_what_its_machines_are(machines, options, words):
    assert machines_in_words(overridden(built_in(), machines), **options) == words


def test_a_copy_saved_by_notepad_is_the_same_lesson(tmp_path):
    path = tmp_path / "ma leçon 1.toml"
    path.write_text(STANDARD.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert read_lesson(path) == read_lesson()


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ('show = "regrets"', "Did you mean 'regret'"),
        ('show = "play"\ncaptoin = "x"', "Did you mean 'caption'"),
        ('title = "x"', "'show' is missing"),
        ('show = "play"\nruns = 5', "takes no 'runs'"),
        ('show = "play"\nopen_book = "no"', "true or false"),
        ('show = "proof"\nplayers = ["naive"]', "must be ucb"),
        ('show = "watch"\nstart = 101', "0 to 100"),
        ('show = "watch"\nplayers = ["capped:m=99"]', "m=99"),
        ('show = "sweep"\nagainst = "gaps"', "Did you mean 'gap'"),
        ('show = "sweep"\nagainst = ["m", "delta"]', "one parameter for each player"),
        ('show = "sweep"\nrange = "0..10"', "must lie within 1"),
        ('show = "sweep"\nrange = [1, 10]', "two different ends"),
        ('show = "reward"\nlabels = ["a"]', "one name for each"),
        ('show = "regret"\nsliders = ["epsilon"]', "Unknown slider"),
        ('show = "regret"\ntheory = ["naive-exact"]', "Unknown theory curve"),
        ('show = "play"\nscenario = "missing.toml"', "missing.toml"),
        ("show = \"play\"\nmath = '\\frac{1}'", "incomplete or mistyped"),
        ("show = \"play\"\nmath = 'x^{2'", "braces"),
        ("show = \"play\"\nmath = '\\alhpa'", "alhpa is not known"),
        ('show = "play"\nmath = "\\frac{1}{2}"', "single quotes"),
        ('show = "play"\nmath = "\\nu"', "single quotes"),
        ("show = \"play\"\n[[page.stage]]\nmath = 'a & b'", "incomplete or mistyped"),
        ('show = "play"\n[[page.stage]]\nshow = "watch"', "cannot change 'show'"),
        ('show = "play"\n[page.stage]\npulls = 5', "double brackets"),
        ('show = "regret"\n[[page.stage]]\nsliders = ["epsilon"]', "Unknown slider"),
        ('show = "play"\npulled = [1, 5]', "1 to 4"),
        ('show = "play"\npulls = 1\nplayers = []\npulled = [1, 1]', "at most 1 "),
        ('show = "play"' + '\n[[page.stage]]\ntext = "x"' * 11, "room for 10 lines"),
        ('show = "play"' + "\n[[page.stage]]" * 501, "at most 500 stages"),
        (f'show = "play"\ncaption = "{"x" * 300}"', "300 characters"),
    ],
)
def test_a_mistake_names_its_page(tmp_path, page, cause):
    with pytest.raises(InputError, match=f"page 2: .*{cause}"):
        lesson_of(tmp_path, f'[[page]]\nshow = "play"\n[[page]]\n{page}')


def test_a_mistake_is_reported_before_any_window(tmp_path):
    (path := tmp_path / "lesson.toml").write_text('[page]\nshow = "play"')
    result = slotlab("lesson", path)
    assert (result.returncode, "double brackets" in result.stderr) == (2, True)
