"""Entries get the Lab's results whatever the others do, and the table says no more than the games show."""

from dataclasses import replace

import pytest
from contest_support import GREEDY, always, unpack
from support import scenario

from slotlab import simulate
from slotlab.contest import running, wording
from slotlab.contest.contestant import Contestant
from slotlab.contest.entries import find_entries
from slotlab.contest.running import Contest
from slotlab.model import limits

TWO_FIXED = "fixed:value=0 fixed:value=1"


@pytest.fixture
def hold(tmp_path, monkeypatch):
    """On one core, so that every entry follows the one before it in the same host."""
    monkeypatch.setattr(running, "cores", lambda: 1)

    def held(files, machines=TWO_FIXED, pulls=10, runs=12, players="ucb", report=lambda _: None):
        entries = find_entries(unpack(tmp_path / "entries", files)).entries
        return Contest(scenario(machines, pulls, players, seed=7), entries, runs).hold(report)

    return held


def outcomes(league):
    return {row.name: row.result.regret if row.result else row.message for row in league.rows if row.file}


def test_well_behaved_entries_share_one_process(hold, monkeypatch):
    """Starting one for each turn takes four times as long as the games do."""
    started, start = [], running.HostProcess
    monkeypatch.setattr(running, "HostProcess", lambda *given, **pipes: started.append(1) or start(*given, **pipes))
    monkeypatch.setattr(Contestant, "is_late", False)
    league = hold({f"{name}.py": always("1", "import random, numpy") for name in "abc"})
    assert (len(league.placed), len(started)) == (3, 1)


def test_each_result_is_the_one_that_simulate_gives(hold, tmp_path):
    files = {
        "dice.py": always(
            "(random.randrange(9) + np.random.default_rng().integers(9)) % 3", "import random, numpy as np"
        ),
        "file.py": """
            import random
            from slotlab.model.players.algorithm import Algorithm
            MINE = Algorithm("noisy", "Noisy", "", "", lambda machine, turn: machine.mean + random.random() / 4)
        """,
    }
    news = []
    league = hold(files, "3*0.1..0.9", 60, 35, "greedy", news.append)
    results = {row.name: row.result for row in league.rows}
    assert results.keys() == {"dice", "noisy", "greedy", "ucb"}
    for name, plugin in (("dice greedy ucb", "dice.py"), ("noisy", "file.py")):
        for alone in simulate("3*0.1..0.9", 60, name, 35, 7, plugin=tmp_path / "entries" / plugin).players:
            for field in ("final_regrets", "curve", "curve_stderr", "best_share", "pulls_per_machine"):
                assert getattr(results[alone.player], field).tolist() == getattr(alone, field).tolist()
    tables = [each.league for each in news if each.league]
    assert tables[0].results.runs < 35
    assert all(len(row.result.final_regrets) == t.results.runs for t in tables for row in t.rows if row.result)


