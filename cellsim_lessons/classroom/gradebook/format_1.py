"""Turns a store of format 1 into a book, with the marks that release 1.1.0 derived from it.

That format kept what the teacher typed by file, and worked out the rest at each run.
"""

import re
from collections import defaultdict
from typing import Any

from ...tutor.assignment import assigned
from ..sheets import homework
from . import moodle, rows
from .book import (
    WHOLE,
    Answer,
    Book,
    Copy,
    Entry,
    Key,
    Listed,
    Status,
    Subject,
    Written,
    digest,
    is_open,
    on_file,
)
from .cells import SavedRow
from .places import Place
from .pupils import Register
from .results import Standing, changed_since
from .scale import scale_of, total
from .spreadsheet import cleaned

_KEY = re.compile(r"c([0-9a-f]{12})-([0-9a-f]{4})")
_Edits = dict[str, dict[str, Entry]]  # by copy and question


def migrate(book: Book, index: Any) -> None:
    """The workbook of that time becomes edition 1."""
    book.editions, book.files = [""], {name: [known] for name, known in index["written"].items()}
    for name, entry in index["subjects"].items():
        book.subjects[name] = Subject(name=name, exercises=entry["sheet"].names, **entry)
    for entry in index["copies"]:
        copy = _copy(entry, index)
        book.copies[copy.key] = copy
        if copy.subject and copy.subject not in book.subjects:
            book.subjects[copy.subject] = _left_out(book, copy)
    for name in index["scale"].keys() & book.subjects.keys():
        for question, (points, bonus) in index["scale"][name].items():
            book.subjects[name].scale[_key(question)] = {"points": points, "bonus": bonus}
    _attribute(book, [Listed(*row) for row in index["roster"]])
    edits = {
        copy: {
            _key(q): Entry(points, text, copy, about) for q, (points, text, about) in typed.items()
        }
        for copy, typed in index["edits"].items()
    }
    _count(book, defaultdict(dict, edits))
    _record_rows(book)


def may_lack(book: Book, table: rows.Table) -> bool:
    """Whether the workbook may be of that time, with no such sheet or no keys in it."""
    return book.editions[0] == "" and table in (rows.ERRORS, rows.SCALE)


def key_of(table: rows.Table, row: SavedRow) -> str:
    """Today's key for a row of that workbook, where the scale had none."""
    question = row.shown(rows.QUESTION)
    if table is rows.SCALE and rows.KEY not in row.cells:
        return f"c1-{digest(f'{row.shown(rows.SUBJECT)} {question}')}"
    found = _KEY.fullmatch(row.shown(rows.KEY))
    if found and found[2] == rows.label(row.shown(rows.PUPIL), question)[:4]:
        return f"c1-{digest(f'{found[1]} {question}')}"
    return ""


def _key(question: str) -> str:
    return question.removeprefix("Question ")


def _copy(entry: Any, index: Any) -> Copy:
    kept = {
        name: entry[name] for name in ("file", "content", "typed", "subject", "refusal", "doubts")
    }
    copy = Copy(place=Place(*entry["place"]), **kept)
    copy.key = digest(f"{copy.file}\n{copy.content}")
    copy.edition = entry["batch"] - index["batch"] + 1
    copy.feedback = "" if copy.refusal else copy.key
    copy.status = Status.RETIRED if entry["retired"] else Status.HANDED_IN
    for question, saved in entry["answers"].items():
        answer = copy.answers[_key(question)] = Answer(**saved)
        copy.is_worked |= answer.attempted
        if answer.attempted and not answer.passed and question == _key(question):
            answer.group = digest(answer.text)  # how it behaves was not kept
    if choice := index["choices"].get(copy.key):
        copy.attributed_to, copy.keep, batch = choice
        copy.kept_in = max(copy.edition, batch - index["batch"] + 1)
    return copy


def _left_out(book: Book, copy: Copy) -> Subject:
    """After `--remplacer`, its sheet was not kept. Any will do, until the subject comes back."""
    sheet = homework(re.sub(r" \(\d+\)$", "", copy.subject), [assigned(book.course.exercises()[0])])
    return Subject(sheet, [name for name in copy.answers if not is_open(name)])


