from contest_support import GREEDY, always, unpack
from support import read_csv, scenario
from ui_support import choose_path, click, pixels_of, press

from slotlab.ui.kit.theme import theme


def opened(open_window, qtbot, folder):
    screen = open_window(scenario("fixed:value=0 fixed:value=1", 10, "naive"), "contest").current
    click(screen.form.choose_button)
    choose_path(screen, folder)
    qtbot.waitUntil(screen.form.start_button.isEnabled)
    screen.window().activateWindow()
    qtbot.waitUntil(screen.isActiveWindow)
    return screen


def test_from_a_folder_to_the_marks(open_window, qtbot, tmp_path):
    ran = tmp_path / "ran"
    files = {"R&D.py": always(1, f"open({str(ran)!r}, 'w').close()"), "worst.py": always(0), "typo.py": "def score("}
    screen = opened(open_window, qtbot, unpack(tmp_path / "entries", files))
    assert "3 entries will run as programs with your rights" in screen.form.warning.text()
    assert not ran.exists()
    with qtbot.waitSignal(screen.worker.finished, timeout=60_000):
        click(screen.form.start_button)
    board = screen.board
    assert (ran.exists(), board.verdict.text()) == (True, "R&D wins.")
    assert pixels_of(board.table, theme.colour("you")) > 50
    press("wor")
    assert {s.label: s.y[-1] for s in board.figure.figure.series if s.label != "UCB"} == {"R&D": 0, "worst": 10}
    board.show_league(board.league)
    assert board.table.row.name == "worst"
    click(board.save_button)
    with qtbot.waitSignal(screen.services.exporter.worker.finished):
        choose_path(screen.window(), tmp_path / "marks.csv")
    assert [row["entry"] for row in read_csv(tmp_path / "marks.csv") if row["file"]] == ["R&D", "worst", "typo"]


def test_stopping_keeps_the_table(open_window, qtbot, tmp_path):
    screen = opened(open_window, qtbot, unpack(tmp_path / "entries", {"good.py": GREEDY, "hung.py": "while 1: pass"}))
    click(screen.form.start_button)
    qtbot.waitUntil(lambda: bool(screen.board.league and screen.board.league.placed), timeout=60_000)
    assert screen.lost_by_quitting()
    click(screen.board.back_button)
    assert not screen.lost_by_quitting()
    assert [row.name for row in screen.board.league.placed] == ["good"]
    assert screen.board.league.rows[-1].message == "It had not finished these games."
