"""The marks as they stand: the copies, the scale, and the teacher's say, put together."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ...common.french import folded
from .book import WHOLE, Answer, Book, Choice, Copy, Override, digest
from .pupils import Pupil, Register

OUT_OF = 20
CHANGED = "la réponse a changé depuis votre correction"


class Criterion(NamedTuple):
    name: str
    points: float
    bonus: bool = False
    is_open: bool = False
    statement: str = ""

    @property
    def is_graded(self) -> bool:
        return self.points > 0 or not self.is_open


@dataclass
class Line:
    """One question of one copy, or the WHOLE copy."""

    question: Criterion
    answer: Answer
    automatic: float | None  # None where only the teacher can tell
    edit: Override = field(default_factory=Override)

    @property
    def about(self) -> str:
        return digest("\n".join([self.answer.text, *self.answer.doubts.values()]).strip())

    @property
    def earned(self) -> float:
        given = self.automatic if self.edit.points is None else self.edit.points
        return min(given or 0, self.question.points)

    @property
    def changed(self) -> bool:
        return self.edit[:2] != (None, "") and self.edit.about != self.about

    @property
    def waits(self) -> bool:
        return self.automatic is None and self.edit.points is None and self.question.points > 0

    @property
    def doubts(self) -> dict[str, str]:
        """Each reason to look, with its code. The checker's go once the teacher gives points."""
        doubts = dict(self.answer.doubts) if self.edit.points is None else {}
        name = self.question.name or "copie entière"
        if self.changed:
            doubts[f"{CHANGED} ({name})"] = ""
        if (self.edit.points or 0) > self.question.points:
            doubts[f"vos points dépassent le barème ({name})"] = ""
        return doubts


@dataclass
class Result:
    copy: Copy
    pupils: list[Pupil]
    lines: list[Line]
    whole: Line
    concerns: list[str]  # about whose it is, and whether it counts
    counts_for: list[Pupil] = field(default_factory=list)
    dismissed: bool = False  # by the teacher
    page: str = ""

    @property
    def name(self) -> str:
        return " et ".join(pupil.name for pupil in self.pupils)

    @property
    def mark(self) -> float | None:
        if self.whole.edit.points is not None:
            return self.whole.earned
        return _mark(self.lines, [line.earned for line in self.lines])

    @property
    def doubts(self) -> dict[str, str]:
        doubts = dict.fromkeys(self.concerns, "") | self.whole.doubts
        if self.whole.edit.points is None:
            doubts |= self.copy.doubts
            for line in self.lines:
                doubts |= line.doubts
        return doubts

    @property
    def waiting(self) -> list[str]:
        """The open questions that have a weight, an answer, and no points yet."""
        is_open = self.counts_for and self.whole.edit.points is None
        return [line.question.name for line in self.lines if line.waits and is_open]

    @property
    def state(self) -> str:
        doubts = [*self.doubts, *(f"{name} reste à noter" for name in self.waiting)]
        if self.dismissed and not self.counts_for:
            return "écartée"
        if self.mark is None:
            return self.copy.refusal
        if doubts:
            return f"à vérifier : {', '.join(doubts)}"
        return "corrigée" if self.counts_for else "écartée"

    @property
    def needs_a_look(self) -> bool:
        is_dropped = self.dismissed and not self.counts_for
        return not is_dropped and (self.mark is None or bool(self.doubts))


