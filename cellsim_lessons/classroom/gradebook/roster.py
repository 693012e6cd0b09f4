"""Reads a class list, as Pronote, Moodle or a spreadsheet saves it."""

import re
from pathlib import Path
from typing import NamedTuple

from ...common.files import read_bytes
from . import moodle
from .book import Listed
from .names import tidy, words
from .spreadsheet import Rows, heading, is_a_workbook, readings

MAX_PUPILS = 2000
_MAX_TITLE = 30  # rows above the headings
_MAX_SHOWN = 30  # letters of a row that is skipped
_PUPIL = r"(eleve|etudiante?|apprenante?|student|pupil)s?"
_OF = rf"((de|del|des|du)?{_PUPIL})?"
_WHOLE = re.compile(
    rf"\d*{_PUPIL}(name)?|(noms?(et)?prenoms?|prenoms?(et)?noms?|nomcomplet){_OF}|fullname|identite"
)
_LAST = re.compile(rf"noms?(defamille|dusage|usuel|denaissance)?{_OF}|(last|sur|family)?name")
_FIRST = re.compile(rf"prenoms?(1|usuel|dusage)?{_OF}|(first|given)name")
_NAME = re.compile(r"[^\W\d_][^\d@;|\t_={}:]+")
_NO_PUPIL = re.compile(
    r"(moyennes?|moy-de|(sous-)?total|effectif|nombre|mediane|liste|classe|(edite|imprime)e?-le"
    r"|\d+-(eleves?|etudiants?|lignes?)|page-\d+|sep|points-possibles?|(.*-)?(nsi|snt|lycee|groupe))(-.*)?"
)


class Roster(NamedTuple):
    pupils: list[Listed]
    worksheet: Rows  # empty unless it is Moodle's grading worksheet
    skipped: list[str]  # the start of each row that is no pupil, for the teacher to check


def read(path: Path) -> Roster:
    content = read_bytes(path)
    try:
        found = [[row for row in rows if "".join(row).strip()] for rows in readings(content)]
        if worksheet := next(filter(None, map(moodle.worksheet_in, found)), []):
            pupils, table = moodle.participants(worksheet), next(filter(moodle.worksheet_in, found))
            width = len(worksheet[0])
            skipped = [row for row in table if (row + [""] * width)[:width] not in worksheet]
        else:
            pupils, skipped = _listed(found, is_a_workbook(content))
        if not pupils:
            raise ValueError(
                "Aucun nom n'y a été trouvé. Il faut un fichier CSV ou XLSX avec une colonne "
                "« Élève », ou deux colonnes « Nom » et « Prénom »."
            )
        if len(pupils) > MAX_PUPILS:
            raise ValueError("Elle compte plus de 2 000 noms : est-ce le bon fichier ?")
    except ValueError as error:
        raise ValueError(f"la liste « {path} » est inutilisable. {error}") from None
    starts = [tidy(" ".join(row))[:_MAX_SHOWN] for row in skipped]
    return Roster(pupils, worksheet, starts)


def _listed(found: list[Rows], are_sheets: bool) -> tuple[list[Listed], Rows]:
    """The pupils, and the other rows but the headings. `found` holds sheets, or else readings."""
    headed = [
        (len(columns), sum(map(bool, row)), rows, k)
        for rows in found
        for k, row in enumerate(rows[:_MAX_TITLE])
        if (columns := _columns(row)) and not _is_a_status(row, columns, rows)
    ]
    head: list[str] = []
    if headed:  # a title may read « Élèves » too, but has fewer cells
        *_, rows, start = max(headed, key=lambda option: option[:2])
        head, columns = rows[start], _columns(rows[start])
    else:
        rows = max(found, key=lambda rows: len(_guessed_columns(rows)))
        columns = _guessed_columns(rows)
        # A title, as a rule, bears a year or a class.
        named = (
            k for k, row in enumerate(rows) if columns and _NAME.fullmatch(_cell(row, columns[-1]))
        )
        start = next(named, 0)
    pupils, skipped = [], rows[:start]
    for row in rows[start:]:
        name = tidy(" ".join(_cell(row, k) for k in columns))
        if head and all(heading(_cell(row, k)) == heading(head[k]) for k in columns):
            continue  # headings come back on each page
        if words(name) and not _NO_PUPIL.fullmatch("-".join(words(name))):
            pupils.append(Listed(name))
        else:
            skipped.append(row)
    if are_sheets:
        skipped += [row for sheet in found if sheet is not rows for row in sheet]
    return pupils, skipped


def _is_a_status(row: list[str], columns: list[int], rows: Rows) -> bool:
    """Whether « Élève » is a value there, as in a column « Statut », rather than a heading."""
    k = columns[0]
    if len(columns) > 1 or not k:
        return False
    others = [other for other in rows if other[:k] != row[:k]]
    is_shared = any(_cell(other, k) == row[k].strip() for other in others)
    return is_shared or any(
        _columns(other) and _cell(other, k) for other in rows[: rows.index(row)]
    )


def _columns(row: list[str]) -> list[int]:
    """Where these headings put the name."""
    whole, last, first = (
        [k for k, cell in enumerate(row) if pattern.fullmatch(heading(cell))][:1]
        for pattern in (_WHOLE, _LAST, _FIRST)
    )
    return sorted(last + first) if last and first else whole or last or first


def _guessed_columns(rows: Rows) -> list[int]:
    """A list with no headings has its names in the first column of words, and maybe the next."""

    def holds_names(k: int) -> bool:
        return (
            sum(bool(_NAME.fullmatch(c)) for c in {_cell(row, k) for row in rows}) > len(rows) / 2
        )

    first = next(filter(holds_names, range(max(map(len, rows), default=0))), None)
    if first is None:
        return []
    return [first, first + 1] if holds_names(first + 1) else [first]


def _cell(row: list[str], k: int) -> str:
    return row[k].strip() if k < len(row) else ""
