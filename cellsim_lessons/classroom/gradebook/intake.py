"""Files a batch of marked copies in the book."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count

from ..sheets import Sheet, lessons
from . import ledger
from .batch import Marked
from .book import WHOLE, Book, Copy, Entry, Key, Status, Subject, digest
from .pupils import Register
from .purpose import handed_in_for


def retire(book: Book) -> None:
    """For `--remplacer`: only what the teacher decided stays, and waits for its pupil or file."""
    for copy in book.copies.values():
        copy.status = Status.RETIRED
    book.subjects = {
        key: Subject(old.sheet, old.exercises, scale=old.scale)
        for key, old in book.subjects.items()
    }
    book.roster, book.has_own_list = [], False


def take_in(
    book: Book, marked: Sequence[Marked], register: Register, named: Collection[str], vote: bool
) -> dict[str, Sheet]:
    """Returns the subjects that the batch was handed in for, with the sheets that it answers.

    If any sheet is `named`, no other is among them. With `vote`, the copies choose among them.
    """
    batch, sheets = [one.copy for one in marked], _set_subjects(book, marked)
    for copy, (owners, concerns) in zip(batch, register.attribute(batch), strict=True):
        copy.sender, copy.owners, copy.concerns = owners[0], owners, concerns
    subjects = [key for key, sheet in sheets.items() if not named or sheet.name in named]
    if vote:
        subjects = handed_in_for(book, [copy for copy in batch if copy.subject in subjects])
    for key in sorted(subjects, key=lambda key: sheets[key].name):
        if not book.subjects[key].counted:  # its column comes last, even if a stray came earlier
            book.subjects[key] = book.subjects.pop(key)
    for copy in batch:
        if copy.subject and copy.subject not in subjects:
            copy.status = Status.STRAY
    _place_unread(book, marked, subjects)
    newcomers = []
    if subjects and not any(subject.counted for subject in book.subjects.values()):
        newcomers = [copy for copy in book.live_copies() if not copy.subject]
        for copy in newcomers:  # they came before any copy that could be read
            copy.subject = subjects[0]
    newcomers += _filed(book, list(_wanted(book, batch)))
    for subject in filter(None, [*subjects, *(copy.subject for copy in newcomers)]):
        _name(book, book.subjects[subject])
    for subject, pupil in dict.fromkeys((c.subject, p) for c in newcomers for p in c.owners):
        ledger.elect(book, subject, pupil, newcomers)
    return {subject: sheets[subject] for subject in subjects}


def _set_subjects(book: Book, marked: Sequence[Marked]) -> dict[str, Sheet]:
    contents: dict[Sheet, set[str]] = {}
    for copy, sheet, _ in marked:
        if sheet:
            contents.setdefault(sheet, set()).add(copy.content)
    keys = {sheet: _subject(book, sheet, contents[sheet]) for sheet in contents}
    for copy, sheet, _ in marked:
        copy.subject = keys[sheet] if sheet else ""
    return {key: sheet for sheet, key in keys.items()}


def _subject(book: Book, sheet: Sheet, contents: set[str]) -> str:
    """Two homeworks with one title are two subjects, unless the same files answer both."""
    answered = {c.subject for c in book.copies.values() if c.content in contents and not c.refusal}
    lesson = lessons(book.course).get(sheet.name)
    for key, subject in book.subjects.items():
        old, new = set(subject.exercises), set(sheet.names)
        # A lesson may have gained an exercise, or be known only from a stray.
        is_free = lesson and (not subject.counted or (old < new and sheet == lesson))
        if subject.sheet.name == sheet.name and (old == new or is_free or key in answered):
            if not subject.counted:
                subject.sheet, subject.exercises = sheet, sheet.names
            return key
    key = f"s{len(book.subjects)}"
    book.subjects[key] = Subject(sheet, sheet.names)
    return key


def _name(book: Book, subject: Subject) -> None:
    taken, title = {other.name for other in book.subjects.values()}, subject.sheet.name
    options = (f"{title} ({rank})" if rank > 1 else title for rank in count(1))
    subject.name = subject.name or next(name for name in options if name not in taken)


def _place_unread(book: Book, marked: Sequence[Marked], subjects: list[str]) -> None:
    """A file that answers no known sheet goes to the first likely subject that its sender lacks."""
    sent = {(one.copy.sender, one.copy.subject) for one in marked}
    sent |= {(pupil, key) for key, subject in book.subjects.items() for pupil in subject.counted}
    latest = [key for key, subject in reversed(book.subjects.items()) if subject.counted]
    for copy, sheet, is_notebook in marked:
        # Given alone, a PDF is a late copy, but an unknown notebook is of an unknown subject.
        if not sheet and (likely := subjects or ([] if is_notebook else latest)):
            copy.subject = next((s for s in likely if (copy.sender, s) not in sent), likely[0])


def _wanted(book: Book, batch: Sequence[Copy]) -> Iterator[Copy]:
    """A stray that merely came along is left out, unless it is all that its sender sent."""
    served = {c.sender for c in batch if c.status is Status.HANDED_IN and not c.refusal}
    heard = served | {copy.sender for copy in batch if copy.is_worked}
    for copy in batch:
        if copy.status is Status.STRAY:
            known = [
                other.about(WHOLE) for other in ledger.versions(book, copy.subject, copy.sender)
            ]
            if copy.sender in served and copy.about(WHOLE) in known:
                continue
            if copy.sender in heard and not (copy.is_worked or copy.refusal):
                continue
            heard.add(copy.sender)
        yield copy


def _filed(book: Book, batch: Sequence[Copy]) -> Iterator[Copy]:
    """Yields those that may now count. A file that was here already is only marked again."""
    known = list(book.copies.values())
    for copy in batch:
        copy.edition = book.edition + 1
        if twins := [old for old in known if _is_twin(book, old, copy)]:
            old = max(twins, key=lambda old: (old.status is copy.status, old.file == copy.file))
            known.remove(old)
            yield from _marked_again(book, old, copy)
        else:
            copy.key = digest(f"{copy.content} {len(book.copies)}")
            book.copies[copy.key] = copy
            yield copy


def _is_twin(book: Book, old: Copy, new: Copy) -> bool:
    if old.content != new.content or (old.status, new.status) == (Status.HANDED_IN, Status.STRAY):
        return False
    if old.subject != new.subject and not (
        old.refusal or new.refusal or old.status is Status.RETIRED
    ):
        return False
    is_nameless = not book.pupils[old.sender].name and not book.pupils[new.sender].name
    return old.sender == new.sender or old.file == new.file or is_nameless


def _marked_again(book: Book, old: Copy, new: Copy) -> Iterator[Copy]:
    """The copy keeps what was decided about it, and is yielded if its standing has changed."""
    if new.refusal and not old.refusal and old.status is not Status.RETIRED:
        return  # a manifest that was forgotten this time takes no mark away
    _keep_group_entries(book, old, new)
    copy = book.copies[old.key] = replace(
        old,
        refusal=new.refusal,
        doubts=new.doubts,
        answers=new.answers,
        feedback=new.feedback,
        is_worked=new.is_worked,
        status=new.status,
    )
    if old.status is Status.RETIRED:
        copy.file, copy.place = new.file, new.place
    if old.status is Status.STRAY and new.status is not Status.STRAY:
        copy.edition = new.edition
    if old.status is Status.RETIRED or not new.refusal:
        copy.subject = new.subject
    for pupil in old.owners if copy.subject != old.subject else ():
        ledger.elect(book, old.subject, pupil)
    if (old.status, old.subject, old.refusal) != (copy.status, copy.subject, copy.refusal):
        yield copy


def _keep_group_entries(book: Book, old: Copy, new: Copy) -> None:
    """New cases make new groups. What an answer had from its old group becomes its pupils' own."""
    for question, answer in new.answers.items():
        before = old.answers.get(question, answer).group
        shared = book.ledger.get(Key(old.subject, before, question), Entry())
        if answer.group in ("", before) or shared.is_blank:
            continue
        for key in (
            Key(old.subject, pupil, question) for pupil in book.counts_for(old) or old.owners
        ):
            book.ledger[key] = book.ledger.get(key, Entry()).over(
                shared._replace(about=new.about(question))
            )
