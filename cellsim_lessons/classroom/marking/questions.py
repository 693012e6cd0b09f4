"""Finds the open questions of a copy, and what the pupil wrote under each."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from ...tutor.assignment import Question
from ...tutor.notebook.document import Notebook, NotebookCell, is_handed_out, labelled_answer
from ..old_files import BLANK_ANSWER
from ..portable import restored
from ..sheets import Sheet

_MAX_TEXT = 5000
_OPENING = 200  # enough of a cell to know it


def open_answers(copy: Notebook, handed: Notebook, sheet: Sheet) -> list[Question]:
    """`handed` holds the cells that the pupil was given, as far as they are known."""
    copy = restored(copy, handed)
    found = {question.rank: question for question in _in_order(copy, handed, sheet.handed)}
    if not sheet.cells:
        return list(found.values())
    # A teacher's « Question 2 » may only be an exercise's statement.
    asked = {rank: question for rank, question in found.items() if question.answer}
    for rank, statement, *_ in sheet.questions:
        asked[rank] = Question(rank, statement, asked[rank].answer if rank in asked else "")
    return sorted(asked.values())


def _in_order(copy: Notebook, handed: Notebook, own: Notebook) -> list[Question]:
    """`own` is the teacher's notebook as it went out, if the sheet has recorded it."""
    untouched = {cell.source.strip() for cell in own.cells}
    places = {cell.id: label[0] for cell in own.cells if (label := _labelled(cell))}
    # Each text under which an answer is expected, with that answer's number.
    above = {
        text.source.strip(): places[cell.id]
        for text, cell in pairwise(own.cells)
        if cell.id in places and text.id not in places
    }
    openings = [cell.source[:_OPENING] for cell in handed.cells if not cell.is_code]
    set_questions = {q.rank: q.statement for cell in handed.cells if (q := cell.question)}
    questions: dict[int, str] = {}
    answers: dict[int, list[str]] = defaultdict(list)
    asked = None
    for cell in copy.cells:
        text = _prose(cell.source) if cell.is_code else cell.source
        if label := labelled_answer(text) or _labelled(cell):
            asked, answer = label
            answers[asked].append("" if cell.source.strip() in untouched else answer)
        elif cell.source.strip() in untouched:
            if not cell.is_code:
                asked = above.get(cell.source.strip())
        elif not cell.is_code and (start := next(filter(cell.source.startswith, above), "")):
            asked = above[start]
            answers[asked].append(cell.source.removeprefix(start))
        elif cell.id in places:  # its label was typed over
            asked = places[cell.id]
            answers[asked].append(cell.source)
        elif not cell.is_answer and (question := cell.question):
            asked, text = question.rank, question.statement
            # Some type their answer at the end of the question itself.
            as_set = set_questions.get(asked, text)
            questions.setdefault(asked, as_set if text.startswith(as_set) else text)
            answers[asked].append(text.removeprefix(questions[asked]))
        elif asked is None:
            continue
        elif cell.is_answer:
            answers[asked].append(cell.source)
        elif cell.is_code:
            is_new = not cell.tags and not is_handed_out(cell.id)
            if is_new and all(cell.source != given.source for given in handed.cells):
                answers[asked].append(text)
        elif _is_the_lessons(cell, openings, bool(answers[asked][1:])):
            asked = None
        else:
            answers[asked].append(text)
    return [
        Question(rank, _cut(questions.get(rank, "").replace("**", "")), _joined(answers[rank]))
        for rank in sorted(answers)
    ]


def _labelled(cell: NotebookCell) -> tuple[int, str] | None:
    """An answer that is code has its label in a comment."""
    if cell.is_code and not cell.source.startswith("# "):
        return None
    return labelled_answer(cell.source.removeprefix("# ") if cell.is_code else cell.source)


def _is_the_lessons(cell: NotebookCell, openings: Sequence[str], has_answer_cell: bool) -> bool:
    if cell.tags or re.match(r"#+ ", cell.source):
        return True
    if is_handed_out(cell.id):  # or the answer's cell, with its label typed over and its tag lost
        return has_answer_cell
    # Some platforms drop tags and ids, and the lesson may have been reworded since.
    return bool(get_close_matches(cell.source[:_OPENING], openings, n=1, cutoff=0.7))


def _prose(code: str) -> str:
    """An answer typed in a code cell: comments, a bare value, or words that are no Python."""
    text = re.sub(r"(?m)^[ \t]*#+ ?", "", code[: 2 * _MAX_TEXT])
    with warnings.catch_warnings(action="ignore"):
        try:
            body = ast.parse(code[: 2 * _MAX_TEXT]).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            is_code = re.search(r"(?m)^\s*(def |for |while |if |import |pip |[%!])|\w\(", code)
            return "" if is_code else text
    is_bare = all(isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant) for s in body)
    return text if is_bare else ""


def _joined(parts: Sequence[str]) -> str:
    texts = dict.fromkeys(BLANK_ANSWER.sub("", part).strip() for part in parts)
    return _cut("\n\n".join(filter(None, texts)))


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else f"{text[:_MAX_TEXT]}…"
