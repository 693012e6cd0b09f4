"""Files a batch of marked copies in the book."""

from collections.abc import Iterator, Sequence
from itertools import count

from ..sheets import Sheet, lessons
from . import ledger
from .batch import Marked
from .book import WHOLE, Book, Copy, Entry, Key, Status, Subject, digest
from .lists import accounts_of, assignments_of
from .pupils import Register
from .purpose import handed_in_for

_DECIDED: tuple[str, ...] = ("key", "sender", "owners", "concerns", "settled")
_DECIDED += ("attributed_to", "attributed_in", "keep", "kept_in")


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
    book: Book, marked: Sequence[Marked], register: Register, named: Sequence[Sheet], vote: bool
) -> dict[str, Sheet]:
    """Returns the subjects that the batch was handed in for, with the sheets that it answers.

    If any sheet is `named`, no other is among them. With `vote`, the copies choose among them.
    """
    batch, sheets = [one.copy for one in marked], _set_subjects(book, marked)
    for copy, (owners, concerns) in zip(batch, register.attribute(batch), strict=True):
        copy.sender, copy.owners, copy.concerns = owners[0], owners, concerns
    assignments = assignments_of(book, accounts_of(batch))
    titles = {sheet.name for sheet in named}
    subjects = [key for key, sheet in sheets.items() if not named or sheet.name in titles]
    if vote:
        voters = [copy for copy in batch if copy.subject in subjects]
        subjects = handed_in_for(book, voters, assignments, bool(register.participants))
    if not sheets and len(named) == 1:  # nothing can be read, but the options say what it is
        sheets = {_subject(book, named[0], set()): named[0]}
        subjects = list(sheets)
    for key in sorted(subjects, key=lambda key: sheets[key].name):
        if not book.subjects[key].counted:  # its column comes last, even if a stray came earlier
            book.subjects[key] = book.subjects.pop(key)
    for copy in batch:
        if copy.subject and copy.subject not in subjects:
            copy.status = Status.STRAY
    _place_unread(book, marked, subjects, assignments)
    newcomers = _waiting_for_a_subject(book, subjects) + _filed(book, list(_wanted(book, batch)))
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


def _place_unread(
    book: Book, marked: Sequence[Marked], subjects: list[str], assignments: dict[str, bool]
) -> None:
    """A file that answers no known sheet goes to the first likely subject that its sender lacks."""
    sent = {(one.copy.sender, one.copy.subject) for one in marked}
    sent |= {(pupil, key) for key, subject in book.subjects.items() for pupil in subject.counted}
    for copy, sheet, is_notebook in marked:
        likely = subjects or [subject for subject, is_its in assignments.items() if is_its]
        if not (likely or is_notebook or (assignments and accounts_of([copy]))):
            # A PDF that is given alone is a late copy.
            likely = [key for key, subject in reversed(book.subjects.items()) if subject.counted]
        if likely and not sheet:
            copy.subject = next((s for s in likely if (copy.sender, s) not in sent), likely[0])


def _waiting_for_a_subject(book: Book, subjects: list[str]) -> list[Copy]:
    """The broken files that came before any copy that could be read go to the first subject."""
    if not subjects or any(subject.counted for subject in book.subjects.values()):
        return []
    copies = [copy for copy in book.live_copies() if not (copy.subject or copy.is_worked)]
    for copy in copies:
        copy.subject = subjects[0]
    return copies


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


def _filed(book: Book, batch: Sequence[Copy]) -> list[Copy]:
    """Returns those that may now count. A file that was here already is only marked again."""
    known, newcomers = list(book.copies.values()), []
    for copy in batch:
        copy.key, copy.edition = digest(f"{copy.content} {len(book.copies)}"), book.edition + 1
        twins = [old for old in known if _is_twin(book, old, copy)]
        old = max(
            twins, key=lambda o: (o.status is copy.status, o.sender == copy.sender), default=None
        )
        if old:
            known.remove(old)
            if copy.refusal and not old.refusal and old.status is not Status.RETIRED:
                continue  # a manifest that was forgotten this time takes no mark away
            _take_over(book, old, copy)
        book.copies[copy.key] = copy
        if old and old.subject != copy.subject:  # it could not be read, and was misfiled
            for pupil in old.owners:
                ledger.leave_on_file(book, copy, pupil)
                ledger.elect(book, old.subject, pupil)
        if not old or _standing(old) != _standing(copy):
            newcomers.append(copy)
    return newcomers


def _standing(copy: Copy) -> tuple[Status, str, str]:
    return copy.status, copy.subject, copy.refusal


def _is_twin(book: Book, old: Copy, new: Copy) -> bool:
    """Whether it is the same file, handed in by the same pupil for the same subject."""
    if old.content != new.content or (old.status, new.status) == (Status.HANDED_IN, Status.STRAY):
        return False
    has_moved = old.subject and new.subject and old.subject != new.subject
    if has_moved and bool(old.refusal) == bool(new.refusal) and old.status is not Status.RETIRED:
        return False
    if old.place.kind == new.place.kind == "account" and old.place.name == new.place.name:
        # Only Moodle's numbers tell two namesakes apart from one export to the next.
        is_renumbered = new.place.number.isdigit() and old.place.number != new.place.number
        return not is_renumbered or old.sender == new.sender
    is_nameless = not book.pupils[old.sender].name and not book.pupils[new.sender].name
    return old.sender == new.sender or old.file == new.file or is_nameless


def _take_over(book: Book, old: Copy, new: Copy) -> None:
    """The copy keeps all that was decided about it."""
    for name in _DECIDED:
        setattr(new, name, getattr(old, name))
    if old.status is not Status.RETIRED:
        new.file, new.subject = old.file, new.subject or old.subject
    if old.status is not Status.STRAY or new.status is Status.STRAY:
        new.edition = old.edition
    for question, answer in new.answers.items():
        # New cases make new groups, but an answer stays in a group that the teacher has marked.
        group = old.answers.get(question, answer).group
        shared = book.ledger.get(Key(old.subject, group, question), Entry())
        if answer.group and not shared.is_blank:
            answer.group = group
