"""Which subjects a batch was handed in for. A copy of any other waits for the teacher."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence, Set
from enum import IntEnum

from .book import Book, Copy, Status

_GROUP = 3  # so many pupils do not upload the same wrong file


class _Novelty(IntEnum):
    """What a copy is to the book. In a whole folder, a higher one is likelier to be meant."""

    STRAY = 0  # it has come along before
    VERSION = 1
    FIRST = 2  # its subject was never marked
    LATE = 3
    PROVEN = 4  # it comes from its subject's own Moodle assignment


def handed_in_for(
    book: Book, copies: Sequence[Copy], assignments: Mapping[str, bool], has_worksheet: bool
) -> list[str]:
    """The subjects, the main one first. Each sender has a vote.

    `assignments` says, of the subjects that have one in Moodle, whether the batch comes from it.
    """
    copies = [c for c in copies if not _is_ruled_out(book, c, assignments, has_worksheet)]
    if not (offers := _offers(copies)):
        return []
    votes = Counter(subject for offer in offers.values() for subject in offer)
    alone = Counter(subject for offer in offers.values() if len(offer) == 1 for subject in offer)
    common = {subject for subject in votes if 2 * votes[subject] > len(offers)}
    offered = [copy for copy in copies if copy.subject in offers.get(copy.sender, ())]
    novelty = {s: _usual(book, [copy for copy in offered if copy.subject == s]) for s in votes}
    for subject in _passed_over(book, votes.keys() - alone.keys(), len(offers)):
        novelty[subject] = _Novelty.STRAY, 0
    novelty |= {subject: (_Novelty.PROVEN, 0) for subject in votes if assignments.get(subject)}
    least = _GROUP if any(copy.place.kind == "account" for copy in copies) else 1

    def likelihood(subject: str) -> tuple[object, ...]:
        is_new = subject in alone and novelty[subject][0] is _Novelty.FIRST
        return subject in common, alone[subject], is_new, novelty[subject], votes[subject]

    def is_meant_too(subject: str) -> bool:
        if subject in common:  # several were collected at once, or everyone sent a whole folder
            return novelty[subject] == novelty[main]
        kind, main_kind = novelty[subject][0], novelty[main][0]
        if kind is main_kind is _Novelty.PROVEN:
            return subject in alone
        is_marked = kind in (_Novelty.VERSION, _Novelty.PROVEN)
        if kind is _Novelty.STRAY or (is_marked and main_kind is _Novelty.FIRST):
            return False
        return alone[subject] >= least and (not common or 5 * alone[subject] >= len(offers))

    main, *others = sorted(sorted(votes), key=likelihood, reverse=True)
    return [main, *filter(is_meant_too, others)]


def _is_ruled_out(
    book: Book, copy: Copy, assignments: Mapping[str, bool], has_worksheet: bool
) -> bool:
    """Outside its subject's assignment, a copy counts only if the batch may be a catch-up."""
    if assignments.get(copy.subject, True):
        return False
    is_a_version = copy.sender in book.subjects[copy.subject].counted
    is_uploaded = copy.place.number.isdigit()
    return any(assignments.values()) or (has_worksheet and is_uploaded and is_a_version)


def _passed_over(book: Book, subjects: Set[str], senders: int) -> set[str]:
    """A few pupils' folders start no lesson that comes before one that the class handed in."""
    order = [path.stem for path in book.course.notebooks()]
    marked = [one.sheet.name for one in book.subjects.values() if len(one.counted) > senders]
    last = max((order.index(name) for name in marked if name in order), default=0)
    unmarked = (subject for subject in subjects if not book.subjects[subject].counted)
    return {subject for subject in unmarked if book.subjects[subject].sheet.name in order[:last]}


def _offers(copies: Sequence[Copy]) -> dict[str, set[str]]:
    """Each sender's subjects. An untouched notebook speaks only where it came alone."""
    sent, worked = defaultdict(set), defaultdict(set)
    for copy in copies:
        sent[copy.sender].add(copy.subject)
        if copy.is_worked:
            worked[copy.sender].add(copy.subject)
    offers = {pupil: offer for pupil, offer in sent.items() if len(offer) == 1} | worked
    return offers or sent


def _usual(book: Book, copies: Sequence[Copy]) -> tuple[_Novelty, int]:
    """What most of one subject's copies are and, if they are versions, how recent it is."""
    [(kind, _)] = Counter(sorted(_novelty(book, copy) for copy in copies)).most_common(1)
    if kind is not _Novelty.VERSION:
        return kind, 0
    counted = book.subjects[copies[0].subject].counted.values()
    return kind, min(book.copies[key].edition for key in counted)


def _novelty(book: Book, copy: Copy) -> _Novelty:
    counted = book.subjects[copy.subject].counted
    strays = [
        other.content
        for other in book.copies.values()
        if other.status is Status.STRAY
        and (other.sender, other.subject) == (copy.sender, copy.subject)
    ]
    if counted and copy.content not in strays:
        return _Novelty.VERSION if copy.sender in counted else _Novelty.LATE
    return _Novelty.STRAY if strays else _Novelty.FIRST
