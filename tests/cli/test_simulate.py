import json
import signal
import subprocess
import sys

import pytest
from support import interruptible, read_csv, slotlab

JOB = ("simulate", "--machines", "0.4", "0.6", "--pulls", "60", "--players", "UCB:Delta=0.05", "naive", "--seed", "1")


def test_json():
    answer = json.loads(slotlab(*JOB, "--json", "--runs", "5000").stdout)
    assert (answer["pulls"], answer["runs"], answer["seed"]) == (60, 5000, 1)
    ucb, naive = answer["players"]
    assert ucb["player"] == "UCB:Delta=0.05"
    assert abs(ucb["regret"] - 4.229241) < 4 * ucb["stderr"]  # from reference.json
    assert (naive["regret"], naive["stderr"], naive["pulls_per_machine"]) == (pytest.approx(6), 0, [30, 30])


def test_table_and_numbers(tmp_path):
    assert "naive" in slotlab(*JOB, "--output", tmp_path / "out.csv").stdout
    last = read_csv(tmp_path / "out.csv")[-1]
    assert (float(last["round"]), float(last["naive"])) == (60, pytest.approx(6))


@pytest.mark.parametrize(("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_a_figure_needs_no_display(tmp_path, monkeypatch, suffix, start):
    for name in ("DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert slotlab(*JOB, "--output", tmp_path / f"out.{suffix}").returncode == 0
    assert (tmp_path / f"out.{suffix}").read_bytes().startswith(start)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it_cleanly(tmp_path):
    (tmp_path / "mine.py").write_text("def score(machine, turn):\n    while True: pass")
    command = [sys.executable, "-m", "slotlab", "simulate", "--runs", "1e7", "--pulls", "1e8", "--plugin", "mine.py"]
    with interruptible(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as program:
        with pytest.raises(subprocess.TimeoutExpired):
            program.wait(3)
        program.send_signal(signal.SIGINT)
        assert (program.communicate(timeout=60)[1], program.returncode) == ("slotlab: stopped.\n", 130)
