import os
import sys
from contextlib import closing

import pytest
from support import played, read_csv, slotlab

from slotlab.cli import main
from slotlab.store.library import Library


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --machines 0.5 1.5", "1.5"),
        ("--machines 0.5 -0.5..1", "-0.5"),
        ("play clasic", "Did you mean 'classic'"),
        ("play nowhere.toml", "nowhere.toml"),
        ("watch --pulls 2000000", "1,000,000"),
        ("paly", "Did you mean 'play'"),
        ("play --colour", "--colour"),
        ("export --output a.csv", "no saved games"),
        ("export", "--output"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message


def test_help_lists_players_from_their_records():
    assert "default 0.05" in slotlab("play", "--help").stdout


def test_export_takes_the_latest_game_or_a_numbered_one(tmp_path):
    with closing(Library()) as library:
        library.save(played([0]), None)
        library.save(played([0, 1, 2]), None)
    for game, rows in (([], 12), (["1"], 4)):
        assert main(["export", *game, "--output", str(tmp_path / "out.csv")]) == 0
        assert len(read_csv(tmp_path / "out.csv")) == rows


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
@pytest.mark.parametrize(("settings", "advice"), [({}, "no display"), ({"QT_QPA_PLATFORM": "none"}, "cannot open")])
def test_no_display_gives_advice_rather_than_a_core_dump(settings, advice):
    kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    result = slotlab(env=kept | settings)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert advice in result.stderr


def test_a_missing_qt_library_gives_advice(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "slotlab.ui.shell.app", None)
    assert main([]) == 2
    assert "scripts/run" in capsys.readouterr().err
