"""A package's life, in order: it is used, upgraded and removed. scripts/test-packages runs this."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

import pytest
from packages import ROOT, Linux, Windows, built, run
from support import read_csv

KEYS = "123443211"
CHECKOUT = {"SLOTLAB_CACHE": str(ROOT / ".engine_cache")}


def only(package, *kinds):
    if type(package) not in kinds:
        pytest.skip("not for this system")


@contextmanager
def started(package, *command):
    process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    try:
        yield process
    finally:
        package.stop(process)


def focus():
    run("xdotool", "search", "--sync", "--onlyvisible", "--name", "slotlab", "windowfocus", "--sync", timeout=120)


def saved_keys(package):
    run(*package.command, "export", "1", "--output", "game.csv")
    return "".join(row["machine"] for row in read_csv(Path("game.csv")) if row["kind"] == "human")


def test_a_double_click_plays_a_game(package):
    with started(package, *package.double_click) as window:
        focus()
        run("xdotool", "sleep", "2", "type", "--delay", "100", KEYS)
        run("xdotool", "sleep", "3", "key", "ctrl+q")  # under Wine, quitting at once loses the last key
        assert window.wait(60) == 0
    assert saved_keys(package) == KEYS


def test_nothing_that_slotlab_needs_was_trimmed(package):
    run(*package.python, Path(__file__).with_name("use_every_library.py"))


def test_a_simulation_matches_the_checkouts_and_is_drawn(package):
    simulate = ["simulate", "--players", "ucb", "--runs", "200", "--seed", "1", "--json"]
    (ours,) = json.loads(run(*package.command, *simulate, "--output", "Łódź.pdf"))["players"]
    (theirs,) = json.loads(run(sys.executable, "-m", "slotlab", *simulate, env=os.environ | CHECKOUT))["players"]
    assert ours["regret"] == pytest.approx(theirs["regret"])
    assert Path("Łódź.pdf").read_bytes().startswith(b"%PDF")


def test_a_class_plays_and_is_exported(package):
    serve = ["serve", "--host", "127.0.0.1", "--port", "0", "--pulls", "5", "--start"]
    with started(package, *package.command, *serve) as server:
        address = next(line.strip() for line in server.stdout if line.startswith("http"))
        run(*package.command, "rehearse", address, "--students", "10")
    run(*package.command, "export", "--output", "class.csv")
    assert sum(row["kind"] == "human" for row in read_csv(Path("class.csv"))) == 50


def test_the_licences_are_there(package):
    only(package, Linux, Windows)
    text = (package.folder / "licences.txt").read_text("utf-8")
    for words in ("GNU LESSER GENERAL", "PYTHON SOFTWARE FOUNDATION", "NumPy Developers", "LLVM", "openssl", "ziamath"):
        assert words in text


def test_the_installer_is_under_100_mb(package):
    only(package, Windows)
    assert built("*-setup.exe").stat().st_size < 100e6


def test_the_booths_shortcut_opens_it_and_nothing_installs_meanwhile(package):
    only(package, Windows)
    with started(package, *package.shortcut("slotlab booth")) as booth:
        focus()
        package.install(status=2)
        run("xdotool", "key", "--delay", "500", "ctrl+q", "ctrl+alt+shift+q")
        run("xdotool", "sleep", "1", "key", "ctrl+q")
        assert booth.wait(60) == 0


def test_a_failed_start_shows_a_dialog(package):
    only(package, Windows)
    with started(
        package, "wine", "start", "/wait", "/unix", package.folder / "python/pythonw.exe", "-m", "slotlab", "paly"
    ):
        focus()


def test_a_plugin_runs_with_no_terminal(package):
    only(package, Windows)
    Path("mine.py").write_text("def score(machine, turn):\n    print('hello')\n    return machine.mean\n")
    simulate = ["simulate", "--plugin", "mine.py", "--players", "mine", "--runs", "2", "--output", "mine.json"]
    run("wine", "start", "/wait", package.in_wine(package.folder / "python/pythonw.exe"), "-m", "slotlab", *simulate)
    assert json.loads(Path("mine.json").read_text())["players"][0]["player"] == "mine"


def test_an_upgrade_keeps_the_games(package):
    old = package.folder / "python/Lib/site-packages/slotlab/gone.py"
    if isinstance(package, Windows):
        old.touch()
    package.install()
    assert saved_keys(package) == KEYS and not old.exists()


def test_the_terminal_finds_slotlab_and_keeps_the_rest_of_its_path(package):
    only(package, Windows)
    assert package.user_path() == (*package.EARLIER_PATH, package.in_wine(package.folder / "bin"))
    terminal = os.environ | {"WINEPATH": package.user_path()[-1]}
    assert "√" in run("wine", "cmd", "/c", "slotlab play --help", env=terminal)


def test_the_suite_passes_under_wine(package):
    """The installed copy is tested, with pytest lent to it."""
    only(package, Windows)
    print(run(*package.python, "-X", "utf8", Path(__file__).with_name("run_suite.py"), cwd=ROOT, timeout=3600))


def test_removing_it_leaves_only_the_games(package):
    package.uninstall()
    assert not package.folder.exists() and package.games.exists()
    if isinstance(package, Windows):
        assert not list(package.menu.glob("slotlab*")) and package.user_path() == package.EARLIER_PATH
        assert "slotlab" not in run("wine", "reg", "query", r"HKCU\Software\Microsoft\Windows\CurrentVersion", "/s")
