"""Reads back what the teacher typed in `correction.xlsx`, and names each bad cell."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...common.files import read_bytes
from ...common.french import number
from .book import Book, Choice, Override
from .results import CHANGED, Line, Result, Standing
from .spreadsheet import heading, sheets_of
from .workbook import COPIES, DETAIL, SCALE, Table, cleaned, row_key

_MAX_WEIGHT, _MAX_PROBLEMS = 100, 15
_NUMBER = re.compile(r"'?\s*\+?(\d+[.,]?\d*|[.,]\d+)")
_YES_NO = {"": None} | dict.fromkeys(("oui", "o", "x", "vrai", "true", "1"), True)
_YES_NO |= dict.fromkeys(("non", "n", "faux", "false", "0"), False)
_OPTIONAL = "À vérifier"


class _BadCell(Exception):
    """The problem is noted, and the rest of the row is left unread."""


class _Row:
    def __init__(self, place: str, rank: int, cells: dict[str, Any], problems: list[str]) -> None:
        """`cells` has, by heading, the column's letter, the cell, and what was typed in it."""
        self._place, self._rank, self._cells, self._problems = place, rank, cells, problems

    def bad(self, name: str, problem: str) -> _BadCell:
        whose = ", ".join(filter(None, (self.shown("Élève"), self.shown("Question"))))
        where = f"{self._place}, cellule {self._cells[name][0]}{self._rank}"
        self._problems.append(f"{where} ({whose}) : {problem}" if whose else f"{where} : {problem}")
        return _BadCell()

    def shown(self, name: str) -> str:
        value = self._cells[name][1].value if name in self._cells else None
        return "" if value is None else cleaned(str(value))

    def text(self, name: str) -> str:
        _, cell, typed = self._cells[name]
        if cell.data_type == "e" or (
            typed.data_type == "f" and cell.data_type == "n" and not self.shown(name)
        ):
            raise self.bad(name, f"la formule « {typed.value} » n'a pas de résultat.")
        return self.shown(name)

    def number(self, name: str, most: float, remedy: str = "") -> float | None:
        if not (text := self.text(name)):
            return None
        cell = self._cells[name][1]
        if "%" in cell.number_format and cell.data_type == "n":
            text = f"{number(100 * cell.value)} %"
        if not (found := _NUMBER.fullmatch(text)):
            seen = "cette date" if cell.is_date else f"« {text[:40]} »"
            raise self.bad(name, f"il faut un nombre positif, tel que 0,5, et non {seen}.")
        if (value := round(float(found[1].replace(",", ".")), 6)) > round(most, 6):
            raise self.bad(name, f"{number(value)} dépasse le maximum, {number(most)}.{remedy}")
        return value

    def yes_no(self, name: str) -> bool | None:
        if (text := self.text(name)).lower() not in _YES_NO:
            raise self.bad(name, f"il faut oui ou non, et non « {text[:40]} ».")
        return _YES_NO[text.lower()]

    def clears(self, alert: str) -> bool:
        return _OPTIONAL in self._cells and alert not in self.shown(_OPTIONAL)


def read(path: Path, book: Book) -> None:
    """Puts the teacher's edits in `book`. A deleted row or workbook takes none away."""
    other = path.with_suffix(".ods")
    if other.exists() and path.exists() and other.stat().st_mtime > path.stat().st_mtime:
        raise ValueError(
            f"« {other} » est plus récent que « {path.name} », qui seul est lu. Enregistrez-le "
            f"sous le nom {path.name}, au format Excel, ou retirez-le du dossier."
        )
    if not path.exists():
        return
    content = read_bytes(path)
    try:
        reader = _Reader(content, book)
        reader.scale()
        reader.lines()
    except ValueError as error:
        raise ValueError(f"« {path} » est inutilisable. {error}") from None
    if problems := reader.problems:
        lines = [f"rien n'a été modifié. Corrigez « {path} » :", *problems[:_MAX_PROBLEMS]]
        if len(problems) > _MAX_PROBLEMS:
            lines.append(f"… et {len(problems) - _MAX_PROBLEMS} de plus.")
        raise ValueError("\n  ".join(lines))


