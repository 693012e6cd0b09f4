"""The sheets of `correction.xlsx`, and what each row says."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...common.french import folded
from ..marking.presentation import shortened
from .book import WHOLE, Written, digest
from .results import Line, Result, Standing
from .spreadsheet import cleaned

_MAX_LINES = 30  # what a row can show


class Column(NamedTuple):
    heading: str
    width: int
    field: str = ""  # under which the teacher's value is recorded


class Table(NamedTuple):
    title: str
    columns: tuple[Column, ...]
    frozen: int  # how many of them stay in view


SUBJECT, QUESTION, PUPIL = Column("Sujet", 14), Column("Question", 19), Column("Élève", 18)
DOUBTS, KEY, FILE = Column("À vérifier", 40), Column("Clé", 16), Column("Fichier", 36)
ANSWER, EXPECTED = Column("Réponse", 56), Column("Réponse attendue", 32)
VERDICT, SAMPLE = Column("Verdict ou énoncé", 26), Column("Exemple", 56)
STATEMENT, MISTAKE, PUPILS = Column("Énoncé", 70), Column("Erreur", 36), Column("Élèves", 26)
TALLY, NEAR, SIZE = Column("Essais", 10), Column("Presque juste", 8), Column("Nombre", 9)
AUTO, MOST = Column("Auto", 6), Column("Sur", 6)
AUTO_MARK, COUNTS = Column("Note auto", 8), Column("Compte", 10)
POINTS, COMMENT = Column("Points", 8, "points"), Column("Commentaire", 32, "comment")
MARK, REMARK = Column("Note", 8, "points"), Column("Appréciation", 40, "comment")
BONUS, SHOWN = Column("Bonus", 9, "bonus"), Column("Montrer la réponse", 10, "is_shown")
OWNER, KEEP = Column("Attribuer à", 22, "attributed_to"), Column("Retenir", 10, "keep")

_ANSWERED = (SUBJECT, QUESTION, PUPIL, ANSWER, VERDICT, TALLY, NEAR, AUTO, MOST)
_GROUPED = (SUBJECT, QUESTION, SIZE, MISTAKE, TALLY, SAMPLE, PUPILS, MOST)
_FILED = (SUBJECT, PUPIL, FILE, AUTO_MARK, COUNTS, DOUBTS)
DETAIL = Table("Détail", (*_ANSWERED, POINTS, EXPECTED, COMMENT, DOUBTS, KEY), 3)
ERRORS = Table("Erreurs", (*_GROUPED, POINTS, COMMENT, KEY), 2)
SCALE = Table("Barème", (SUBJECT, QUESTION, POINTS, BONUS, SHOWN, STATEMENT, KEY), 0)
COPIES = Table("Copies", (*_FILED, OWNER, KEEP, MARK, REMARK, KEY), 2)


class Row(NamedTuple):
    written: Written
    shown: dict[Column, Any]  # all but the teacher's cells and the key
    is_open: bool = False


def label(pupil: str, question: str) -> str:
    return digest(f"{cleaned(pupil)} {question}")


def rows_of(standing: Standing) -> dict[Table, list[Row]]:
    makers = {DETAIL: _detail, ERRORS: _errors, SCALE: _scale, COPIES: _copies}
    return {table: [*map(_labelled, make(standing))] for table, make in makers.items()}


def outline(tables: dict[Table, list[Row]]) -> str:
    """A digest of the rows and their points. When it changes, the workbook is out of date."""
    rows = [row for table in (DETAIL, ERRORS, COPIES) for row in tables[table]]
    points = [(row.shown.get(AUTO), row.shown.get(MOST)) for row in rows if not row.is_open]
    named = [(row.written._replace(cells={}, doubts=[]), row.shown.get(PUPILS)) for row in rows]
    return digest(repr([points, named]))


def _labelled(row: Row) -> Row:
    names = label(row.shown.get(PUPIL, ""), row.shown.get(QUESTION, ""))
    return row._replace(written=row.written._replace(label=names))


def _detail(standing: Standing) -> Iterator[Row]:
    for subject in standing.subjects:
        results = [result for result in standing.copies_of(subject) if result.lines]
        for k, question in enumerate(standing.scale[subject]):
            for result in results:
                line = result.lines[k]
                doubts = result.unsettled(line.doubts)
                told = (
                    f"{why}\n{shortened(code, _MAX_LINES)}".strip() for why, code in doubts.items()
                )
                shown = {
                    SUBJECT: result.subject,
                    QUESTION: question.name,
                    PUPIL: _name(standing, result),
                    ANSWER: _answer(line),
                    VERDICT: _verdict(line, is_first=result is results[0]),
                    TALLY: line.answer.tally,
                    NEAR: line.answer.near or None,
                    AUTO: line.default if question.points else None,
                    MOST: question.points if question.is_graded else None,
                    EXPECTED: question.expected,
                    DOUBTS: "\n".join(told),
                }
                cells = {"points": line.own.points, "comment": line.own.comment}
                written = Written(
                    subject, question.key, result.copy.key, result.counts_for, cells, [*doubts]
                )
                yield Row(written, shown, question.is_open)


def _errors(standing: Standing) -> Iterator[Row]:
    for subject in standing.subjects:
        for group in standing.groups(subject):
            line = group.sample
            shown = {
                SUBJECT: standing.book.subjects[subject].name,
                QUESTION: line.question.name,
                SIZE: group.size,
                MISTAKE: "\n\n".join(
                    filter(None, (group.mistake or line.answer.slip, line.answer.case))
                ),
                TALLY: line.answer.tally,
                SAMPLE: _compact(line.answer.text) if group.mistake else _answer(line),
                PUPILS: ", ".join(_name(standing, result) for result, _ in group.members),
                MOST: line.question.points,
            }
            cells = {"points": line.shared.points, "comment": line.shared.comment}
            yield Row(Written(subject, line.question.key, line.answer.group, [], cells, []), shown)


def _scale(standing: Standing) -> Iterator[Row]:
    for subject in standing.subjects:
        name = standing.book.subjects[subject].name
        for one in standing.scale[subject]:
            is_shown = one.is_shown if one.expected else None
            cells = {"points": one.points, "bonus": one.bonus, "is_shown": is_shown}
            shown = {SUBJECT: name, QUESTION: one.name, STATEMENT: one.statement}
            yield Row(Written(subject, one.key, "", [], cells, []), shown)


def _copies(standing: Standing) -> Iterator[Row]:
    ranks = {subject: k for k, subject in enumerate(standing.scale)}
    for result in sorted(
        standing.results, key=lambda r: (ranks.get(r.copy.subject, 0), folded(r.name))
    ):
        copy, entry = result.copy, result.whole.own
        shown = {
            SUBJECT: result.subject,
            PUPIL: _name(standing, result),
            FILE: copy.file,
            AUTO_MARK: result.whole.automatic,
            COUNTS: bool(result.counts_for),
            DOUBTS: "\n".join(result.doubts),
        }
        cells = {
            "points": entry.points,
            "comment": entry.comment,
            "attributed_to": copy.attributed_to,
            "keep": copy.keep,
        }
        yield Row(
            Written(copy.subject, WHOLE, copy.key, result.counts_for, cells, [*result.doubts]),
            shown,
        )


def _name(standing: Standing, result: Result) -> str:
    pupils = result.counts_for or result.copy.owners
    return " et ".join(map(standing.register.label, pupils)) or result.copy.file


def _verdict(line: Line, is_first: bool) -> str:
    answer = line.answer
    if line.question.is_open:
        if is_first:
            return line.question.statement
        return "" if answer.text else "sans réponse"
    if answer.passed or not answer.attempted:
        return "✓ juste" if answer.passed else "non écrite"
    return f"✗ {answer.mistake or 'ne réussit pas tous les essais'}\n{answer.slip}"


def _answer(line: Line) -> str:
    if line.question.is_open:
        return line.answer.text
    if line.answer.slip:  # the verdict counts its lines
        return shortened(line.answer.text, _MAX_LINES)
    return _compact(line.answer.text)


def _compact(code: str) -> str:
    """Without its docstring and blank lines, so that more answers fit on a screen."""
    code = re.sub(r'(?ms)(^def [^\n]*\n)\s*""".*?"""', r"\1", code)
    return shortened(re.sub(r"\n\s*\n", "\n", code), _MAX_LINES)
