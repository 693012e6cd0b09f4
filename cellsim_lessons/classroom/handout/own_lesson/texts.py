"""Cuts a teacher's texts into statements, questions, and answers that stay in the corrigé."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .parts import Part, is_tagged_as_an_answer

_WORDS = r"(?:R[ée]ponses?|Corrections?|Corrig[ée]s?|Solutions?)"
_MARKUP = r"(?:<[^>]*>|[^\w|`<\n]|_)*"
# A line that starts with one of those words. In lower case, it may only be a sentence that runs on.
ANSWER = re.compile(
    rf"{_MARKUP}(?:(?i:[ÉE]l[ée]ments? de|Proposition de|Voir la) )?(?P<word>(?i:{_WORDS}))\b"
    r"(?: +(?P<rank>\d+)\b| attendues?)?(?:</\w+>|[\s*_.:])*"
)
_ANSWER_IN_A_LINE = re.compile(
    rf"(?<=\s)(?:<\w+>|[*_])*{_WORDS}(?: \d+| attendue)?(?:</\w+>|[*_])*\s?:"
)
_QUESTION = re.compile(
    r"(?m)(?:^[#>\s]*[*_]*(?i:Question)\s+(?P<a>\d{1,3})(?!\.?\d)(?=\s*(?:[.:)(*_–—-]|$))"
    r"|\*\*Question\s+(?P<b>\d{1,3})\s*\.\*\*)"
)
_NUMBERED = re.compile(r"(?i)[\W_]*(Question|Exercice|Partie)\s+(\w+)")
NOT_A_HEADING = 7  # as a level


class Piece(NamedTuple):
    text: str
    is_answer: bool


def question_in(text: str) -> tuple[int, str] | None:
    """The number of the question that a text asks, and what follows that number."""
    if not (found := _QUESTION.search(text)):
        return None
    return int(found["a"] or found["b"]), text[found.end() :].lstrip("*_.:)–—- \n")


def level_of(line: str) -> int:
    heading = re.match(r" {0,3}(#{1,6})\s", line)
    return len(heading[1]) if heading else NOT_A_HEADING


def lines_of(text: str) -> Iterator[tuple[str, int]]:
    """Each line, with its level. In a block of code, `#` opens a comment, and no heading."""
    is_code = False
    for line in text.split("\n"):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        yield line, NOT_A_HEADING if is_code else level_of(line)


def with_answers_apart(parts: Sequence[Part]) -> Iterator[Part]:
    """Each question and each answer gets a cell of its own, and the answers are not shown."""
    reader = _Reader()
    for rank, part in enumerate(parts):
        if part.cell.is_code:
            yield reader.code(part)
        elif part.cell.is_answer or is_tagged_as_an_answer(part):
            yield replace(part, shown=None)
        elif part.is_the_courses or part.is_given:
            reader.section = 0
            yield part
        elif part.is_solution:
            yield part
        else:
            yield from reader.text(part, is_title=rank == 0)


class _Reader:
    def __init__(self) -> None:
        self.section = 0  # the level of the heading over the answers under way, if any
        self._announced = False  # the last text said « Correction : », and nothing more
        self._seen: set[tuple[str, str]] = set()

    def code(self, part: Part) -> Part:
        """A cell that is an exercise, or tests one, has had its solution taken out already."""
        is_announced, self._announced = self._announced, False
        if part.cell.is_exercise or "tests" in part.cell.tags or part.is_solution:
            return part
        if part.is_given or part.is_the_courses:
            return part
        label = ANSWER.match(part.cell.source) if part.cell.source.startswith("#") else None
        if self.section or is_announced or label or is_tagged_as_an_answer(part):
            part.shown = None
        return part

    def text(self, part: Part, is_title: bool) -> Iterator[Part]:
        pieces = [*self._pieces(part.shown or "")]
        if is_title:  # « # Corrigé du TP 3 » heads the whole notebook
            self.section, self._announced = 0, False
        if len(pieces) == 1:
            part.shown = None if pieces[0].is_answer else _without_comments(pieces[0].text)
            yield part
            return
        for text, is_answer in pieces:
            cell = replace(part.cell, source=text)
            yield Part(cell, None if is_answer else _without_comments(text))
        if part.regions or not pieces:  # the corrigé keeps what the pieces lack
            yield replace(part, shown=None)

    def _pieces(self, text: str) -> Iterator[Piece]:
        lines: list[str] = []
        is_answer = bool(self.section) or self._announced
        label = None
        for line, level in lines_of(text):
            before, line = _cut(line) if not is_answer else ("", line)
            lines += [before] if before else []
            found = _label(line, is_first=not lines)
            ends = self._opens_something(line, level) and not found
            asks_again = question_in(line) and question_in("\n".join(lines))
            if (
                (found and not self.section)
                or (is_answer and ends)
                or (asks_again and not is_answer)
            ):
                yield from _piece(lines, is_answer)
                lines, is_answer, label = [], bool(found), found
                self.section = level if found and level < NOT_A_HEADING else 0
            lines.append(line)
        is_bare = label is not None and label.string.strip() == "\n".join(lines).strip()
        self._announced = is_bare and label is not None and not label.string[label.end() :].strip()
        yield from _piece(lines, is_answer)

    def _opens_something(self, line: str, level: int) -> bool:
        """Whether a line ends an answer. A corrigé may name again the questions that it answers."""
        numbered = _NUMBERED.match(line)
        key = (numbered[1].lower(), numbered[2]) if numbered else None
        is_new = key is not None and key not in self._seen
        if key:
            self._seen.add(key)
        if self.section:
            return level <= self.section or is_new
        return level < NOT_A_HEADING or is_new


def _cut(line: str) -> tuple[str, str]:
    """« Pourquoi ? **Réponse :** … » is two lines."""
    found = None if ANSWER.match(line) else _ANSWER_IN_A_LINE.search(line)
    return (line[: found.start()].rstrip(), line[found.start() :]) if found else ("", line)


def _label(line: str, is_first: bool) -> re.Match[str] | None:
    found = ANSWER.match(line)
    if found and found.start("word") == 0 and line[0].islower() and not is_first:
        return found if ":" in found[0] else None
    return found


def _piece(lines: Sequence[str], is_answer: bool) -> Iterator[Piece]:
    if text := "\n".join(lines).strip("\n").rstrip():
        yield Piece(text, is_answer)


def _without_comments(text: str) -> str:
    """The teacher does not see them, and a pupil who opens the cell would."""
    return re.sub(r"(?s)<!--.*?(-->|\Z)", "", text).strip("\n").rstrip()
