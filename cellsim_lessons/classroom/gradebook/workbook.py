"""Writes `correction.xlsx`, where the teacher has a say."""

import io
from typing import Any

from . import rows
from .book import Book, digest
from .rows import KEY, Column, Row, Table
from .spreadsheet import cleaned

_NARROW = 10
_RED, _GREY = "B3261E", "59636E"


def new_edition(book: Book, tables: dict[Table, list[Row]]) -> bytes:
    """The workbook. `book` records its rows, to tell later what the teacher has changed in them."""
    from openpyxl import Workbook

    book.outline = rows.outline(tables)
    workbook = Workbook(write_only=True)
    for table, found in tables.items():
        for row in found:
            book.rows[key := digest(repr(row.written))] = row.written
            row.shown[KEY] = f"c{book.edition + 1}-{key}"
        _fill(workbook.create_sheet(table.title), table, found)
    content = io.BytesIO()
    workbook.save(content)
    book.editions.append(digest(content.getvalue()))
    return content.getvalue()


def _fill(sheet: Any, table: Table, found: list[Row]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.dimensions import RowDimension

    class FittedRow(RowDimension):  # type: ignore[misc]
        customHeight = False  # so that the row is fitted again after a sort or an edit

    plain, bold = Font(name="Calibri", size=11), Font(name="Calibri", size=11, bold=True)
    code, grey = Font(name="Courier New", size=9), Font(name="Calibri", size=9, color=_GREY)
    fonts = {KEY: grey, rows.FILE: grey, rows.EXPECTED: grey, rows.ANSWER: code, rows.SAMPLE: code}
    fonts[rows.DOUBTS] = Font(name="Calibri", size=10, color=_RED)
    open_fonts = fonts | {rows.ANSWER: plain, rows.VERDICT: grey}
    yellow, blue = (PatternFill("solid", fgColor=colour) for colour in ("FFF8DC", "DDE6F0"))
    left, centre = (Alignment(side, "top", wrap_text=True) for side in ("left", "center"))
    rule = Border(right=(thin := Side("thin", color="C8CDD3")), bottom=thin)
    sheet.freeze_panes = f"{get_column_letter(table.frozen + 1)}2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.columns))}{len(found) + 1}"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    for k, column in enumerate(table.columns, 1):
        sheet.column_dimensions[get_column_letter(k)].width = column.width
    for rank, row in enumerate([None, *found], 1):
        cells = {column: WriteOnlyCell(sheet) for column in table.columns}
        for column, cell in cells.items():
            cell.alignment, cell.border = centre if column.width <= _NARROW else left, rule
            if column.width > _NARROW:
                cell.number_format = "@"  # so that « => à revoir » can be typed
            if row is None:
                cell.value, cell.font, cell.fill = column.heading, bold, blue
                continue
            _put(cell, row.written.cells[column.field] if column.field else row.shown[column])
            cell.font = (open_fonts if row.is_open else fonts).get(column, plain)
            if column.field:
                cell.fill = yellow
        height = max(_height(cell, column) for column, cell in cells.items())
        sheet.row_dimensions[rank] = FittedRow(sheet, rank, ht=height if row else 32)
        sheet.append(list(cells.values()))


def _put(cell: Any, value: str | float | None) -> None:
    if isinstance(value, bool):
        cell.value = "oui" if value else "non"
    elif isinstance(value, str):
        cell.value = cleaned(value) or None
        cell.data_type = "s" if cell.value else "n"  # never a formula
    elif value is not None:
        cell.value = round(value, 6)


def _height(cell: Any, column: Column) -> float:
    """The height that a cell needs, in points, since LibreOffice does not fit rows on opening."""
    letters = int(column.width * (1.1 if cell.font.name == "Courier New" else 10.5 / cell.font.sz))
    lines = sum(-(-len(line) // letters) or 1 for line in str(cell.value or "").split("\n"))
    return float(min(409, 4 + 1.3 * cell.font.sz * lines))
