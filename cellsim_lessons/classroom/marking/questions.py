"""Finds the open questions of a copy, and what the pupil wrote under each."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from difflib import get_close_matches

from ...tutor.notebook.reading import BLANK_ANSWER, NotebookCell
from .results import OpenAnswer

_MAX_TEXT = 5000
_OPENING = 200  # enough of a cell to know it
_QUESTION = re.compile(r"(?s)(?:.*\*\*|\s*)Question\s+(\d{1,3})\s*\.\**(.*)")
_LABEL = re.compile(r"(?i)[\s*]*R[ée]ponse\s+(\d{1,3})\b(?:\s*[.:])?\**(?:\s*:)?")
_BLANK = re.compile(rf"\*?{re.escape(BLANK_ANSWER.strip('*'))}\*?")


def open_answers(cells: Sequence[NotebookCell], handed: Sequence[NotebookCell]) -> list[OpenAnswer]:
    """`handed` are the cells that the pupil was given, as far as they are known."""
    openings = [cell.source[:_OPENING] for cell in handed if not cell.is_code]
    set_questions = dict(filter(None, map(_question, handed)))
    questions: dict[int, str] = {}
    answers: dict[int, list[str]] = defaultdict(list)
    asked = None
    for cell in cells:
        text = _prose(cell.source) if cell.is_code else cell.source
        if label := _LABEL.match(text):
            asked = int(label[1])
            answers[asked].append(text[label.end() :])
        elif "reponse" not in cell.tags and (question := _question(cell)):
            asked, text = question
            # Some type their answer at the end of the question itself.
            as_set = set_questions.get(asked, text)
            questions.setdefault(asked, as_set if text.startswith(as_set) else text)
            answers[asked].append(text.removeprefix(questions[asked]))
        elif asked is None:
            continue
        elif "reponse" in cell.tags:
            answers[asked].append(cell.source)
        elif cell.is_code:
            is_new = not cell.tags and not cell.is_original
            if is_new and all(cell.source != given.source for given in handed):
                answers[asked].append(text)
        elif _is_the_lessons(cell, openings, bool(answers[asked][1:])):
            asked = None
        else:
            answers[asked].append(text)
    return [
        OpenAnswer(rank, _cut(questions.get(rank, "").replace("**", "")), _joined(answers[rank]))
        for rank in sorted(answers)
    ]


def _question(cell: NotebookCell) -> tuple[int, str] | None:
    """A question may close a cell that starts with an explanation."""
    found = None if cell.is_code else _QUESTION.match(cell.source[: 4 * _MAX_TEXT])
    return (int(found[1]), found[2].strip()) if found else None


def _is_the_lessons(cell: NotebookCell, openings: Sequence[str], has_answer_cell: bool) -> bool:
    if cell.tags or re.match(r"#+ ", cell.source):
        return True
    if cell.is_original:  # or the answer's cell, with its label typed over and its tag lost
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
    texts = dict.fromkeys(_BLANK.sub("", part).strip() for part in parts)
    return _cut("\n\n".join(filter(None, texts)))


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else f"{text[:_MAX_TEXT]}…"
