"""Reads « (2 points) » in a teacher's headings, and shares them among what stands under each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ....common.french import number
from .parts import Part, Worth
from .texts import NOT_A_HEADING, lines_of, question_in

_POINTS = re.compile(
    r"(?i)[(\[](?:sur\s)?(\d{1,3}(?:[.,]\d+)?)\s*(?:points?|pts?)\b[^()\[\]]{0,12}[)\]]"
)
_EXERCISE = re.compile(r"(?i)[\W_]*Exercice\b")
_BONUS = re.compile(r"(?i)♣|\bbonus\b")


@dataclass(eq=False)
class _Section:
    level: int
    line: str
    points: float | None
    exercises: list[list[Worth]] = field(default_factory=list)
    questions: list[list[Worth]] = field(default_factory=list)


def stated(text: str) -> float | None:
    found = _POINTS.search(text)
    return float(found[1].replace(",", ".")) if found else None


def read_points(parts: Sequence[Part]) -> None:
    """Fills in each `Worth` that has no points, as far as the headings say."""
    open_sections: list[_Section] = []
    for part in parts:
        for section in _headings(part):
            while open_sections and open_sections[-1].level >= section.level:
                _settle(open_sections.pop())
            open_sections.append(section)
        for section in open_sections:
            (section.questions if part.cell.is_answer else section.exercises).extend(part.worths)
    for section in reversed(open_sections):
        _settle(section)


def shared(points: float, among: int) -> list[float]:
    """Equal shares, to the hundredth. The last takes what is left."""
    share = round(points / among, 2)
    return [*[share] * (among - 1), round(points - share * (among - 1), 6)]


def _headings(part: Part) -> Iterator[_Section]:
    """« **Exercice 2** » heads a section too, and so does a question that asks for code."""
    if part.cell.is_code or not part.shown or part.cell.is_answer:
        return
    for line, level in lines_of(part.shown):
        if question_in(line):
            if not part.asks:
                yield _Section(
                    min(level, NOT_A_HEADING + 1),
                    line,
                    stated(part.shown[part.shown.index(line) :]),
                )
        elif level < NOT_A_HEADING or _EXERCISE.match(line):
            yield _Section(level, line, stated(line))


def _settle(section: _Section) -> None:
    groups = section.exercises or section.questions
    if section.level > 1 and _BONUS.search(section.line):
        for worth in (worth for group in section.exercises for worth in group):
            worth.bonus = True
    unpriced = [[worth for worth in group if worth.points is None] for group in groups]
    if section.points is None or not (unpriced := [*filter(None, unpriced)]):
        return
    left = section.points - sum(worth.points or 0 for group in groups for worth in group)
    if left < 0 or (section.points and not left):
        raise ValueError(
            f"« {section.line.strip('#* ')[:60]} » annonce {number(section.points)} points, que "
            "ses autres exercices prennent déjà"
        )
    for group, points in zip(unpriced, shared(left, len(unpriced)), strict=True):
        for worth, share in zip(group, shared(points, len(group)), strict=True):
            worth.points = share
