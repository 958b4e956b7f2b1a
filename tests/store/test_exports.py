import openpyxl
import pytest
from support import played, read_csv, scenario

from slotlab.reading.scenario_file import read_scenario
from slotlab.reading.scenarios import parse_player
from slotlab.store import tables
from slotlab.store.files import write_scenario
from slotlab.store.game_table import game_table
from slotlab.store.tables import Table, write_table
from slotlab.text.errors import InputError

NAMES = ["=1+1", "@SUM(A1)", "-2", 'Zoë, "Z"; 李', "http://example.com"]


def names_table():
    return Table("Names", ["name", "number"], 5, [[NAMES, [-1.5, 2, 3, 4, 5]]])


def test_a_game_is_one_row_a_pull_with_machines_as_the_human_saw_them(tmp_path):
    game = played([0, 1], "fixed:value=1 fixed:value=3", 4, "Naive", seed=3, secret_turns=False)
    assert game.order == [1, 0]
    game.pull_with(game.helper(parse_player("oracle")))
    write_table(game_table(game), tmp_path / "game.csv")
    assert [list(row.values()) for row in read_csv(tmp_path / "game.csv")] == [
        ["You", "human", "1", "1", "3.0", "3.0", "0.0", "0.0", ""],
        ["You", "human", "2", "2", "1.0", "1.0", "2.0", "2.0", ""],
        ["You", "human", "3", "1", "3.0", "3.0", "2.0", "2.0", "oracle"],
        ["Naive", "auto", "1", "2", "1.0", "1.0", "2.0", "2.0", ""],
        ["Naive", "auto", "2", "1", "3.0", "3.0", "2.0", "2.0", ""],
        ["Naive", "auto", "3", "2", "1.0", "1.0", "4.0", "4.0", ""],
    ]


def test_text_stays_text_in_csv(tmp_path):
    write_table(names_table(), path := tmp_path / "names.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in read_csv(path)] == ["'=1+1", "'@SUM(A1)", "'-2", *NAMES[3:]]
    assert read_csv(path)[0]["number"] == "-1.5"


def test_text_stays_text_in_xlsx_and_long_tables_go_on_to_more_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "SHEET_ROWS", 3)
    write_table(names_table(), tmp_path / "names.XLSX")
    book = openpyxl.load_workbook(tmp_path / "names.XLSX")
    rows = [row for sheet in book for row in list(sheet.rows)[1:]]
    assert book.sheetnames == ["Names", "Names 2"]
    assert [(name.value, name.data_type, number.data_type) for name, number in rows] == [(n, "s", "n") for n in NAMES]


@pytest.mark.parametrize("name", ["old.csv", "old.xlsx"])
def test_a_cancelled_export_leaves_the_old_file(tmp_path, name):
    def cancel(share):
        raise KeyboardInterrupt

    (path := tmp_path / name).write_text("precious")
    with pytest.raises(KeyboardInterrupt):
        write_table(names_table(), path, cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(("name", "cause"), [("a.txt", ".csv or .xlsx"), ("missing/a.csv", "no folder")])
def test_a_bad_destination_is_named(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        write_table(names_table(), tmp_path / name)


def test_a_saved_scenario_reads_back(tmp_path):
    original = scenario("0.1..0.2 table:0=0.5,2=0.5", 12, "capped:m=2", seed=9)
    write_scenario(original, tmp_path / "mine.toml")
    assert read_scenario(tmp_path / "mine.toml") == original