class Standing:
    def __init__(self, book: Book) -> None:
        self.book, self.register = book, Register(book)
        self.scale = {name: self._scale(name) for name in book.subjects}
        self.by_key = {key: self._result(copy) for key, copy in book.copies.items()}
        self.counted: dict[tuple[Pupil, str], Result] = {}
        self._repeats: set[str] = set()
        versions = defaultdict(list)
        for result in self.by_key.values():
            for pupil in result.pupils:
                versions[pupil, result.copy.subject].append(result)
        for (pupil, _), results in versions.items():
            self._choose(pupil, [result for result in results if not result.copy.retired])
        for place, result in self.counted.items():
            _inherit(result, [other for other in versions[place] if not other.counts_for], book)
        self.results = sorted(
            (
                r
                for key, r in self.by_key.items()
                if not r.copy.retired and key not in self._repeats
            ),
            key=lambda result: (folded(result.copy.file), result.copy.batch),
        )
        met = {pupil for pupil, _ in self.counted}
        self.pupils = self.register.listed or sorted(met, key=lambda p: (folded(p.name), p.apart))

    @property
    def subjects(self) -> list[str]:
        """The subjects to show. A pupil who zips the whole course sends blank lessons too."""
        counted = [result for result in self.results if result.counts_for]
        working = [r for r in counted if any(line.answer.attempted for line in r.lines)]
        busy = {(result.pupils[0], result.copy.batch) for result in working}
        meant = {
            result.copy.subject
            for result in counted
            if (result.pupils[0], result.copy.batch) not in busy
        }
        meant |= {result.copy.subject for result in working}
        return [subject for subject in self.scale if subject in meant]

    def copies_of(self, subject: str) -> list[Result]:
        """The subject's copies that count, in the order of their pupils."""
        found = [r for r in self.results if r.counts_for and r.copy.subject == subject]
        ranks = {pupil: k for k, pupil in enumerate(self.pupils)}
        return sorted(found, key=lambda result: ranks.get(result.counts_for[0], len(ranks)))

    def results_of(self, pupil: Pupil, subjects: list[str]) -> list[Result | None]:
        return [self.counted.get((pupil, subject)) for subject in subjects]

    def marks_of(self, subject: str) -> list[float]:
        """One mark per pupil, so the mark of a shared copy comes several times."""
        found = (result.mark for (_, name), result in self.counted.items() if name == subject)
        return [mark for mark in found if mark is not None]

    def absent(self, subject: str) -> list[Pupil]:
        return [pupil for pupil in self.register.listed if (pupil, subject) not in self.counted]

    def default_scale(self, subject: str) -> list[Criterion]:
        sheet = self.book.subjects[subject].sheet
        asked: dict[str, Counter[str]] = defaultdict(Counter)
        for copy in self.book.copies.values():
            for name, answer in copy.answers.items():
                if copy.subject == subject and not copy.retired and name.startswith("Question "):
                    asked[name][answer.statement] += bool(answer.statement)
        questions = {name: (0.0, texts.most_common(1)[0][0]) for name, texts in asked.items()}
        questions |= {f"Question {q.rank}": (q.points, q.statement) for q in sheet.questions}
        return [Criterion(one.name, one.points, one.bonus) for one in sheet.assignments] + [
            Criterion(name, questions[name][0], False, True, questions[name][1])
            for name in sorted(questions, key=lambda name: (len(name), name))
        ]

    def _scale(self, subject: str) -> list[Criterion]:
        default, given = self.default_scale(subject), self.book.scale.get(subject, {})
        scale = [Criterion(q.name, *given.get(q.name, q[1:3]), *q[3:]) for q in default]
        return scale if total(scale) else default

    def _result(self, copy: Copy) -> Result:
        edits, lines = self.book.edits.get(copy.key, {}), []
        for question in () if copy.refusal or copy.retired else self.scale[copy.subject]:
            answer = copy.answers.get(question.name, Answer())
            near = self.book.subjects[copy.subject].near if answer.near else 0
            share = 1 if answer.passed else near
            automatic = None if question.is_open and answer.text else share * question.points
            lines.append(Line(question, answer, automatic, edits.get(question.name, Override())))
        text = "\n".join(answer.text for answer in copy.answers.values()) or copy.content
        automatic = _mark(lines, [line.automatic or 0 for line in lines])
        whole = Line(
            Criterion(WHOLE, OUT_OF), Answer(text), automatic, edits.get(WHOLE, Override())
        )
        pupils, concerns = self.register.attribute(copy)
        dismissed = self.book.choices.get(copy.key, Choice()).keep is False
        return Result(copy, pupils, lines, whole, concerns, dismissed=dismissed)

    def _choose(self, pupil: Pupil, results: list[Result]) -> None:
        """Picks the copy that counts: the pupil's own first, then the latest, then the best."""

        def choice(result: Result) -> Choice:
            return self.book.choices.get(result.copy.key, Choice())

        def merit(result: Result) -> tuple[object, ...]:
            copy, own = result.copy, result.pupils[0] == pupil or not result.copy.place.firm
            mark = result.whole.automatic
            return bool(choice(result).keep), mark is not None, own, copy.batch, mark or 0

        # A whole export added again, from another folder, brings no new version.
        first: dict[tuple[str, Pupil], int] = {}
        for result in sorted(results, key=lambda result: result.copy.batch):
            same = result.copy.content, result.pupils[0]
            if first.setdefault(same, result.copy.batch) < result.copy.batch:
                self._repeats.add(result.copy.key)
        rivals = [r for r in results if choice(r).keep is not False]
        if not (rivals := [r for r in rivals if r.copy.key not in self._repeats]):
            return
        best = max(rivals, key=merit)
        best.counts_for.append(pupil)
        self.counted[pupil, best.copy.subject] = best
        seen = max(choice(best).batch, best.copy.batch) if choice(best).keep else 0
        for other in rivals:
            is_settled = other.copy.batch <= seen and not choice(other).keep
            other.dismissed |= is_settled
            # Two partners who each hand in their common work leave nothing to choose.
            is_shared = other.pupils[0] != best.pupils[0] and other.mark == best.mark
            if other is best or other.copy.refusal or is_settled or is_shared:
                continue
            for result, fate in ((best, "retenue"), (other, "écartée")):
                whose = f" pour {pupil.name}" if len(result.pupils) > 1 else ""
                result.concerns.insert(0, f"doublon (version {fate}{whose})")


def total(scale: list[Criterion]) -> float:
    return sum(question.points for question in scale if not question.bonus)


def common_mistakes(copies: list[Result]) -> list[tuple[tuple[str, str], list[Result]]]:
    """Each exercise and mistake, with the copies that make it. Named and common ones come first."""
    made = defaultdict(list)
    for result in copies:
        for line in result.lines:
            if line.answer.attempted and not (line.answer.passed or line.question.is_open):
                made[line.question.name, line.answer.mistake].append(result)
    return sorted(made.items(), key=lambda m: (not m[0][1], -len(m[1])))


def _mark(lines: list[Line], points: list[float]) -> float | None:
    out_of = total([line.question for line in lines])
    return round(min(OUT_OF, OUT_OF * sum(points) / out_of), 2) if lines else None


def _inherit(result: Result, former: list[Result], book: Book) -> None:
    """What the teacher wrote on a pupil's other version holds until it is edited here."""
    edits: dict[str, Override] = {}
    for other in [*sorted(former, key=lambda other: other.copy.batch), result]:
        edits |= book.edits.get(other.copy.key, {})
    for line in (*result.lines, result.whole):
        line.edit = edits.get(line.question.name, Override())
