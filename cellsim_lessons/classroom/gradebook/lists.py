"""Brings class lists and Moodle's worksheets into the book."""

from collections.abc import Collection, Iterable, Sequence

from ...common.french import plural
from . import ledger, moodle, names
from .book import Book, Copy, Listed, Status
from .pupils import Register
from .roster import Roster

_MAX_SKIPPED = 12


def enrol(book: Book, rosters: Sequence[Roster]) -> list[str]:
    """Returns its notices."""
    register, notices = Register(book), []
    before = {pupil: register.name(pupil) for pupil in book.roster}
    if rows := [row.name for roster in rosters if not roster.worksheet for row in roster.pupils]:
        register.enrol(rows)
    admitted = [p for roster in rosters if roster.worksheet for p in register.admit(roster.pupils)]
    if book.roster != list(before) or rows:
        first, last = register.name(book.roster[0]), register.name(book.roster[-1])
        notices.append(f"Liste : {plural(len(book.roster), 'élève')}, de {first} à {last}")
    if skipped := [text for roster in rosters for text in roster.skipped]:
        shown = ", ".join(f"« {text} »" for text in skipped[:_MAX_SKIPPED])
        more = f" et {len(skipped) - _MAX_SKIPPED} de plus" if len(skipped) > _MAX_SKIPPED else ""
        notices.append(
            f"  {plural(len(skipped), 'ligne ignorée', 'lignes ignorées')} : {shown}{more}"
        )
    for pupil, name in before.items():
        if not names.same(name, register.name(pupil)):
            notices.append(f"  {name} devient {register.name(pupil)}")
    if gone := [name for pupil, name in before.items() if register.is_unlisted(pupil)]:
        notices.append(f"  ne sont plus dans la liste : {', '.join(gone)}")
        notices.append(
            "  Si son nom a changé, attribuez à l'élève une de ses copies : les autres suivront."
        )
    if others := [register.name(pupil) for pupil in admitted if register.is_unlisted(pupil)]:
        notices.append(f"  dans Moodle, sans ligne certaine dans la liste : {', '.join(others)}")
    return notices


def attribute_again(book: Book) -> None:
    """A new list may know authors and partners whom no list knew. It takes a copy from no pupil."""
    register = Register(book)
    groups = {
        row.group for one in book.subjects.values() for row in moodle.participants(one.worksheet)
    }
    unsure = [
        copy
        for copy in book.copies.values()
        if copy.concerns or copy.place.name in groups or any(map(register.is_unlisted, copy.owners))
    ]
    for copy, (found, concerns) in register.attribute_again(unsure):
        owners = register.people(copy.attributed_to) or found
        kept = {pupil for pupil in copy.owners if book.pupils[pupil].listed_in}
        if kept <= {*owners} and not any(map(register.is_unlisted, owners)):
            copy.sender, copy.concerns = found[0], concerns
            if owners != copy.owners:
                ledger.reassign(book, copy, owners)


def assignments_of(book: Book, accounts: Collection[Listed]) -> dict[str, bool]:
    """For each subject that has a Moodle assignment, whether these accounts are from that one."""
    found = {}
    for key, subject in book.subjects.items():
        copies = (book.copies[copy] for copy in subject.counted.values())
        if known := moodle.participants(subject.worksheet) or accounts_of(copies):
            found[key] = any(_is_among(account, known) for account in accounts)
    return found


def accounts_of(copies: Iterable[Copy]) -> list[Listed]:
    """Their Moodle accounts. A stray's belongs to another subject's assignment."""
    places = (copy.place for copy in copies if copy.status is Status.HANDED_IN)
    return [Listed(place.name, place.number) for place in places if place.number.isdigit()]


def attach(book: Book, rosters: Sequence[Roster], subjects: Collection[str]) -> list[str]:
    """Gives each worksheet to those of the run's `subjects` that it fits, and returns notices."""
    notices = []
    for roster in (roster for roster in rosters if roster.worksheet):
        served = [subject for subject in subjects if _fits(book, roster, subject)]
        for subject in served:
            book.subjects[subject].worksheet = roster.worksheet
        if subjects and not served:
            notices.append(
                "Ces copies ne viennent pas du devoir Moodle dont vous donnez le formulaire."
            )
    return notices


def _fits(book: Book, roster: Roster, subject: str) -> bool:
    """Whether most copies are from that assignment or, if none can tell, it is no other's."""
    groups = {row.group for row in roster.pupils}
    accounts = accounts_of(copy for copy in book.copies.values() if copy.subject == subject)
    if accounts := [account for account in accounts if account.name not in groups]:
        return 2 * sum(_is_among(one, roster.pupils) for one in accounts) > len(accounts)
    found = assignments_of(book, roster.pupils)
    return found.get(subject) or not any(found.values())


def _is_among(account: Listed, others: Iterable[Listed]) -> bool:
    return any(o.number == account.number and names.agree(o.name, account.name) for o in others)
