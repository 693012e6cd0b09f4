"""Writes `correction.xlsx`, where the teacher has a say."""

import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...common.french import folded
from ..marking.presentation import shortened
from .book import Choice, digest
from .results import Line, Result, Standing

_MAX_LINES, _MAX_TEXT = 30, 30_000  # what a row can show, and a cell hold
_UNWRITABLE = re.compile(r"[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_YES_NO = {True: "oui", False: "non", None: ""}
Row = tuple[str | float | None, ...]


class Table(NamedTuple):
    title: str
    widths: dict[str, int]  # by heading
    typed: tuple[str, ...]  # the teacher's columns


DETAIL = Table(
    "Détail",
    {
        "Sujet": 15,
        "Question": 19,
        "Élève": 18,
        "Réponse": 62,
        "Verdict ou énoncé": 28,
        "Presque juste": 9,
        "Auto": 6,
        "Sur": 6,
        "Points": 8,
        "Commentaire": 32,
        "À vérifier": 40,
        "Clé": 20,
    },
    ("Points", "Commentaire"),
)
SCALE = Table(
    "Barème",
    {"Sujet": 22, "Question": 22, "Points": 10, "Bonus": 10, "Énoncé": 90},
    ("Points", "Bonus"),
)
COPIES = Table(
    "Copies",
    {
        "Sujet": 15,
        "Élève": 22,
        "Fichier": 36,
        "Note auto": 8,
        "Compte": 10,
        "À vérifier": 40,
        "Attribuer à": 22,
        "Retenir": 10,
        "Note": 8,
        "Appréciation": 40,
        "Clé": 20,
    },
    ("Attribuer à", "Retenir", "Note", "Appréciation"),
)


def cleaned(text: str) -> str:
    """`text` as it will be read back from a cell, so that the two can be compared."""
    return unicodedata.normalize("NFC", _UNWRITABLE.sub("", text))[:_MAX_TEXT].strip()


def row_key(copy: str, pupil: str, question: str) -> str:
    """The key holds a digest of its row's names, to reveal columns that were sorted apart."""
    return f"c{copy}-{digest(f'{cleaned(pupil)} {question}')[:4]}"


def workbook(standing: Standing) -> bytes:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    for table, rows in ((DETAIL, _detail), (SCALE, _scale), (COPIES, _copies)):
        _fill(book.create_sheet(table.title), table, list(rows(standing)))
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def outline(standing: Standing) -> str:
    """A digest of the rows and their points. When it changes, the workbook is out of date."""
    keys = [(row[-1], row[7]) for row in _detail(standing) if not _is_open(row)]
    return digest(repr([keys, [row[-1] for row in _copies(standing)]]))


def _detail(standing: Standing) -> Iterator[Row]:
    for subject, scale in standing.scale.items():
        results = [result for result in standing.copies_of(subject) if result.lines]
        for k, question in enumerate(scale):
            for result in results:
                line = result.lines[k]
                doubts = (
                    f"{why}\n{shortened(code, _MAX_LINES)}" for why, code in line.doubts.items()
                )
                yield (
                    subject,
                    question.name,
                    _name(result),
                    _answer(line),
                    _verdict(line, is_first=result is results[0]),
                    "oui" if line.answer.near else "",
                    line.automatic if question.points else None,
                    question.points or (None if question.is_open else 0),
                    line.edit.points,
                    line.edit.comment,
                    "\n".join(map(str.strip, doubts)),
                    row_key(result.copy.key, _name(result), question.name),
                )


def _scale(standing: Standing) -> Iterator[Row]:
    for subject, scale in standing.scale.items():
        for one in scale:
            yield subject, one.name, one.points, _YES_NO[one.bonus], one.statement


def _copies(standing: Standing) -> Iterator[Row]:
    ranks = {subject: k for k, subject in enumerate(standing.scale)}
    for result in sorted(
        standing.results, key=lambda r: (ranks.get(r.copy.subject, 0), folded(r.name))
    ):
        choice = standing.book.choices.get(result.copy.key, Choice())
        yield (
            result.copy.subject,
            _name(result),
            result.copy.file,
            result.whole.automatic,
            _YES_NO[bool(result.counts_for)],
            "\n".join([result.copy.refusal, *result.doubts]),
            choice.owner,
            _YES_NO[choice.keep],
            result.whole.edit.points,
            result.whole.edit.comment,
            row_key(result.copy.key, _name(result), ""),
        )


def _is_open(row: Row) -> bool:
    return str(row[1]).startswith("Question ")


def _name(result: Result) -> str:
    return result.name or result.copy.file


def _verdict(line: Line, is_first: bool) -> str:
    answer = line.answer
    if line.question.is_open:
        if is_first:
            return line.question.statement
        return "" if answer.text else "sans réponse"
    if answer.passed or not answer.attempted:
        return "✓ juste" if answer.passed else "non écrite"
    return f"✗ {answer.mistake or 'échoue sur un essai'}\n{answer.slip}"


def _answer(line: Line) -> str:
    text = line.answer.text
    if line.question.is_open:
        return text
    if not line.answer.slip:  # no verdict counts its lines, so more answers can fit on a screen
        text = re.sub(r"\n\s*\n", "\n", re.sub(r'(?ms)(^def [^\n]*\n)\s*""".*?"""', r"\1", text))
    return shortened(text, _MAX_LINES)


def _fill(sheet: Any, table: Table, rows: list[Row]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.dimensions import RowDimension

    class FittedRow(RowDimension):  # type: ignore[misc]
        customHeight = False  # so that the row is fitted again after a sort or an edit

    plain, bold = Font(name="Calibri", size=11), Font(name="Calibri", size=11, bold=True)
    code, grey = Font(name="Courier New", size=9), Font(name="Calibri", size=9, color="59636E")
    fonts = {
        "Clé": grey,
        "Fichier": grey,
        "À vérifier": Font(name="Calibri", size=10, color="B3261E"),
    }
    yellow, blue = (PatternFill("solid", fgColor=colour) for colour in ("FFF8DC", "DDE6F0"))
    left, centre = (Alignment(side, "top", wrap_text=True) for side in ("left", "center"))
    rule = Border(right=(thin := Side("thin", color="C8CDD3")), bottom=thin)
    sheet.freeze_panes = "A2" if table is SCALE else "D2" if table is DETAIL else "C2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.widths))}{len(rows) + 1}"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    for column, width in enumerate(table.widths.values(), 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for rank, row in enumerate([tuple(table.widths), *rows], 1):
        cells = [WriteOnlyCell(sheet) for _ in row]
        for cell, name, value in zip(cells, table.widths, row, strict=True):
            _put(cell, value)
            is_narrow = table.widths[name] <= 10
            cell.alignment, cell.border = centre if is_narrow else left, rule
            cell.font = fonts.get(name, plain)
            if rank == 1:
                cell.font, cell.fill = bold, blue
            elif name in table.typed:
                cell.fill = yellow
            elif name == "Réponse" and not _is_open(row):
                cell.font = code
            elif name == "Verdict ou énoncé" and _is_open(row):
                cell.font = grey
            if not is_narrow:
                cell.number_format = "@"  # so that « => à revoir » can be typed
        height = max(map(_height, cells, table.widths.values()))
        least = 32 if rank == 1 else 0
        sheet.row_dimensions[rank] = FittedRow(sheet, rank, ht=max(height, least))
        sheet.append(cells)


def _put(cell: Any, value: str | float | None) -> None:
    if isinstance(value, str):
        cell.value = cleaned(value) or None
        cell.data_type = "s" if cell.value else "n"  # never a formula
    elif value is not None:
        cell.value = round(value, 6)


def _height(cell: Any, width: int) -> float:
    """The height that a cell needs, in points, since LibreOffice does not fit rows on opening."""
    letters = int(width * (1.1 if cell.font.name == "Courier New" else 10.5 / cell.font.sz))
    lines = sum(-(-len(line) // letters) or 1 for line in str(cell.value or "").split("\n"))
    return float(min(409, 4 + 1.3 * cell.font.sz * lines))
