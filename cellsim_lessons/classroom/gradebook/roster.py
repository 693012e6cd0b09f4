"""Reads a class list, as Pronote, Moodle or a spreadsheet saves it."""

import re
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from ...common.files import read_bytes
from . import moodle
from .book import Listed
from .names import tidy, words
from .spreadsheet import Rows, heading, readings

MAX_PUPILS = 2000
_MAX_TITLE = 30  # rows above the headings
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
    r"|\d+-(eleves?|etudiants?|lignes?)|page-\d+|sep|(.*-)?(nsi|snt|lycee|groupe))(-.*)?"
)


class Roster(NamedTuple):
    pupils: list[Listed]
    worksheet: Rows  # empty unless it is Moodle's grading worksheet


def read(path: Path) -> Roster:
    content = read_bytes(path)
    try:
        found = [[row for row in rows if "".join(row).strip()] for rows in readings(content)]
        if worksheet := next(filter(None, map(moodle.worksheet_in, found)), []):
            pupils = moodle.participants(worksheet)
        else:
            pupils = [*map(Listed, _names(found))]
        if not pupils:
            raise ValueError(
                "Aucun nom n'y a été trouvé. Il faut un fichier CSV ou XLSX avec une colonne "
                "« Élève », ou deux colonnes « Nom » et « Prénom »."
            )
        if len(pupils) > MAX_PUPILS:
            raise ValueError("Elle compte plus de 2 000 noms : est-ce le bon fichier ?")
    except ValueError as error:
        raise ValueError(f"la liste « {path} » est inutilisable. {error}") from None
    return Roster(pupils, worksheet)


def _names(found: list[Rows]) -> list[str]:
    headed = [
        (len(columns), sum(map(bool, row)), rows[k + 1 :], columns)
        for rows in found
        for k, row in enumerate(rows[:_MAX_TITLE])
        if (columns := _columns(row))
    ]
    if headed:  # a title may read « Élèves » too, but has fewer cells
        *_, rows, columns = max(headed, key=lambda option: option[:2])
    else:
        options = [(rows, _guessed_columns(rows)) for rows in found]
        rows, columns = max(options, key=lambda option: len(option[1]))
        if columns:  # a title, as a rule, bears a year or a class
            rows = list(dropwhile(lambda row: not _NAME.fullmatch(_cell(row, columns[-1])), rows))
    rows = [row for row in rows if not _columns(row)]  # headings come back on each page
    names = (tidy(" ".join(_cell(row, k) for k in columns)) for row in rows)
    return [
        name for name in names if words(name) and not _NO_PUPIL.fullmatch("-".join(words(name)))
    ]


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
