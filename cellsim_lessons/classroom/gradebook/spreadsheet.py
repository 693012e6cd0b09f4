"""Tables as people save them, in CSV or XLSX."""

import csv
import io
import re
import unicodedata
import warnings
from typing import Any

from ...common.french import folded
from ...common.text import check_size, text_of

MAX_ROWS, MAX_COLUMNS = 100_000, 100
_MAX_TEXT = 30_000  # what a cell can hold
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
Rows = list[list[str]]


def cleaned(text: str) -> str:
    """`text` as it will be read back from a cell, so that the two can be compared."""
    return unicodedata.normalize("NFC", _UNWRITABLE.sub("", text))[:_MAX_TEXT].strip()


def heading(text: object) -> str:
    """A heading is compared without its case, accents, spaces or punctuation."""
    return "".join(letter for letter in folded(str(text or "")) if letter.isalnum())


def sheets_of(content: bytes, formulas: bool = False) -> dict[str, list[tuple[Any, ...]]]:
    """Each sheet's title, with its openpyxl cells row by row."""
    from openpyxl import load_workbook

    check_size(content)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, in English
            workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
            found = {}
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # some programs write them wrong
                rows = zip(range(MAX_ROWS), sheet.iter_rows(max_col=MAX_COLUMNS), strict=False)
                found[sheet.title] = [row for _, row in rows]
            return found
    except Exception:  # openpyxl lets through whatever zipfile and the XML parser raise
        raise ValueError(
            "Ce n'est pas un classeur .xlsx, ou il est abîmé ou protégé par un mot de passe. "
            "Enregistrez-le au format Excel (.xlsx)."
        ) from None


def saved_at(content: bytes) -> str:
    """When a sound workbook says that it was saved, in a form that sorts."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        return str(load_workbook(io.BytesIO(content), read_only=True).properties.modified)


def is_a_workbook(content: bytes) -> bool:
    return content.startswith((b"PK", b"\xd0\xcf"))


def readings(content: bytes) -> list[Rows]:
    """The tables that a file may hold: one per sheet, or one per usual CSV separator."""
    if is_a_workbook(content):
        return [
            [["" if cell.value is None else str(cell.value) for cell in row] for row in rows]
            for rows in sheets_of(content).values()
        ]
    text = text_of(content)
    try:
        return [
            list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True))
            for mark in ";\t,|"
        ]
    except csv.Error:
        raise ValueError("Ce fichier n'est pas un tableau CSV.") from None
