"""The page handed back to a pupil: the mark, the code, the failing cases and the open answers."""

from collections.abc import Iterator, Sequence
from html import escape

from ...common.french import NBSP, number, plural
from ...common.message import prose
from ..page import page
from .book import Book
from .results import OUT_OF, Line, Result


def pupil_page(result: Result, book: Book) -> str:
    pupil, subject = result.name or result.copy.file, book.subjects.get(result.copy.subject)
    title = subject.sheet.heading.removeprefix("# ") if subject else ""
    exercises = [line for line in result.lines if not line.question.is_open]
    questions = [line for line in result.lines if line.question.is_open]
    parts = [
        f"<h1>{escape(pupil)}</h1><p>{prose(title)}</p>",
        f'<p class="mark">{number(result.mark or 0)} / {OUT_OF}</p>',
        "<p><b>Cette version n'est pas celle qui compte.</b></p>" * (not result.counts_for),
        *_teacher(result.whole, "Note fixée par votre professeur."),
        f"<p>{prose(_word(exercises))}</p>" * bool(exercises),
    ]
    feedback = book.feedback(result.copy)
    for rank, line in enumerate(exercises, 1):
        name = line.question.name
        parts += [
            f"<h2>{'♣ ' * line.question.bonus}Exercice {rank}{NBSP}: "
            f"<code>{escape(name)}</code>{_worth(line)}</h2>",
            *_teacher(line, "Points attribués par votre professeur."),
        ]
        if line.answer.near and line.earned and line.edit.points is None:
            parts.append("<p>La fonction est presque juste, et reçoit une part des points.</p>")
        parts.append(feedback.get(name, ""))
    if questions:
        parts.append("<h2>Questions ouvertes</h2>")
        if not any(line.question.points for line in questions):
            parts.append("<p>Elles ne comptent pas dans la note.</p>")
    for line in questions:
        answer = escape(line.answer.text) or "<i>Sans réponse.</i>"
        worth = _worth(line) * bool(line.question.points)
        parts += [
            f"<p><b>{escape(line.question.name)}.</b>{worth} {prose(line.question.statement)}</p>",
            f'<blockquote class="answer">{answer}</blockquote>',
            *_teacher(line, ""),
        ]
    return page(f"{pupil} : {title}", "\n".join(parts))


def _word(exercises: Sequence[Line]) -> str:
    right = sum(line.answer.passed for line in exercises)
    sentences = [f"{plural(right, 'exercice juste', 'exercices justes')} sur {len(exercises)}."]
    blank = []
    for line in exercises:
        question, answer = line.question, line.answer
        if not answer.attempted:
            blank += [f"`{question.name}`{' (bonus)' * question.bonus}"] * (not line.earned)
        elif not answer.passed:
            sentences.append(f"`{question.name}` {answer.mistake or 'échoue sur un essai'}.")
    return "\n".join(sentences + [f"Il reste à écrire : {', '.join(blank)}."] * bool(blank))


def _worth(line: Line) -> str:
    earned = "pas encore notée" if line.waits else number(round(line.earned, 2))
    worth = f"{earned} / {number(line.question.points)}{', en bonus' * line.question.bonus}"
    return f' <span class="aside">({worth})</span>'


def _teacher(line: Line, about_points: str) -> Iterator[str]:
    if about_points and line.edit.points not in (None, line.automatic):
        yield f'<p class="aside">{about_points}</p>'
    if line.edit.comment:
        about = ", sur une version précédente" * line.changed
        comment = escape(line.edit.comment, quote=False)
        yield f'<p class="teacher"><b>Votre professeur{about}{NBSP}:</b> {comment}</p>'
