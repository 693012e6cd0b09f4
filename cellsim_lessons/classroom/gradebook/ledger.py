"""What can move a mark: which copy counts, whose it is, and what the teacher typed."""

from collections.abc import Iterable, Sequence
from typing import Any

from . import names
from .book import Book, Copy, Entry, Key, Status
from .pupils import Register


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
    if any(copy.is_worked for copy in present):
        rivals = [copy for copy in rivals if copy.is_worked or copy.keep]
    if rivals:
        counted[pupil] = max(rivals, key=lambda copy: _merit(book, copy, pupil)).key
    else:
        counted.pop(pupil, None)


def _merit(book: Book, copy: Copy, pupil: str) -> tuple[object, ...]:
    """The teacher's latest choice, then the pupil's own upload, then the latest, then the best."""
    chosen = (copy.chosen_in,) if copy.keep else ()
    is_own = pupil == copy.sender or not copy.place.firm or bool(copy.attributed_to)
    weights = {one.name: one.points for one in book.subjects[copy.subject].sheet.assignments}
    points = sum(weights.get(name, 0) for name, answer in copy.answers.items() if answer.passed)
    answers = copy.answers.values()
    best = points, sum(one.near for one in answers), sum(one.attempted for one in answers)
    # The digest breaks a tie whatever the files are called.
    return chosen, not copy.refusal, is_own, copy.is_worked, copy.edition, best, copy.content


def reassign(book: Book, copy: Copy, owners: list[str]) -> None:
    """What was typed on the copy follows it only from a name that was no pupil's."""
    former, copy.owners = copy.owners, owners
    for pupil in former:
        if pupil not in owners and _was_a_misreading(book, pupil, copy.subject):
            _hand_over(book, copy, pupil)
    for pupil in dict.fromkeys(former + owners):
        elect(book, copy.subject, pupil)


def _was_a_misreading(book: Book, pupil: str, subject: str) -> bool:
    if book.roster:
        return pupil not in book.roster
    return not book.pupils[pupil].was_listed and not versions(book, subject, pupil)


def _hand_over(book: Book, copy: Copy, former: str) -> None:
    for key, entry in list(book.ledger.items()):
        if key.holder == former and entry.copy == copy.key:
            for pupil in copy.owners:
                own = key._replace(holder=pupil)
                book.ledger[own] = book.ledger.get(own, Entry()).over(entry)
    # The teacher has told this account from a namesake's, and Moodle's worksheet can go by that.
    for account, holder in book.accounts.items():
        is_the_copys = holder == former and account.number == copy.place.number
        if is_the_copys and names.agree(account.name, Register(book).name(copy.owners[0])):
            book.accounts[account] = copy.owners[0]


def entry_for(book: Book, copy: Copy, pupil: str, question: str) -> Entry:
    """The pupil's entry, under whatever was typed on this file while it counted for nobody."""
    entry = book.ledger.get(Key(copy.subject, pupil, question), Entry())
    return book.ledger.get(Key("", copy.key, question), Entry()).over(entry)


def record(
    book: Book, copy: Copy, pupils: Iterable[str], question: str, typed: dict[str, Any]
) -> None:
    """Records the `typed` fields of an entry for each pupil, or with none, on the file alone."""
    fields: dict[str, Any] = typed | {"copy": copy.key, "about": copy.about(question)}
    on_file = Key("", copy.key, question)
    keys = [Key(copy.subject, pupil, question) for pupil in pupils]
    for key in keys or [on_file]:
        book.ledger[key] = book.ledger.get(key, Entry())._replace(**fields)
    if keys and on_file in book.ledger:  # or it would hide what has just been typed over it
        blanks = {name: Entry._field_defaults[name] for name in typed}
        book.ledger[on_file] = book.ledger[on_file]._replace(**blanks)
