"""Records what the teacher has changed in `correction.xlsx`, whichever edition it is."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...common.files import read_bytes
from ...common.french import number
from . import format_1, ledger, rows
from .book import WHOLE, Book, Copy, Entry, Key, Written, digest, is_open
from .cells import BadCell, SavedRow, SavedWorkbook, lost
from .pupils import Register
from .results import OUT_OF
from .rows import COPIES, DETAIL, ERRORS, KEY, POINTS, PUPIL, QUESTION, SCALE, Table
from .scale import changed_scale, default_scale, total
from .spreadsheet import cleaned, saved_at

_MAX_WEIGHT, _MAX_PROBLEMS = 100, 15
_KEY = re.compile(r"c(\d{1,9})-(\w+)")


class _Edit(NamedTuple):
    row: SavedRow
    key: str
    written: Written
    edition: int
    typed: dict[str, Any]  # the cells that hold something new
    undone: dict[str, Any]  # those that are back to what they once held


class Reading(NamedTuple):
    is_latest: bool  # the file shows all that the book holds
    notices: list[str]


def read(path: Path, book: Book) -> Reading:
    """A deleted row or file takes nothing away."""
    other = path.with_suffix(".ods")
    if other.exists() and path.exists() and other.stat().st_mtime > path.stat().st_mtime:
        raise ValueError(
            f"« {other} » est plus récent que « {path.name} », qui seul est lu. Enregistrez-le "
            f"sous le nom {path.name}, au format Excel, ou retirez-le du dossier."
        )
    if not path.exists():
        return Reading(False, [])
    content = read_bytes(path)
    if digest(content) in book.editions:  # never saved, or put back: it cannot hold an edit
        was_edited = any(key.startswith(f"c{book.edition}-") for key in book.read)
        return Reading(digest(content) == book.editions[-1] and not was_edited, [])
    try:
        reader = _Reader(content, book)
        reader.run()
    except ValueError as error:
        raise ValueError(f"« {path} » est inutilisable. {error}") from None
    if problems := reader.problems:
        lines = [f"rien n'a été modifié. Corrigez « {path} » :", *problems[:_MAX_PROBLEMS]]
        if len(problems) > _MAX_PROBLEMS:
            lines.append(f"… et {len(problems) - _MAX_PROBLEMS} de plus.")
        raise ValueError("\n  ".join(lines))
    return Reading(reader.is_latest, reader.notices)


class _Reader:
    def __init__(self, content: bytes, book: Book) -> None:
        self.problems: list[str] = []
        self.notices: list[str] = []
        self._workbook, self._book = SavedWorkbook(content), book
        saved = saved_at(content)
        if saved < book.saved:
            book.doubted = book.edition
        book.saved = max(saved, book.saved)
        self.is_latest = book.doubted != book.edition
        self._seen: dict[str, dict[str, Any]] = {}
        self._scale = cache(partial(changed_scale, book))  # asked for only once the weights are in

    def run(self) -> None:
        """Points are read last, as the scale bounds them and the choices say whose they are."""
        edits = {table: list(self._edits(table)) for table in (SCALE, COPIES, DETAIL, ERRORS)}
        self._take([edit for found in edits.values() for edit in found])
        steps: list[tuple[Callable[[_Edit], None], list[_Edit]]] = [
            (self._weigh, edits[SCALE]),
            (self._choose, edits[COPIES]),
            (self._grade, edits[COPIES] + edits[DETAIL]),
            (self._grade_a_group, edits[ERRORS]),
        ]
        for step, found in steps:
            for edit in (edit for edit in found if edit.typed):
                with self._noting():
                    step(edit)
        for subject in {edit.written.subject for edit in edits[SCALE]}:
            if not total(self._scale(subject)):
                name = self._book.subjects[subject].sheet.name
                self.problems.append(f"{SCALE.title} : « {name} » n'a plus de point hors bonus.")

    def _take(self, edits: list[_Edit]) -> None:
        """Adds what is undone to what is typed, unless the file is an old one that was put back."""
        book, undone = self._book, {edit.key for edit in edits if edit.undone}
        # An old file that has been saved again has a new date, but lacks all the latest edits.
        has_fresh_rows = any(not edit.undone for edit in edits)
        if has_fresh_rows and len(undone) > 1 and undone >= {*book.last_edited}:
            book.doubted = book.edition
        for edit in edits:
            if edit.edition == book.edition and book.doubted != book.edition:
                edit.typed.update(edit.undone)
            if edit.typed:
                past = book.read.setdefault(edit.key, [])
                past.append((past[-1] if past else _ours(edit.written)) | edit.typed)
        if any(edit.undone.keys() - edit.typed.keys() for edit in edits):
            self.is_latest = False
            self.notices.append(
                "Ce classeur semble être une ancienne version : ce qui lui manque est gardé."
            )
        book.last_edited = [edit.key for edit in edits if edit.typed] or book.last_edited

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except BadCell as problem:
            self.problems.append(str(problem))

    def _edits(self, table: Table) -> Iterator[_Edit]:
        for row in self._workbook.rows(table, format_1.may_lack(self._book, table)):
            with self._noting():
                if edit := self._edit(table, row):
                    yield edit

    def _edit(self, table: Table, row: SavedRow) -> _Edit | None:
        book, key = self._book, format_1.key_of(table, row) or row.shown(KEY)
        found = _KEY.fullmatch(key)
        if not found or not (written := book.rows.get(found[2])):
            _refuse_unless_idle(table, row)
            return None
        columns = [column for column in table.columns if column.field in written.cells]
        named = [column for column in (PUPIL, QUESTION) if column in table.columns]
        if missing := [column for column in (*named, *columns) if column not in row.cells]:
            raise lost(row.title, missing[0])
        if written.label and written.label != rows.label(row.shown(PUPIL), row.shown(QUESTION)):
            raise row.bad(
                PUPIL if PUPIL in row.cells else QUESTION,
                "le nom ou la question ne va plus avec la clé. Triez toutes les colonnes ensemble ;"
                f" pour changer un nom, remplissez « Attribuer à » dans la feuille {COPIES.title}.",
            )
        values = {column.field: row.value(column) for column in columns}
        if self._seen.setdefault(key, values) != values:
            raise row.bad(columns[0], "une autre ligne dit autre chose.")
        edition = int(found[1])
        self.is_latest &= edition == book.edition
        self._settle(row, written)
        past = [_ours(written), *book.read.get(key, [])]
        changed = {name: value for name, value in values.items() if value != past[-1][name]}
        undone = {
            name: new for name, new in changed.items() if any(new == old[name] for old in past)
        }
        typed = {name: value for name, value in changed.items() if name not in undone}
        return _Edit(row, key, written, edition, typed, undone) if changed else None

    def _settle(self, row: SavedRow, written: Written) -> None:
        for reason in written.doubts if rows.DOUBTS in row.cells else ():
            settled = self._book.copies[written.holder].settled
            if cleaned(reason) not in row.shown(rows.DOUBTS) and reason not in settled:
                settled.append(reason)

    def _weigh(self, edit: _Edit) -> None:
        subject, question = edit.written.subject, edit.written.question
        _check_points(edit, POINTS, _MAX_WEIGHT)
        if edit.typed.get("points", 0) is None and not is_open(question):
            raise edit.row.bad(POINTS, "il manque les points. Pour ne pas compter, mettez 0.")
        given = self._book.subjects[subject].scale.setdefault(question, {})
        blanks = {"points": 0, "bonus": False, "is_shown": True}
        given |= {
            name: blanks[name] if value is None else value for name, value in edit.typed.items()
        }
        for default in (one for one in default_scale(self._book, subject) if one.key == question):
            for name in [name for name in given if given[name] == _as_read(getattr(default, name))]:
                del given[name]  # a new sujet.json may change it

    def _choose(self, edit: _Edit) -> None:
        copy = self._book.copies[edit.written.holder]
        if "keep" in edit.typed:
            copy.keep, copy.kept_in = edit.typed["keep"], edit.edition
            for pupil in copy.owners:
                ledger.elect(self._book, copy.subject, pupil)
        if "attributed_to" in edit.typed:
            self._attribute(edit, copy, edit.typed["attributed_to"])

    def _attribute(self, edit: _Edit, copy: Copy, name: str) -> None:
        book, register, former = self._book, Register(self._book), copy.owners
        owners = register.people(name) or dict(register.attribute_again([copy]))[copy].owners
        if name and (unknown := [register.name(p) for p in owners if register.is_unlisted(p)]):
            raise edit.row.bad(rows.OWNER, f"{register.trouble(unknown[0])}.")
        copy.attributed_to, copy.attributed_in = name, edit.edition
        if name and len(former) == len(owners) == 1 and register.rename(former[0], owners[0]):
            return
        ledger.reassign(book, copy, owners)
        for pupil in (pupil for pupil in former if pupil in book.roster and pupil not in owners):
            if ledger.typed_on(book, copy, pupil) and not {*owners} <= {*former}:
                self.notices.append(
                    f"Ce que vous aviez écrit sur « {copy.file} » reste au nom de "
                    f"{register.label(pupil)} : notez à nouveau cette copie."
                )

    def _grade(self, edit: _Edit) -> None:
        question, copy = edit.written.question, self._book.copies[edit.written.holder]
        if question == WHOLE:
            _check_points(edit, rows.MARK, OUT_OF)
        else:
            _check_points(edit, POINTS, self._most(edit))
        if typed := {name: edit.typed[name] for name in edit.typed if name in Entry._fields}:
            ledger.record(self._book, copy, self._pupils(edit, copy), question, typed)

    def _pupils(self, edit: _Edit, copy: Copy) -> list[str]:
        """Those whom the row names, unless the teacher has since chosen otherwise for its copy."""
        book, named = self._book, [p for p in edit.written.pupils if p in copy.owners]
        is_overruled = copy.attributed_in >= edit.edition or copy.keep is False
        if is_overruled or not named or not copy.subject:
            return book.counts_for(copy)
        counted = book.subjects[copy.subject].counted
        kept = {
            pupil for pupil, key in counted.items() if book.copies[key].keep and key != copy.key
        }
        return [pupil for pupil in named if pupil not in kept]

    def _grade_a_group(self, edit: _Edit) -> None:
        _check_points(edit, POINTS, self._most(edit))
        key = Key(edit.written.subject, edit.written.holder, edit.written.question)
        self._book.ledger[key] = self._book.ledger.get(key, Entry())._replace(**edit.typed)

    def _most(self, edit: _Edit) -> float:
        scale = self._scale(edit.written.subject)
        return next((one.points for one in scale if one.key == edit.written.question), _MAX_WEIGHT)


def _refuse_unless_idle(table: Table, row: SavedRow) -> None:
    """A row that is not ours may hold the teacher's own sums, but nothing about a pupil."""
    is_named = row.shown(KEY) or row.shown(PUPIL) or row.shown(QUESTION)
    if table is SCALE:
        is_named = row.shown(KEY) or (row.shown(rows.SUBJECT) and row.shown(QUESTION))
    if is_named and any(row.shown(column) for column in table.columns if column.field):
        column = next(column for column in (KEY, QUESTION, *row.cells) if column in row.cells)
        raise row.bad(column, "cette ligne ne vient d'aucune ligne de cette correction.")


def _check_points(edit: _Edit, column: rows.Column, most: float) -> None:
    if (points := edit.typed.get("points") or 0) > round(most, 6):
        remedy = (
            "" if most else f" Donnez des points à cette question dans la feuille {SCALE.title}."
        )
        raise edit.row.bad(column, f"{number(points)} dépasse le maximum, {number(most)}.{remedy}")


def _ours(written: Written) -> dict[str, Any]:
    return {name: _as_read(value) for name, value in written.cells.items()}


def _as_read(value: Any) -> Any:
    if isinstance(value, str):
        return cleaned(value)
    return round(value, 6) if isinstance(value, float) else value
