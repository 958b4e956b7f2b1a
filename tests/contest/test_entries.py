"""Which files in a course site's download are entries, and what they are called."""

import pytest
from contest_support import GREEDY, always, unpack

from slotlab import InputError
from slotlab.contest.entries import find_entries


def test_a_nested_download(tmp_path):
    files = {
        "hw/Ada King_1201_assignsubmission_file_/solution.py": f"import maths\n{GREEDY}",
        "hw/Ada King_1201_assignsubmission_file_/maths.py": GREEDY,
        "hw/Ada King_1201_assignsubmission_file_/plot.py": "import solution",
        "hw/Ada King_1377_assignsubmission_file_/solution.py": "def scor(machine, turn): pass",
        "hw/bo/work/solution.py": f"from lib.core import Player as Base\n{always(0)}",
        "hw/bo/work/lib/core.py": always(1),
        "hw/bo/work/helper.py": "",
        "hw/bo/work/.ipynb_checkpoints/solution-checkpoint.py": GREEDY,
        "hw/cy/clever.py": "def score(machine, turn) oops",
        "hw/cy/venv/site.py": GREEDY,
        "hw/di/solution.py": "from helper import score",
        "hw/di/helper.py": GREEDY,
        "hw/ed/solution.zip": "",
        "hw/._solution.py": "",
        "__MACOSX/hw/bo/solution.py": GREEDY,
    }
    folder = find_entries(unpack(tmp_path, files))
    assert [(entry.label, entry.name, entry.path.name) for entry in folder.entries] == [
        ("Ada King", "ada-king", "solution.py"),
        ("Ada King 2", "ada-king-2", "solution.py"),
        ("bo", "bo", "solution.py"),
        ("cy", "clever", "clever.py"),
        ("di", "di", "solution.py"),
    ]
    assert folder.left_out == ["hw/Ada King_1201_assignsubmission_file_/plot.py", "hw/ed/solution.zip"]


def test_in_a_shared_folder_nobody_is_lost(tmp_path):
    files = {
        "a b.py": f"import copied, maths\n{GREEDY}",
        "a_b.py": GREEDY,
        "copied.py": GREEDY,
        "empty.py": "",
        "helper.py": "",
        "maths.py": "",
        "ucb.py": GREEDY,
    }
    names = [entry.name for entry in find_entries(unpack(tmp_path, files)).entries]
    assert names == ["a-b", "a-b-2", "copied", "empty", "ucb-py"]


def test_refusals(tmp_path):
    for folder, cause in ((tmp_path / "nowhere", "no folder"), (tmp_path, "no entries")):
        with pytest.raises(InputError, match=cause):
            find_entries(folder)
    assert len(find_entries(unpack(tmp_path, {f"{n}/solution.py": GREEDY for n in range(300)})).entries) == 300
    with pytest.raises(InputError, match="more than 300"):
        find_entries(unpack(tmp_path, {"late.py": GREEDY}))
