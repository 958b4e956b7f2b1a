"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from support import played

from slotlab.classroom.rehearsal import SimulatedPhone
from slotlab.cli import main, window
from slotlab.cli.arguments import parse_arguments
from slotlab.cli.setup import chosen_scenario
from slotlab.lab.lessons import read_lesson
from slotlab.model import limits
from slotlab.plugins.loading import registry_with
from slotlab.reading.scenario_file import read_scenario
from slotlab.store.library import Library

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [text for page in PAGES for text in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)]


@pytest.mark.parametrize("line", [line for text in examples("sh") for line in re.findall(r"^slotlab.*", text, re.M)])
def test_commands(line, tmp_path, monkeypatch):
    """Windows and servers go as far as opening; their own tests take them on from there."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(window, "_open", lambda registry, begin: 0)
    with closing(Library()) as library:
        library.save(played([0]), None)
    words = shlex.split(line)[1:]
    arguments = parse_arguments(words)
    if arguments.command == "serve":
        assert chosen_scenario(arguments).check(limits.CLASS)
    elif arguments.command == "rehearse":
        assert SimulatedPhone(arguments.url, 0)
    elif arguments.command == "lesson" and arguments.output:  # a whole lecture takes most of a minute
        monkeypatch.setattr("slotlab.ui.lesson.handout.write_handout", lambda pages, path, _: path.write_text("pages"))
        assert main(words) == 0 and arguments.output.exists()
    else:
        assert main(words) == 0
        assert getattr(arguments, "output", None) is None or arguments.output.stat().st_size


@pytest.mark.parametrize("text", examples("python"), ids=lambda text: text.split("\n")[0])
def test_python(text, tmp_path):
    exec(text, names := {})
    if "score" in names:
        (tmp_path / "mine.py").write_text(text)
        assert played([0] * 9, players="mine", registry=registry_with([tmp_path / "mine.py"])).rounds == 9


@pytest.mark.parametrize("text", examples("toml"), ids=lambda text: text.split("\n")[0])
def test_files(text, tmp_path):
    (path := tmp_path / "example.toml").write_text(text)
    assert read_lesson(path) if "[[page]]" in text else read_scenario(path).check(limits.GAME)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