class _Reader:
    def __init__(self, content: bytes, book: Book) -> None:
        self._values, self._typed = sheets_of(content), sheets_of(content, formulas=True)
        self._book = book
        self.problems: list[str] = []

    def scale(self) -> None:
        standing = Standing(self._book)
        defaults = {
            (cleaned(s), q.name): (s, q) for s in standing.scale for q in standing.default_scale(s)
        }
        weights = {s: {q.name: (q.points, q.bonus) for q in qs} for s, qs in standing.scale.items()}
        for row in self._rows(SCALE, "Sujet", "Question"):
            with suppress(_BadCell):
                if not (found := defaults.get((row.text("Sujet"), row.text("Question")))):
                    if row.text("Question") and row.text("Sujet"):
                        raise row.bad("Question", "cette question n'est pas dans ce sujet.")
                    continue
                subject, question = found
                points = row.number("Points", _MAX_WEIGHT)
                if points is None and not question.is_open:
                    raise row.bad("Points", "il manque les points. Pour ne pas compter, mettez 0.")
                weight = weights[subject][question.name] = points or 0, bool(row.yes_no("Bonus"))
                given = self._book.scale.setdefault(subject, {})
                given[question.name] = weight
                if weight == (round(question.points, 6), question.bonus):
                    del given[question.name]  # a new sujet.json may change it
        for subject, scale in weights.items():
            if not any(points and not bonus for points, bonus in scale.values()):
                self.problems.append(f"{SCALE.title} : « {subject} » n'a plus de point hors bonus.")

    def lines(self) -> None:
        standing, seen = Standing(self._book), dict[str, tuple[str, ...]]()
        for table, named in ((DETAIL, ("Question",)), (COPIES, ())):
            for row in self._rows(table, "Élève", "Clé", *named):
                with suppress(_BadCell):
                    typed = tuple(map(row.text, table.typed))
                    if not (result := self._result(row, standing, any(typed))):
                        continue
                    if seen.setdefault(row.text("Clé"), typed) != typed:
                        raise row.bad(table.typed[0], "une autre ligne dit autre chose.")
                    if table is COPIES:
                        self._edit(row, result, result.whole, "Note", "Appréciation")
                        self._choice(row, result, standing)
                    for line in result.lines:
                        if table is DETAIL and line.question.name == row.text("Question"):
                            self._edit(row, result, line, "Points", "Commentaire")

    def _result(self, row: _Row, standing: Standing, is_edited: bool) -> Result | None:
        key = row.text("Clé")
        result = standing.by_key.get(key[1:].partition("-")[0])
        if not result:
            if is_edited and (key or row.shown("Élève") or row.shown("Question")):
                raise row.bad("Clé", "cette ligne ne vient d'aucune copie de cette correction.")
        elif key != row_key(result.copy.key, row.text("Élève"), row.shown("Question")):
            raise row.bad(
                "Élève",
                "le nom ou la question ne va plus avec la clé. Triez toutes les colonnes ensemble ;"
                f" pour changer un nom, remplissez « Attribuer à » dans la feuille {COPIES.title}.",
            )
        return None if not result or result.copy.retired else result

    def _edit(self, row: _Row, result: Result, line: Line, points: str, comment: str) -> None:
        remedy = f" Donnez des points à cette question dans la feuille {SCALE.title}."
        most = line.question.points
        edit = Override(
            row.number(points, most, "" if most else remedy), row.text(comment), line.about
        )
        if edit[:2] != line.edit[:2] or (line.changed and row.clears(CHANGED)):
            self._book.edits.setdefault(result.copy.key, {})[line.question.name] = edit

    def _choice(self, row: _Row, result: Result, standing: Standing) -> None:
        choice = Choice(row.text("Attribuer à"), row.yes_no("Retenir"), self._book.batch)
        before = self._book.choices.get(result.copy.key, Choice())
        if choice.owner != before.owner and standing.register.listed:
            for pupil in standing.register.people(choice.owner):
                if pupil.rank is None:
                    raise row.bad("Attribuer à", f"{standing.register.trouble(pupil.name)}.")
        if choice[:2] != before[:2]:
            self._book.choices[result.copy.key] = choice

    def _rows(self, table: Table, *others: str) -> Iterator[_Row]:
        from openpyxl.utils import get_column_letter

        title = next((t for t in self._values if heading(t) == heading(table.title)), None)
        if title is None:
            raise ValueError(f"Il lui manque la feuille « {table.title} ».")
        rows, needed = self._values[title], (*others, *table.typed)
        heads = [[heading(cell.value) for cell in row] for row in rows[:30]] or [[]]
        head = max(heads, key=lambda head: sum(heading(name) in head for name in needed))
        for name in needed:
            if (count := head.count(heading(name))) != 1:
                how = "plusieurs colonnes" if count else "perdu sa colonne"
                raise ValueError(f"La feuille « {title} » a {how} « {name} ».")
        names = [name for name in (*needed, _OPTIONAL) if heading(name) in head]
        columns = {name: head.index(heading(name)) for name in names}
        # A sort may have taken the headings along with the rows.
        for rank, (row, typed) in enumerate(zip(rows, self._typed[title], strict=True), 1):
            if rank != heads.index(head) + 1:
                cells = {
                    n: (get_column_letter(k + 1), row[k], typed[k]) for n, k in columns.items()
                }
                yield _Row(title, rank, cells, self.problems)
