"""The marks as they stand: totals, derived from the book's copies, scale and ledger."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...common.french import folded
from . import ledger
from .book import WHOLE, Answer, Book, Copy, Entry, Key, Status
from .pupils import Register
from .scale import Criterion, scale_of, total

OUT_OF = 20


@dataclass
class Line:
    """One question of one copy, or the WHOLE copy."""

    question: Criterion
    answer: Answer
    automatic: float | None  # None where only the teacher can tell
    own: Entry
    shared: Entry  # what its group of wrong answers was given
    changed: bool  # `own` was typed about another answer, and has not been confirmed

    @property
    def edit(self) -> Entry:
        return self.own.over(self.shared)

    @property
    def default(self) -> float | None:
        """What it earns with no points of its own."""
        return self.automatic if self.shared.points is None else self.shared.points

    @property
    def earned(self) -> float:
        given = self.default if self.own.points is None else self.own.points
        return min(given or 0, self.question.points)

    @property
    def waits(self) -> bool:
        return self.automatic is None and self.own.points is None and self.question.points > 0

    @property
    def expected(self) -> str:
        """The answer that the pupil may read, once the teacher has marked theirs."""
        is_marked = not (self.own.is_blank or self.waits)
        return self.question.expected if is_marked and self.question.is_shown else ""

    @property
    def doubts(self) -> dict[str, str]:
        """Each reason to look, with its code. The checker's go once the teacher gives points."""
        doubts = dict(self.answer.doubts) if self.own.points is None else {}
        if self.changed:
            doubts[changed_since(self.question)] = ""
        if (self.edit.points or 0) > self.question.points:
            doubts[f"vos points dépassent le barème ({self.question.name})"] = ""
        return doubts


@dataclass
class Result:
    """A copy, for those of its pupils about whom the teacher has typed the same."""

    copy: Copy
    counts_for: list[str]
    name: str
    subject: str  # its name
    lines: list[Line]
    whole: Line
    concerns: list[str]  # about whose it is, and whether it counts
    page: str = ""

    @property
    def mark(self) -> float | None:
        if self.whole.own.points is not None:
            return self.whole.earned
        return _mark(self.lines, [line.earned for line in self.lines])

    @property
    def doubts(self) -> dict[str, str]:
        doubts = dict.fromkeys(self.concerns, "") | self.whole.doubts
        if self.whole.own.points is None and self.counts_for:
            doubts |= self.copy.doubts
            for line in self.lines:
                doubts |= line.doubts
        if self.mark is None and self.copy.keep is not False:
            doubts = {self.copy.refusal: ""} | doubts
        return self.unsettled(doubts)

    def unsettled(self, doubts: dict[str, str]) -> dict[str, str]:
        return {reason: code for reason, code in doubts.items() if reason not in self.copy.settled}

    @property
    def waiting(self) -> list[str]:
        """The open questions that have a weight, an answer, and no points yet."""
        is_by_question = self.counts_for and self.whole.own.points is None
        return [line.question.name for line in self.lines if line.waits and is_by_question]

    @property
    def state(self) -> str:
        if self.mark is None and self.copy.keep is not False:
            return self.copy.refusal
        if doubts := [*self.doubts, *(f"{name} reste à noter" for name in self.waiting)]:
            return f"à vérifier : {', '.join(doubts)}"
        return "corrigée" if self.counts_for else "écartée"


