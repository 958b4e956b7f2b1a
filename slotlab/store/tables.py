"""Writes a table as CSV or XLSX, so that a spreadsheet reads text as text."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from slotlab.store.files import check_destination, replacing

SUFFIXES = (".csv", ".xlsx")
SHEET_ROWS = 1_048_575  # Excel's limit, less the heading; longer tables go on to further sheets

Column = Sequence[str | float]
Block = Sequence[Column]


class Table(NamedTuple):
    """Rows to export, which may be produced only as they are written."""

    name: str
    headings: Sequence[str]
    rows: int
    blocks: Iterable[Block]  # a few hundred rows at a time, column by column
    front: Sequence["Table"] = ()  # sheets that come before it in a workbook; a CSV has no room for them


def from_columns(name: str, columns: Sequence[tuple[str, Column]]) -> Table:
    """A small table. NaN, which marks a missing number, becomes an empty cell."""
    cells = [["" if cell != cell else cell for cell in column] for _, column in columns]
    return Table(name, [heading for heading, _ in columns], len(cells[0]), [cells])


def write_table(table: Table, path: Path, progress: Callable[[float], None] = lambda share: None) -> None:
    """`progress` may raise to cancel, which leaves any old file as it was."""
    check_destination(path, SUFFIXES)

    done = 0

    def reported(sheet: Table) -> Iterator[Block]:
        nonlocal done
        for block in sheet.blocks:
            yield block
            done += len(block[0]) if sheet is table else 0
            progress(done / max(table.rows, 1))

    sheets = [sheet._replace(blocks=reported(sheet)) for sheet in (*table.front, table)]
    with replacing(path) as draft:
        if path.suffix.lower() == ".csv":
            _write_csv(sheets[-1], draft)
        else:
            _write_xlsx(sheets, draft)


def _defused(column: Column) -> Column:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    risky = {cell for cell in set(column) if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@"))}
    return [f"'{cell}" if cell in risky else cell for cell in column] if risky else column


def _write_csv(table: Table, path: Path) -> None:
    # Excel needs the mark to read UTF-8. Many small writes would keep Python's lock from the window's thread.
    with path.open("w", buffering=2**22, encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_defused(table.headings))
        for block in table.blocks:
            writer.writerows(zip(*map(_defused, block), strict=True))


def _write_xlsx(tables: Sequence[Table], path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    # Beside the file, because a full system disk is one reason to export to another.
    with TemporaryDirectory(prefix=".slotlab-", dir=path.parent, ignore_cleanup_errors=True) as scratch:
        book = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            for table in tables:
                _add_sheets(book, table)
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError behind it
        finally:
            for sheet in book.worksheets():
                sheet.row_data_fh.close()  # after a cancel, Windows could not delete its open file


def _add_sheets(book: Any, table: Table) -> None:
    bold = book.add_format({"bold": True})
    rows = (row for block in table.blocks for row in zip(*block, strict=True))
    for count, row in enumerate(rows):
        page, line = divmod(count, SHEET_ROWS)
        if line == 0:
            sheet = book.add_worksheet(f"{table.name} {page + 1}" if page else table.name)
            sheet.freeze_panes(1, 0)
            for column, heading in enumerate(table.headings):
                sheet.set_column(column, column, max(len(heading), len(str(row[column])), 8) + 2)
                sheet.write_string(0, column, heading, bold)
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write_number(line + 1, column, cell)
            elif cell:
                sheet.write_string(line + 1, column, cell)
