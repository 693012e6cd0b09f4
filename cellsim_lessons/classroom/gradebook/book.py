"""All that a results folder records. These fields are the format of its store (see store.py)."""

import hashlib
from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from ...tutor.course import Course
from ..sheets import Sheet
from .places import Place

# A question goes by its exercise's name, by its number if it is open, or by this for a whole copy.
WHOLE = ""


def is_open(question: str) -> bool:
    return question.isdigit()


def digest(content: str | bytes) -> str:
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    return hashlib.sha256(data).hexdigest()[:12]


@dataclass
class Answer:
    text: str = ""
    statement: str = ""  # of an open question
    attempted: bool = False
    passed: bool = False
    near: bool = False
    mistake: str = ""  # completes « la fonction … »
    slip: str = ""  # the line to change
    doubts: dict[str, str] = field(default_factory=dict)  # each reason, with its code
    tally: str = ""  # « 12 sur 13 »
    group: str = ""  # a digest, which the wrong answers that behave alike share
    case: str = ""  # the smallest that fails


class Status(StrEnum):
    HANDED_IN = auto()
    STRAY = auto()  # its batch was handed in for another subject
    RETIRED = auto()  # `--remplacer` left it out


@dataclass(eq=False)
class Copy:
    file: str
    content: str  # a digest
    place: Place = field(default_factory=Place)
    typed: str = ""  # the name in its NOM cell
    # What marking found.
    refusal: str = ""  # why it has no automatic mark
    doubts: dict[str, str] = field(default_factory=dict)
    answers: dict[str, Answer] = field(default_factory=dict)  # by question
    feedback: str = ""  # the file, in the book's folder, that holds its verdicts as HTML
    is_worked: bool = False
    # How it was filed.
    key: str = ""
    edition: int = 0  # of the workbook that first listed it
    subject: str = ""
    status: Status = Status.HANDED_IN
    sender: str = ""  # the pupil from whom it came
    owners: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)  # doubts on its signature
    # What the teacher decided.
    attributed_to: str = ""
    attributed_in: int = 0  # the edition in which that was typed
    keep: bool | None = None
    kept_in: int = 0
    settled: list[str] = field(default_factory=list)  # the doubts erased from the workbook

    def about(self, question: str) -> str:
        """A digest of its answer, which tells whether the teacher's points were given to it."""
        if question == WHOLE:
            parts = [answer.text for answer in self.answers.values()] or [self.content]
        else:
            answer = self.answers.get(question, Answer())
            parts = [answer.text, *answer.doubts.values()]
        return digest("\n".join(parts).strip())


class Key(NamedTuple):
    subject: str
    holder: str  # a pupil, a group of wrong answers, or a copy
    question: str


def on_file(copy: Copy, question: str) -> Key:
    """Where to record what is typed on a copy that counts for nobody."""
    return Key("", copy.key, question)


class Entry(NamedTuple):
    """What the teacher typed."""

    points: float | None = None
    comment: str = ""
    copy: str = ""  # on which
    about: str = ""  # and what its answer was

    @property
    def is_blank(self) -> bool:
        return self.points is None and not self.comment

    def over(self, other: "Entry") -> "Entry":
        """This entry, with `other`'s points or comment where it has none."""
        if self.is_blank:
            return other
        points = other.points if self.points is None else self.points
        return self._replace(points=points, comment=self.comment or other.comment)


class Pupil(NamedTuple):
    name: str
    apart: str = ""  # what tells an account from a namesake's, or names a nameless copy
    listed_in: int = 0  # the last edition whose class list had this pupil


class Listed(NamedTuple):
    """A row of a class list, or an account on a platform."""

    name: str
    number: str = ""  # which holds for one assignment only
    email: str = ""
    group: str = ""


@dataclass
class Subject:
    sheet: Sheet
    exercises: list[str]  # which tell it from another homework with the same title
    name: str = ""  # its column's; none once `--remplacer` has left it out
    assigned: bool = False  # it comes from a manifest
    near: float = 0  # the share of the points for an answer that is nearly right
    worksheet: list[list[str]] = field(default_factory=list)  # Moodle's, with its headings
    scale: dict[str, dict[str, Any]] = field(default_factory=dict)  # the teacher's, by question
    counted: dict[str, str] = field(default_factory=dict)  # each pupil's copy


class Written(NamedTuple):
    """A row of a workbook, as we wrote it."""

    subject: str
    question: str
    holder: str  # a copy, a group of wrong answers, or nothing in the scale
    pupils: list[str]  # for whom that copy counted
    cells: dict[str, Any]  # the teacher's
    doubts: list[str]
    label: str = ""  # a digest of its names, which reveals columns that were sorted apart


@dataclass
class Book:
    course: Course
    folder: Path  # a temporary one, with the feedback of each copy
    subjects: dict[str, Subject] = field(default_factory=dict)
    copies: dict[str, Copy] = field(default_factory=dict)
    pupils: dict[str, Pupil] = field(default_factory=dict)  # none is ever removed
    roster: list[str] = field(default_factory=list)
    has_own_list: bool = False  # or else Moodle's worksheets make the roster
    accounts: dict[Listed, str] = field(default_factory=dict)
    ledger: dict[Key, Entry] = field(default_factory=dict)
    # Any edition of the workbook may come back, so each row that was ever written is kept.
    editions: list[str] = field(default_factory=list)  # their digests
    outline: str = ""  # of the latest
    saved: str = ""  # when the last workbook to be read was saved, by its own account
    rows: dict[str, Written] = field(default_factory=dict)
    read: dict[str, list[dict[str, Any]]] = field(default_factory=dict)  # a row after each edit
    last_edited: list[str] = field(default_factory=list)  # the rows, at the last save to edit any
    doubted: int = 0  # the last edition of which an old file was put back
    files: dict[str, list[str]] = field(default_factory=dict)  # ours, with their digests

    @property
    def edition(self) -> int:
        return len(self.editions)

    def live_copies(self) -> list[Copy]:
        return [copy for copy in self.copies.values() if copy.status is not Status.RETIRED]

    def counts_for(self, copy: Copy) -> list[str]:
        counted = self.subjects[copy.subject].counted if copy.subject else {}
        return [pupil for pupil in copy.owners if counted.get(pupil) == copy.key]