def _attribute(book: Book, roster: list[Listed]) -> None:
    register = Register(book)
    worksheets = [moodle.participants(s.worksheet) for s in book.subjects.values() if s.worksheet]
    if roster and not roster[0].number:
        register.enrol([row.name for row in roster])
    elif roster or worksheets:
        register.admit(roster or worksheets[-1])
    had_own_list, book.has_own_list = book.has_own_list, True  # only that worksheet was the list
    for accounts in worksheets:
        register.admit(accounts)
    book.has_own_list = had_own_list
    for copy, (owners, concerns) in register.attribute_again(book.copies.values()):
        copy.sender, copy.concerns = owners[0], concerns
        copy.owners = register.people(copy.attributed_to) or owners


def _count(book: Book, edits: _Edits) -> None:
    """What was typed on a pupil's other versions held on the one that counted."""
    versions, repeats = defaultdict(list), []
    for copy in sorted(book.copies.values(), key=lambda copy: copy.edition):
        for pupil in copy.owners if copy.subject else ():
            versions[copy.subject, pupil].append(copy)
    for (subject, pupil), copies in versions.items():
        live = [copy for copy in copies if copy.status is not Status.RETIRED]
        repeats += [c for c in live if any(_repeats(c, other) for other in live)]
        if rivals := [copy for copy in live if copy.keep is not False and copy not in repeats]:
            book.subjects[subject].counted[pupil] = max(
                rivals, key=lambda c: _merit(book, c, pupil)
            ).key
    for (subject, pupil), copies in versions.items():
        best = book.copies.get(book.subjects[subject].counted.get(pupil, ""))
        idle = [copy for copy in copies if not book.counts_for(copy)]
        sources = [*idle, best] if best else [c for c in idle if c.status is Status.RETIRED]
        typed = {question: e for copy in sources for question, e in edits[copy.key].items()}
        for holder in book.counts_for(best) if best else [pupil]:  # a pair had a single mark
            book.ledger = {key: e for key, e in book.ledger.items() if key[:2] != (subject, holder)}
            book.ledger |= {Key(subject, holder, question): e for question, e in typed.items()}
    for copy in book.live_copies():
        if copy in repeats and not book.counts_for(copy):
            copy.status = Status.RETIRED
        elif not book.counts_for(copy):
            book.ledger |= {on_file(copy, q): entry for q, entry in edits[copy.key].items()}


def _repeats(copy: Copy, other: Copy) -> bool:
    is_same = other.content == copy.content and other.owners[0] == copy.owners[0]
    return is_same and other.edition < copy.edition


def _merit(book: Book, copy: Copy, pupil: str) -> tuple[object, ...]:
    scale, near = scale_of(book, copy.subject), book.subjects[copy.subject].near
    answers = [(one.points, copy.answers.get(one.key, Answer())) for one in scale]
    points = sum(worth * (answer.passed or near * answer.near) for worth, answer in answers)
    is_own = copy.owners[0] == pupil or not copy.place.firm
    share = round(min(1, points / total(scale)), 6)
    return bool(copy.keep), not copy.refusal, is_own, copy.edition, share


def _record_rows(book: Book) -> None:
    standing = Standing(book)
    for subject, scale in standing.scale.items():
        for one in scale:
            cells: dict[str, Any] = {"points": one.points, "bonus": one.bonus}
            book.rows[digest(f"{cleaned(subject)} {one.name}")] = Written(
                subject, one.key, "", [], cells, []
            )
    for result in standing.results:
        copy = result.copy
        for line in (result.whole, *result.lines):
            cells = {"points": line.own.points, "comment": line.own.comment}
            if line.question.key == WHOLE:
                cells |= {"attributed_to": copy.attributed_to, "keep": copy.keep}
            doubts = [changed_since(line.question)] if line.changed else []
            written = Written(
                copy.subject, line.question.key, copy.key, result.counts_for, cells, doubts
            )
            book.rows[digest(f"{copy.key} {line.question.name}")] = written
