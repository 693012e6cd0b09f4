"""The class report and each pupil's page. Their text and layout are in `templates/`."""

from collections import defaultdict
from collections.abc import Sequence

from ..page import render
from .alike import alike
from .book import Book
from .folder import WORKBOOK
from .results import OUT_OF, Result, Standing
from .tables import ABSENT


def class_report(standing: Standing) -> bytes:
    return render(
        "report.html",
        standing=standing,
        subjects=standing.subjects,
        alike=alike,
        mistakes=_mistakes,
        ABSENT=ABSENT,
        OUT_OF=OUT_OF,
        WORKBOOK=WORKBOOK,
    ).encode()


def pupil_page(result: Result, book: Book) -> bytes:
    subject = book.subjects.get(result.copy.subject)
    return render(
        "pupil.html",
        result=result,
        pupil=result.name or result.copy.file,
        subject=subject.sheet.heading.removeprefix("# ") if subject else "",
        feedback=book.feedback(result.copy),
        OUT_OF=OUT_OF,
    ).encode()


def _mistakes(copies: Sequence[Result]) -> list[tuple[tuple[str, str], list[Result]]]:
    """Each exercise and mistake, with the copies that make it. Named and common ones come first."""
    made = defaultdict(list)
    for result in copies:
        for line in result.lines:
            if line.answer.attempted and not (line.answer.passed or line.question.is_open):
                made[line.question.name, line.answer.mistake].append(result)
    return sorted(made.items(), key=lambda m: (not m[0][1], -len(m[1])))
