"""What can move a mark: which copy counts, whose it is, and what the teacher typed."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import names
from .book import Book, Copy, Entry, Key, Status, on_file


def versions(book: Book, subject: str, pupil: str) -> list[Copy]:
    """The pupil's copies that may count."""
    copies = (c for c in book.live_copies() if c.subject == subject and pupil in c.owners)
    return [c for c in copies if c.keep or (c.keep is None and c.status is Status.HANDED_IN)]


def elect(book: Book, subject: str, pupil: str, newcomers: Sequence[Copy] | None = None) -> None:
    """Records the copy that counts: one of `newcomers` or the present one, or else any version."""
    if not subject:
        return
    counted, rivals = book.subjects[subject].counted, versions(book, subject, pupil)
    present = [copy for copy in rivals if copy.key == counted.get(pupil)]
    if newcomers is not None:
        rivals = [*present, *(copy for copy in rivals if copy in newcomers)]
        for copy in present:
            _take_from_file(book, copy)
    if rivals:
        counted[pupil] = max(rivals, key=lambda copy: _merit(book, copy, pupil)).key
    else:
        counted.pop(pupil, None)


def _merit(book: Book, copy: Copy, pupil: str) -> tuple[object, ...]:
    """The teacher's latest choice, then work, then the pupil's own, the latest and the best."""
    chosen = (copy.kept_in,) if copy.keep else ()
    # A file that cannot be read may hold work, which an untouched notebook does not.
    work = copy.is_worked and not copy.refusal, bool(copy.refusal)
    is_own = pupil == copy.sender or not copy.place.firm or bool(copy.attributed_to)
    weights = {one.name: one.points for one in book.subjects[copy.subject].sheet.assignments}
    points = sum(weights.get(name, 0) for name, answer in copy.answers.items() if answer.passed)
    answers = copy.answers.values()
    best = points, sum(one.near for one in answers), sum(one.attempted for one in answers)
    # The digest breaks a tie whatever the files are called.
    return chosen, work, is_own, copy.edition, best, copy.content


def reassign(book: Book, copy: Copy, owners: list[str]) -> None:
    """What was typed on the copy follows it only from a namesake, or a name that is no pupil's."""
    former, copy.owners = copy.owners, owners
    name = book.pupils[owners[0]].name
    for pupil in (pupil for pupil in former if pupil not in owners):
        if _is_no_pupil(book, pupil, copy.subject):
            _hand_over(book, copy, pupil)
        elif names.same(book.pupils[pupil].name, name):
            # Not to the new owner, whose own copy may be about to leave in turn.
            leave_on_file(book, copy, pupil)
    for account in book.accounts:  # the teacher may have told it from a namesake's
        if account.number == copy.place.number and names.agree(account.name, name):
            book.accounts[account] = owners[0]
    for pupil in dict.fromkeys(former + owners):
        elect(book, copy.subject, pupil)


def typed_on(book: Book, copy: Copy, pupil: str) -> dict[Key, Entry]:
    found = ((key, entry) for key, entry in book.ledger.items() if key.holder == pupil)
    return {key: entry for key, entry in found if entry.copy == copy.key and not entry.is_blank}


def leave_on_file(book: Book, copy: Copy, pupil: str) -> None:
    for key in typed_on(book, copy, pupil):
        book.ledger[on_file(copy, key.question)] = book.ledger.pop(key)


def _hand_over(book: Book, copy: Copy, former: str) -> None:
    """A name that may be several pupils' passes on only what was typed on this very copy."""
    listed = [book.pupils[pupil].name for pupil in book.roster]
    pupil = book.pupils[former]
    is_one_person = listed and not pupil.listed_in and not names.candidates(pupil.name, listed)
    for key, entry in list(book.ledger.items()):
        is_theirs = (key.subject, key.holder) == (copy.subject, former)
        if is_theirs and (is_one_person or entry.copy == copy.key):
            for own in (key._replace(holder=owner) for owner in copy.owners):
                book.ledger[own] = book.ledger.get(own, Entry()).over(entry)


def _is_no_pupil(book: Book, pupil: str, subject: str) -> bool:
    if book.roster:
        return pupil not in book.roster
    return not book.pupils[pupil].listed_in and not versions(book, subject, pupil)


def entry_for(book: Book, copy: Copy, pupil: str, question: str) -> Entry:
    """The pupil's entry, under whatever was typed on this file while it counted for nobody."""
    entry = book.ledger.get(Key(copy.subject, pupil, question), Entry())
    return book.ledger.get(on_file(copy, question), Entry()).over(entry)


def record(
    book: Book, copy: Copy, pupils: Iterable[str], question: str, typed: dict[str, Any]
) -> None:
    """Records the `typed` fields of an entry for each pupil, or with none, on the file alone."""
    _take_from_file(book, copy)
    fields: dict[str, Any] = typed | {"copy": copy.key, "about": copy.about(question)}
    keys = [Key(copy.subject, pupil, question) for pupil in pupils] or [on_file(copy, question)]
    for key in keys:
        book.ledger[key] = book.ledger.get(key, Entry())._replace(**fields)


def _take_from_file(book: Book, copy: Copy) -> None:
    """What is in force on a copy that counts becomes its pupils', to outlast that copy."""
    pupils = book.counts_for(copy)
    for question in [key.question for key in book.ledger if pupils and key.holder == copy.key]:
        for pupil in pupils:
            book.ledger[Key(copy.subject, pupil, question)] = entry_for(book, copy, pupil, question)
        del book.ledger[on_file(copy, question)]
