"""The real program on a real X server, with real key presses. CI also points it at installed copies."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest
from support import played, pulls_of, read_csv

from slotlab.store.library import Library

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
COMMAND = [os.environ["SLOTLAB_COMMAND"]] if "SLOTLAB_COMMAND" in os.environ else [sys.executable, "-m", "slotlab"]


@pytest.fixture
def launch():
    """Starts a copy of slotlab on a display of its own, and returns it with a way to type into it."""
    processes = []

    def start(*arguments):
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset"], stdout=subprocess.PIPE, text=True)
        processes.append(server)
        env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        processes.append(program := subprocess.Popen([*COMMAND, *arguments], env=env))

        def xdotool(*words):
            subprocess.run(["xdotool", *words], env=env, check=True, timeout=60, capture_output=True)

        xdotool("search", "--sync", "--onlyvisible", "--name", "slotlab", "windowfocus", "--sync")
        return program, xdotool

    yield start
    for process in reversed(processes):
        process.terminate()
        process.communicate()


def saved_games(rounds):
    """Waits until the library holds games of these lengths."""
    with closing(Library()) as library:
        for _ in range(600):
            if sorted(entry.rounds for entry in library.entries()) == rounds:
                return [library.load(entry.id) for entry in library.entries()]
            time.sleep(0.05)
        pytest.fail(f"The library holds {library.entries()}")


def test_sixty_quick_presses_are_sixty_pulls_in_order(launch, tmp_path):
    keys = "123443211" * 7
    program, xdotool = launch("play", "--pulls", "60", "--seed", "5")
    xdotool("type", "--delay", "30", keys)
    saved_games([60])
    xdotool("key", "ctrl+q")
    assert program.wait(30) == 0
    subprocess.run([*COMMAND, "export", "--output", tmp_path / "game.csv"], check=True)
    assert "".join(row["machine"] for row in read_csv(tmp_path / "game.csv") if row["kind"] == "human") == keys[:60]


def test_two_copies_play_at_once_and_come_back_whole_after_a_kill(launch):
    copies = [launch("play", "--seed", seed) for seed in "12"]
    for _ in range(3):
        for _, xdotool in copies:
            xdotool("type", "1234")
    saved_games([12, 12])
    for program, _ in copies:
        program.kill()
        program.wait()
    for game in saved_games([12, 12]):
        assert pulls_of(game) == pulls_of(played([0, 1, 2, 3] * 3, seed=game.seed))


@pytest.mark.parametrize(
    ("screen", "way_in", "way_out"), [("play", [], []), ("booth", ["x", "Return"], ["ctrl+alt+shift+q"])]
)
def test_a_game_reaches_its_reveal_with_sound_on(launch, home, screen, way_in, way_out):
    """scripts/test installs the JACK and PulseAudio libraries, which crash miniaudio where neither has a server."""
    program, xdotool = launch(screen, "--pulls", "12")
    xdotool("key", "--delay", "150", *way_in, *"123" * 4)
    saved_games([12])
    xdotool("key", "--delay", "300", *way_out, "ctrl+q")
    assert program.wait(30) == 0 and not (home / "booth.log").exists()
