"""A subject's questions, and what each is worth."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ...tutor.assignment import Question
from ..sheets import lessons, read_corrige
from .book import Book, is_open


class Criterion(NamedTuple):
    key: str
    points: float
    bonus: bool = False
    statement: str = ""  # these three are an open question's
    expected: str = ""
    is_shown: bool = True  # whether pupils may read what was expected

    @property
    def is_open(self) -> bool:
        return is_open(self.key)

    @property
    def name(self) -> str:
        return f"Question {self.key}" if self.is_open else self.key

    @property
    def is_graded(self) -> bool:
        return self.points > 0 or not self.is_open


def scale_of(book: Book, subject: str) -> list[Criterion]:
    """The scale as the teacher has changed it, unless that leaves a mark nothing to be out of."""
    scale = changed_scale(book, subject)
    return scale if total(scale) else default_scale(book, subject)


def changed_scale(book: Book, subject: str) -> list[Criterion]:
    given = book.subjects[subject].scale
    return [one._replace(**given.get(one.key, {})) for one in default_scale(book, subject)]


def default_scale(book: Book, subject: str) -> list[Criterion]:
    """An open question that has no points is listed only as the copies ask it."""
    sheet = book.subjects[subject].sheet
    asked: dict[int, Counter[str]] = defaultdict(Counter)
    for copy in (copy for copy in book.live_copies() if copy.subject == subject):
        for key in filter(is_open, copy.answers):
            asked[int(key)][copy.answers[key].statement] += bool(copy.answers[key].statement)
    questions = {
        rank: Question(rank, max(sorted(texts), key=texts.__getitem__))
        for rank, texts in asked.items()
    }
    questions |= {question.rank: question for question in sheet.questions if question.points}
    # By statement, since a copy of an earlier edition may ask another under the same number.
    known = [*sheet.questions]
    if questions and sheet.name in lessons(book.course):
        known += read_corrige(book.course, sheet.name).questions
    expected = {one.statement.replace("**", ""): one.answer for one in known if one.answer}
    scale = [Criterion(one.name, one.points, one.bonus) for one in sheet.assignments]
    for rank, statement, answer, points in sorted(questions.values()):
        scale.append(
            Criterion(str(rank), points, False, statement, answer or expected.get(statement, ""))
        )
    return scale


def total(scale: list[Criterion]) -> float:
    return sum(question.points for question in scale if not question.bonus)
