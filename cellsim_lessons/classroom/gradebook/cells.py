"""Reads the rows of a workbook that the teacher has saved, and names each bad cell."""

import re
from collections.abc import Iterator
from typing import Any

from ...common.french import number
from .rows import KEY, PUPIL, QUESTION, Column, Table
from .spreadsheet import cleaned, heading, sheets_of

_NUMBER = re.compile(r"'?\s*\+?(\d+[.,]?\d*|[.,]\d+)")
_YES_NO = {"": None} | dict.fromkeys(("oui", "o", "x", "vrai", "true", "1"), True)
_YES_NO |= dict.fromkeys(("non", "n", "faux", "false", "0"), False)
_MAX_TITLE = 30  # rows above the headings


class BadCell(Exception):
    """Its message says where, and what is wrong."""


def lost(title: str, column: Column) -> ValueError:
    return ValueError(f"La feuille « {title} » a perdu sa colonne « {column.heading} ».")


class SavedRow:
    def __init__(self, title: str, rank: int, cells: dict[Column, tuple[str, Any, Any]]) -> None:
        """`cells` has each column's letter, its cell, and what was typed in it."""
        self.title, self._rank, self.cells = title, rank, cells

    def bad(self, column: Column, problem: str) -> BadCell:
        whose = ", ".join(filter(None, (self.shown(PUPIL), self.shown(QUESTION))))
        where = f"{self.title}, cellule {self.cells[column][0]}{self._rank}"
        return BadCell(f"{where} ({whose}) : {problem}" if whose else f"{where} : {problem}")

    def shown(self, column: Column) -> str:
        value = self.cells[column][1].value if column in self.cells else None
        return "" if value is None else cleaned(str(value))

    def value(self, column: Column) -> str | float | bool | None:
        """What the teacher typed, as it is recorded."""
        _, cell, typed = self.cells[column]
        text = self.shown(column)
        if cell.data_type == "e" or (typed.data_type == "f" and cell.data_type == "n" and not text):
            raise self.bad(column, f"la formule « {typed.value} » n'a pas de résultat.")
        if column.field in ("comment", "attributed_to"):
            return text
        if column.field == "points":
            return self._number(column, cell, text) if text else None
        if text.lower() not in _YES_NO:
            raise self.bad(column, f"il faut oui ou non, et non « {text[:40]} ».")
        return _YES_NO[text.lower()]

    def _number(self, column: Column, cell: Any, text: str) -> float:
        if "%" in cell.number_format and cell.data_type == "n":
            text = f"{number(100 * cell.value)} %"
        if not (found := _NUMBER.fullmatch(text)):
            seen = "cette date" if cell.is_date else f"« {text[:40]} »"
            raise self.bad(column, f"il faut un nombre positif, tel que 0,5, et non {seen}.")
        return round(float(found[1].replace(",", ".")), 6)


class SavedWorkbook:
    def __init__(self, content: bytes) -> None:
        self._values, self._typed = sheets_of(content), sheets_of(content, formulas=True)

    def rows(self, table: Table, is_optional: bool) -> Iterator[SavedRow]:
        """Sheets and columns may have been moved, and rows sorted with their headings.

        If it `is_optional`, the sheet may be missing, or have no keys.
        """
        from openpyxl.utils import get_column_letter

        title = next((t for t in self._values if heading(t) == heading(table.title)), None)
        if title is None and not is_optional:
            raise ValueError(f"Il lui manque la feuille « {table.title} ».")
        if title is None:
            return
        wanted = {heading(column.heading): column for column in table.columns}
        heads = [[heading(cell.value) for cell in row] for row in self._values[title][:_MAX_TITLE]]
        head = max(heads or [[]], key=lambda head: len(wanted.keys() & head))
        for name, column in wanted.items():
            if head.count(name) > 1 and (column.field or column is KEY):
                raise ValueError(
                    f"La feuille « {title} » a plusieurs colonnes « {column.heading} »."
                )
        if heading(KEY.heading) not in head and not is_optional:
            raise lost(title, KEY)
        columns = {column: head.index(name) for name, column in wanted.items() if name in head}
        for rank, (row, typed) in enumerate(
            zip(self._values[title], self._typed[title], strict=True)
        ):
            if rank != heads.index(head):
                cells = {
                    c: (get_column_letter(k + 1), row[k], typed[k]) for c, k in columns.items()
                }
                yield SavedRow(title, rank + 1, cells)