def test_an_entry_that_goes_wrong_stops_nobody_else(hold, monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_SECONDS", 2)
    peeking = "from dataclasses import replace\nfrom slotlab.model.players.oracle import ORACLE\n"
    files = {
        "a-hangs.py": "def score(machine, turn):\n    while True: pass",
        "b-slow.py": always("time.sleep(0.2) or 1", "import time"),
        "divides.py": "def score(machine, turn):\n    return 1 / machine.total",
        "exits.py": "import sys\nsys.exit()",
        "kills.py": always("os._exit(1)", "import os"),
        "peeks.py": f"{peeking}MINE = replace(ORACLE, name='peeks')",
        "peeks-too.py": f"{peeking}MINE = replace(ORACLE, name='peeks-too', peeks=False, variant=lambda _: ORACLE)",
        "prints.py": always("print('hm') or 1"),
        "works.py": GREEDY,
    }
    league = hold(files)
    got = outcomes(league)
    assert (got.pop("works"), got.pop("prints")) == (1, 0)
    causes = (
        "stopped",
        "Too slow",
        "divides.py, line 2: ZeroDivision",
        "exit()",
        "ended the process",
        "peeks",
        "peeks",
    )
    for name, cause in zip(sorted(got), causes, strict=True):
        assert cause in got[name].removeprefix("peeks")
    assert [row.message for row in league.placed] == ["It prints, which is not shown.", ""]


def test_a_hang_does_not_hold_up_the_table(hold):
    def stop_once_placed(news):
        if news.league and news.league.placed:
            raise InterruptedError(outcomes(news.league))

    with pytest.raises(InterruptedError) as stopped:
        hold({"a.py": "while True: pass", "b.py": GREEDY}, report=stop_once_placed)
    assert stopped.value.args[0] == {"a": "Still playing…", "b": 1}


def test_no_entry_sees_what_another_did(hold):
    deeds = [  # what one entry does, and what is 1 for the next unless that shows
        ("import helper, lib.part", "import helper, lib.part", "helper.LIKED * lib.part.LIKED"),
        ("import statistics", "import statistics", "statistics.LIKED"),
        ("import math; math.floor = lambda x: 0", "import math", "math.floor(1.5)"),
        ("import builtins; builtins._seen = 1", "import builtins", "int(not hasattr(builtins, '_seen'))"),
        (
            "import colorsys; colorsys.rgb_to_hsv = lambda *_: [0] * 3",
            "import colorsys",
            "colorsys.rgb_to_hsv(1,1,1)[2]",
        ),
        ("import numpy as np; np.seterr(all='raise')", "import numpy as np", "int(np.ones(1)[0] / 0 > 0)"),
        ("import warnings; warnings.simplefilter('error')", "import warnings", "warnings.warn('hm') or 1"),
        ("import os; os.environ['HINT'] = '0'", "import os", "int(os.environ.get('HINT', 1))"),
        ("import sys; sys.path.append('x')", "import sys", "int('x' not in sys.path)"),
    ]
    files = {"1b/statistics.py": "LIKED = 1"}
    for who, liked in (("0a", 0), ("0b", 1)):
        files |= {f"{who}/helper.py": f"LIKED = {liked}", f"{who}/lib/part.py": f"LIKED = {liked}"}
    for number, (deed, imports, choice) in enumerate(deeds):
        files |= {f"{number}a/solution.py": always(1, deed), f"{number}b/solution.py": always(choice, imports)}
    assert outcomes(hold(files, runs=1)) == {f"{number}{who}": 0 for number in range(len(deeds)) for who in "ab"}


def test_ties_places_and_the_verdict(hold):
    """Every game has the same regret, except for the coin's: 0 or 10, so that its interval is wide."""
    coin = always("LIKED", "import random; LIKED = random.randrange(2)")
    league = hold({"a.py": GREEDY, "b.py": GREEDY, "coin.py": coin, "worst.py": always(0)}, runs=40)
    assert [(row.name, wording.place_of(row)) for row in league.placed] == [
        ("a", "=1"),
        ("b", "=1"),
        ("coin", "3"),
        ("worst", "4"),
    ]
    assert wording.verdict(league) == "a and b tie for first."
    assert wording.against_ucb(league).endswith("2 ahead, 0 too close to call, 2 behind.")
    tossed = league.placed[2]
    share = tossed.result.regret / 10
    assert tossed.behind == pytest.approx((10 * share - 1, 1.96 * 10 * (share * (1 - share) / 39) ** 0.5), rel=1e-3)
    assert wording.verdict(replace(league, rows=[league.placed[0], tossed])) == "a wins."
    close = tossed._replace(behind=tossed.behind._replace(margin=9))
    assert "1 other is too close to call" in wording.verdict(replace(league, rows=[league.placed[0], close]))


def test_a_game_whose_answer_could_be_learnt_by_heart_is_pointed_out():
    assert wording.loophole(scenario("0.4 0.6"))
    assert not wording.loophole(scenario("2*0.4..0.6"))