class Group(NamedTuple):
    """The wrong answers to one exercise that behave alike."""

    members: list[tuple[Result, Line]]

    @property
    def size(self) -> int:
        return sum(len(result.counts_for) for result, _ in self.members)

    @property
    def sample(self) -> Line:
        """The answer of median length, since the shortest may hardly be an attempt."""
        lines = sorted((line for _, line in self.members), key=lambda line: len(line.answer.text))
        return lines[(len(lines) - 1) // 2]

    @property
    def mistake(self) -> str:
        """Its name, if every answer has it: some names are true only of one way to write it."""
        first, *others = {line.answer.mistake for _, line in self.members}
        return "" if others else first


class Standing:
    def __init__(self, book: Book) -> None:
        self.book, self.register = book, Register(book)
        self.subjects = [key for key, subject in book.subjects.items() if subject.counted]
        self.scale = {key: scale_of(book, key) for key, one in book.subjects.items() if one.name}
        copies = sorted(book.live_copies(), key=lambda copy: (folded(copy.file), copy.edition))
        self.results = [result for copy in copies for result in self._results(copy)]
        self.counted = {(p, r.copy.subject): r for r in self.results for p in r.counts_for}
        met = {pupil for pupil, _ in self.counted}
        self.pupils = book.roster or sorted(met, key=lambda p: (folded(self.name(p)), p))

    def name(self, pupil: str) -> str:
        return self.book.pupils[pupil].name or self.book.pupils[pupil].apart

    def copies_of(self, subject: str) -> list[Result]:
        """The subject's copies that count, in the order of their pupils."""
        found = [r for r in self.results if r.counts_for and r.copy.subject == subject]
        ranks = {pupil: k for k, pupil in enumerate(self.pupils)}
        return sorted(found, key=lambda result: ranks.get(result.counts_for[0], len(ranks)))

    def results_of(self, pupil: str) -> list[Result | None]:
        return [self.counted.get((pupil, subject)) for subject in self.subjects]

    def marks_of(self, subject: str) -> list[float]:
        """One mark per pupil, so the mark of a shared copy comes several times."""
        found = (result.mark for (_, key), result in self.counted.items() if key == subject)
        return [mark for mark in found if mark is not None]

    def absent(self, subject: str) -> list[str]:
        return [
            self.name(pupil) for pupil in self.book.roster if (pupil, subject) not in self.counted
        ]

    def groups(self, subject: str) -> list[Group]:
        """The largest first, then in the order of the exercises."""
        members = defaultdict(list)
        for result in self.copies_of(subject):
            for rank, line in enumerate(result.lines):
                if line.answer.group:
                    members[rank, line.answer.group].append((result, line))
        groups = (Group(members[key]) for key in sorted(members, key=lambda key: key[0]))
        return sorted(groups, key=lambda group: -group.size)

    def _results(self, copy: Copy) -> Iterator[Result]:
        scale = [] if copy.refusal else self.scale[copy.subject]
        by_entries = defaultdict(list)
        for pupil in self.book.counts_for(copy):
            entries = (
                ledger.entry_for(self.book, copy, pupil, key)
                for key in [WHOLE, *(q.key for q in scale)]
            )
            by_entries[tuple((e.points, e.comment) for e in entries)].append(pupil)
        for pupils in by_entries.values() or [[]]:
            pupil = pupils[0] if pupils else ""
            lines = [self._line(copy, pupil, question) for question in scale]
            whole = self._line(copy, pupil, Criterion(WHOLE, OUT_OF))
            whole.automatic = _mark(lines, [line.automatic or 0 for line in lines])
            name = " et ".join(map(self.register.name, pupils or copy.owners))
            subject = self.book.subjects[copy.subject].name if copy.subject else ""
            yield Result(copy, pupils, name, subject, lines, whole, [*self._concerns(copy)])

    def _line(self, copy: Copy, pupil: str, question: Criterion) -> Line:
        answer = copy.answers.get(question.key, Answer())
        near = self.book.subjects[copy.subject].near if answer.near else 0
        share = 1 if answer.passed else near
        automatic = None if question.is_open and answer.text else share * question.points
        own = ledger.entry_for(self.book, copy, pupil, question.key)
        shared = self.book.ledger.get(Key(copy.subject, answer.group, question.key), Entry())
        changed = not own.is_blank and own.about != copy.about(question.key)
        changed = changed and changed_since(question) not in copy.settled
        return Line(question, answer, automatic, own, shared, changed)

    def _concerns(self, copy: Copy) -> Iterator[str]:
        if copy.keep is False:
            return
        if copy.status is Status.STRAY and not copy.keep:
            yield "hors du sujet distribué"
            return
        for pupil in copy.owners if copy.subject and not copy.refusal else ():
            best = self.book.copies[self.book.subjects[copy.subject].counted[pupil]]
            rivals = ledger.versions(self.book, copy.subject, pupil) if best is copy else [copy]
            if any(_leaves_a_choice(best, rival) for rival in rivals):
                whose = f" pour {self.name(pupil)}" if len(copy.owners) > 1 else ""
                yield f"doublon (version {'retenue' if best is copy else 'écartée'}{whose})"
        if not copy.attributed_to:
            yield from copy.concerns
        for pupil in copy.owners:
            if not self.register.name(pupil):
                yield "nom inconnu"
            elif self.register.is_unlisted(pupil):
                yield self.register.trouble(self.register.name(pupil))


def _mark(lines: list[Line], points: list[float]) -> float | None:
    out_of = total([line.question for line in lines])
    return round(min(OUT_OF, OUT_OF * sum(points) / out_of), 2) if lines else None


def changed_since(question: Criterion) -> str:
    return f"la réponse a changé depuis votre correction ({question.name or 'copie entière'})"


def _leaves_a_choice(best: Copy, other: Copy) -> bool:
    """Whether the teacher should hear that `other` does not count."""
    if other is best or other.refusal or (best.keep and other.edition <= best.kept_in):
        return False
    # Two partners who each hand in their common work leave nothing to choose.
    passes = [{key for key, one in copy.answers.items() if one.passed} for copy in (best, other)]
    return other.sender == best.sender or passes[0] != passes[1]
