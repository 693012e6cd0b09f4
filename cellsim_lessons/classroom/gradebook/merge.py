"""Brings a batch of copies, and the class lists that come with it, into the book."""

from collections import Counter
from collections.abc import Sequence
from itertools import count

from ..sheets import Sheet, lessons
from . import names
from .batch import Marked
from .book import Book, Copy, Subject
from .pupils import Register
from .roster import Roster


def retire(book: Book, marked: Sequence[Marked]) -> None:
    """For `--remplacer`: of the earlier marking, only what the teacher typed stays."""
    new = {copy.key: copy for copy, _ in marked}
    gone = {key: copy for key, copy in book.copies.items() if key not in new}
    arrived = [copy for key, copy in new.items() if key not in book.copies]
    for key, copy in gone.items():
        twins = [other for other in arrived if _is_moved(copy, other)]
        if len(twins) == 1 and key in book.choices:
            book.choices[twins[0].key] = book.choices[key]
        if len(twins) == 1 and key in book.edits:
            book.edits[twins[0].key] = book.edits.pop(key)
        copy.retired = True
    book.copies = {key: copy for key, copy in gone.items() if key in book.edits}
    book.subjects, book.roster = {}, []


def _is_moved(old: Copy, new: Copy) -> bool:
    """Whether it is the same file under more or fewer folders, as when a zip is unpacked."""
    short, long = sorted((old.file, new.file), key=len)
    return old.content == new.content and long.endswith(f"/{short}")


def add(
    book: Book,
    marked: Sequence[Marked],
    assigned: Sequence[Sheet],
    rosters: Sequence[Roster],
    near: float | None,
) -> list[str]:
    """Adds the copies and the class lists to `book`, and returns notices for the teacher."""
    for copy, sheet in marked:
        if sheet:
            copy.subject = _subject(book, sheet, sheet in assigned)
            if near is not None:
                book.subjects[copy.subject].near = near
        if (known := book.copies.get(copy.key)) and not known.retired:
            copy.batch = known.batch
        book.copies[copy.key] = copy
    batch = [copy for copy, _ in marked]
    if plain := [listed for r in rosters if not r.worksheet for listed in r.pupils]:
        book.roster = plain
    _guess_subjects(book, batch)
    served = [_attach(book, roster, batch) for roster in rosters if roster.worksheet]
    if served and not any(copy.subject in subjects for copy in batch for subjects in served):
        return ["Ces copies ne viennent pas du devoir Moodle dont vous donnez le formulaire."]
    return []


def _subject(book: Book, sheet: Sheet, is_assigned: bool) -> str:
    """The sheet's name in `book`, which is numbered when two homeworks bear the same title."""
    for rank in count(1):
        name = f"{sheet.name} ({rank})" if rank > 1 else sheet.name
        known = book.subjects.setdefault(name, Subject(sheet))
        old, new = set(known.sheet.names), set(sheet.names)
        if old == new or (old < new and sheet.name in lessons(book.course) and not is_assigned):
            break
    if is_assigned:
        known.sheet, known.assigned = sheet, True
    return name


def _guess_subjects(book: Book, batch: Sequence[Copy]) -> None:
    """Gives each unreadable file the batch's commonest subject that its owner has no copy of."""
    register = Register(book)
    owners = {copy.key: register.attribute(copy)[0][0] for copy in book.copies.values()}
    marked = [copy for copy in book.copies.values() if not (copy.refusal or copy.retired)]
    done = {(owners[copy.key], copy.subject) for copy in marked}
    met = Counter(copy.subject for copy in batch if not copy.refusal).most_common()
    likely = [name for name, n in met if 2 * n >= met[0][1]] or [*reversed(book.subjects)] or [""]
    for copy in (*batch, *(copy for copy in book.copies.values() if not copy.subject)):
        if copy.refusal:
            lacking = (name for name in likely if (owners[copy.key], name) not in done)
            copy.subject = next(lacking, likely[0])


def _attach(book: Book, roster: Roster, batch: Sequence[Copy]) -> set[str]:
    """Gives a Moodle worksheet to the subjects whose copies bear its numbers, and returns them."""
    known = {listed.number: listed.name for listed in roster.pupils}
    groups = {listed.group for listed in roster.pupils}
    served = {
        copy.subject
        for copy in book.copies.values()
        if not (copy.retired or copy.refusal)
        and names.agree(copy.place.name, known.get(copy.place.number, ""))
    } or {
        copy.subject
        for copy in batch
        if not copy.refusal and (not copy.place.number or copy.place.name in groups)
    }
    for name in served:
        book.subjects[name].worksheet = roster.worksheet
    if not served and not book.roster:  # it is still a class list
        book.roster = roster.pupils
    return served
