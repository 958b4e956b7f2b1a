import json

from contest_support import GREEDY, always, unpack
from support import read_csv, slotlab

SETUP = ("--machines", "fixed:value=0", "fixed:value=1", "--pulls", 10, "--players", "naive", "--runs", 12)


def test_json_stays_clean_and_a_name_stays_text(tmp_path):
    files = {"=1+1.py": GREEDY, "noisy.py": always("os.write(1, b'hm') and 1", "import os"), "typo.py": "def score("}
    folder = unpack(tmp_path / "entries", files)
    result = slotlab("contest", folder, *SETUP, "--json", "--output", tmp_path / "marks.csv")
    assert result.stderr.startswith("slotlab: 3 entries will run as programs with your rights.")
    players = {each["player"]: each for each in json.loads(result.stdout)["players"]}
    assert players.keys() == {"1-1", "noisy", "typo", "naive", "ucb"}
    assert [players[name]["regret"] for name in ("noisy", "1-1", "naive")] == [0, 1, 5]
    assert "regret" not in players["typo"]
    assert players["typo"]["error"].startswith("typo.py, line 1")
    marks = [(row["place"], row["entry"], row["regret"]) for row in read_csv(tmp_path / "marks.csv") if row["file"]]
    assert marks == [("1", "noisy", "0.0"), ("2", "'=1+1", "1.0"), ("", "typo", "")]


def test_a_table_even_if_every_entry_fails(tmp_path):
    result = slotlab("contest", unpack(tmp_path / "entries", {"typo.py": "def score("}), *SETUP)
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "No entry finished.")
