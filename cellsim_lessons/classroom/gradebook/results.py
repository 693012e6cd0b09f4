"""What is kept of each copy, and the table of marks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...common.french import number
from ..sheets import Sheet


class Outcome(NamedTuple):
    earned: float
    attempted: bool
    mistake: str  # completes « la fonction … »


@dataclass
class Result:
    file: str
    pupil: str
    owner: str  # the name that its path gives
    sheet: Sheet | None = None
    mark: float | None = None
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    refusal: str = ""  # why there is no mark
    page: str = ""

    @property
    def state(self) -> str:
        doubts = f"à vérifier : {', '.join(self.doubts)}" if self.doubts else ""
        return self.refusal or doubts or "corrigée"


def by_sheet(results: Sequence[Result]) -> dict[Sheet, list[Result]]:
    sheets = sorted({result.sheet for result in results if result.sheet})
    return {sheet: [result for result in results if result.sheet == sheet] for sheet in sheets}


def table(results: Sequence[Result]) -> bytes:
    names = dict.fromkeys(item.name for sheet in by_sheet(results) for item in sheet.items)
    rows: list[list[str | float | None]] = [["Fichier", "Élève", "Leçon", "État", "Note", *names]]
    for result in results:
        lesson = result.sheet.name if result.sheet else ""
        earned = [result.outcomes[n].earned if n in result.outcomes else None for n in names]
        rows.append([result.file, result.pupil, lesson, result.state, result.mark, *earned])
    text = "".join(";".join(map(_field, row)) + "\r\n" for row in rows)
    return text.encode("utf-8-sig", "replace")  # Excel needs the byte order mark to read UTF-8


def _field(value: str | float | None) -> str:
    """Unlike the csv module, it quotes commas too: LibreOffice may be set to split on both."""
    text = value if isinstance(value, str) else "" if value is None else number(value)
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if set(text) & set(',;"') else text
