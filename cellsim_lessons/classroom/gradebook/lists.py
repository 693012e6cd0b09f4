"""Brings class lists and Moodle's worksheets into the book. Each function yields its notices."""

from collections.abc import Collection, Iterator, Sequence

from ...common.french import plural
from . import ledger, names
from .book import Book, Status
from .pupils import Register
from .roster import Roster

_MAX_SKIPPED = 12


def enrol(book: Book, rosters: Sequence[Roster]) -> Iterator[str]:
    register, before = Register(book), list(book.roster)
    if rows := [row for roster in rosters if not roster.worksheet for row in roster.pupils]:
        register.enrol(rows)
    admitted = [p for roster in rosters if roster.worksheet for p in register.admit(roster.pupils)]
    if book.roster != before:
        first, last = register.name(book.roster[0]), register.name(book.roster[-1])
        yield f"Liste : {plural(len(book.roster), 'élève')}, de {first} à {last}"
    if skipped := [text for roster in rosters for text in roster.skipped]:
        shown = ", ".join(f"« {text} »" for text in skipped[:_MAX_SKIPPED])
        more = f" et {len(skipped) - _MAX_SKIPPED} de plus" if len(skipped) > _MAX_SKIPPED else ""
        yield f"  {plural(len(skipped), 'ligne ignorée', 'lignes ignorées')} : {shown}{more}"
    if gone := [register.name(pupil) for pupil in before if register.is_unlisted(pupil)]:
        yield f"  ne sont plus dans la liste : {', '.join(gone)}"
    if others := [register.name(pupil) for pupil in admitted if register.is_unlisted(pupil)]:
        yield f"  dans Moodle, sans ligne certaine dans la liste : {', '.join(others)}"


def attribute_unknown(book: Book) -> None:
    """A new list may know the authors of copies that no list knew."""
    register = Register(book)
    unknown = [
        c for c in book.copies.values() if not all(book.pupils[p].was_listed for p in c.owners)
    ]
    for copy, (owners, concerns) in register.attribute_again(unknown):
        chosen = register.people(copy.attributed_to) or owners
        if chosen != copy.owners and not any(map(register.is_unlisted, chosen)):
            copy.sender, copy.concerns = owners[0], concerns
            ledger.reassign(book, copy, chosen)


def attach(book: Book, rosters: Sequence[Roster], subjects: Collection[str]) -> Iterator[str]:
    """Gives each worksheet to those of the run's `subjects` whose copies do not rule it out."""
    for roster in (roster for roster in rosters if roster.worksheet):
        served = [subject for subject in subjects if _fits(book, roster, subject)]
        for subject in served:
            book.subjects[subject].worksheet = roster.worksheet
        if not served:
            yield "Ces copies ne viennent pas du devoir Moodle dont vous donnez le formulaire."


def _fits(book: Book, roster: Roster, subject: str) -> bool:
    known = {row.number: row.name for row in roster.pupils}
    groups = {row.group for row in roster.pupils}
    places = [
        copy.place
        for copy in book.copies.values()
        if copy.subject == subject and copy.status is Status.HANDED_IN
        if copy.place.number.isdigit() and copy.place.name not in groups
    ]
    return not places or any(names.agree(p.name, known.get(p.number, "")) for p in places)
