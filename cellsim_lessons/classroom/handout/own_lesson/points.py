"""Reads « (2 points) » in a teacher's headings, and shares them among what stands under each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ....common.french import number
from .labels import NOT_A_HEADING, from_the_question, lines_of, question_in
from .parts import Part, Worth

_NUMBER = r"(\d{1,3}(?:[.,]\d+)?)"
_POINTS = re.compile(rf"(?i)[(\[](?:sur\s)?{_NUMBER}\s*(?:points?|pts?)\b[^()\[\]]{{0,12}}[)\]]")
# At the end of a heading: « Exercice 1 : 4 points », « Exercice 3 /5 ». Not « Entre 2 points ».
_CLOSING_POINTS = re.compile(
    rf"(?i)(?:(?:[—–:-]|,\s|\ssur)\s*{_NUMBER}\s*(?:points?|pts?)|[\s(]/\s?{_NUMBER})[\s*_.)]*$"
)
_EXERCISE = re.compile(r"(?i)[\W_]*Exercice\b")
_BONUS = re.compile(r"(?i)♣|\bbonus\b")


@dataclass(eq=False)
class Section:
    level: int
    line: str
    points: float | None
    exercises: list[list[Worth]] = field(default_factory=list)
    questions: list[list[Worth]] = field(default_factory=list)

    @property
    def total(self) -> float:
        return _sum([*self.exercises, *self.questions])

    @property
    def adds_up(self) -> bool:
        """A « Question 1 » that follows an exercise may or may not be part of it."""
        own = [[worth for worth in group if not worth.is_apart] for group in self.questions]
        return self.points in (None, self.total, _sum([*self.exercises, *own]))


def _sum(groups: Sequence[Sequence[Worth]]) -> float:
    return round(sum(worth.points or 0 for group in groups for worth in group), 6)


def stated(text: str) -> float | None:
    """The points of a text that starts with a heading or a question."""
    found = _CLOSING_POINTS.search(text.partition("\n")[0]) or _POINTS.search(text)
    return float(next(filter(None, found.groups())).replace(",", ".")) if found else None


def are_shown(parts: Sequence[Part]) -> bool:
    """Whether the pupils read any points. They do not see those of nbgrader's metadata."""
    for part in parts:
        if part.cell.is_code or not part.shown:
            continue
        found = [section.points for section in sections_in(part)]
        if part.asks:
            found.append(stated(from_the_question(part.shown)))
        if _POINTS.search(part.shown) or any(points is not None for points in found):
            return True
    return False


def without_points(text: str) -> str:
    return _POINTS.sub("", text)


def read_points(parts: Sequence[Part]) -> list[Section]:
    """Fills in each `Worth` that has no points. Returns the sections that do not add up."""
    sections: list[Section] = []
    open_sections: list[Section] = []
    for part in parts:
        for section in sections_in(part):
            while open_sections and open_sections[-1].level >= section.level:
                _settle(open_sections.pop())
            open_sections.append(section)
            sections.append(section)
        for section in open_sections:
            (section.questions if part.cell.is_answer else section.exercises).extend(part.worths)
    for section in reversed(open_sections):
        _settle(section)
    return [one for one in sections if not one.adds_up]


def shared(points: float, among: int) -> list[float]:
    """Equal shares, to the hundredth. The last takes what is left."""
    share = round(points / among, 2)
    return [*[share] * (among - 1), round(points - share * (among - 1), 6)]


def sections_in(part: Part) -> Iterator[Section]:
    """« **Exercice 2** » heads a section too, and so does a question that asks for code."""
    if part.cell.is_code or not part.shown or part.cell.is_answer:
        return
    lines = [*lines_of(part.shown)]
    starts = [
        k
        for k, (line, level) in enumerate(lines)
        if level < NOT_A_HEADING or _EXERCISE.match(line) or question_in(line)
    ]
    above = lines[: starts[0]] if starts else lines
    if not part.asks:
        yield from _loose([line for line, _ in above if _POINTS.search(line)])
    for start, end in pairwise([*starts, len(lines)]):
        (line, level), text = lines[start], "\n".join(line for line, _ in lines[start:end])
        if not question_in(line):
            yield Section(level, line, stated(line))
            priced = [one for one in text.split("\n")[1:] if _POINTS.search(one)]
            yield from _loose(priced if level > 1 else [])
        elif not part.asks:
            yield Section(level if level < NOT_A_HEADING else level + 1, line, stated(text))


def _loose(lines: Sequence[str]) -> Iterator[Section]:
    """Lines such as « 2.b. Écrire f (3 points) ». Of several, none is surely the next cell's."""
    for line in lines:
        yield Section(NOT_A_HEADING + 2, line, stated(line))
    if len(lines) > 1:
        yield Section(NOT_A_HEADING + 2, "", None)


def _settle(section: Section) -> None:
    groups = section.exercises or section.questions
    if section.level > 1 and _BONUS.search(section.line):
        for worth in (worth for group in section.exercises for worth in group):
            worth.bonus = True
    unpriced = [[worth for worth in group if worth.points is None] for group in groups]
    if section.points is None or not (unpriced := [*filter(None, unpriced)]):
        return
    left = section.points - _sum(groups)
    inside = _sum([group for group in section.questions if not group[0].is_apart])
    if section.exercises and inside < left:
        left -= inside
    if left < 0 or (section.points and not left):
        raise ValueError(
            f"« {section.line.strip('#* ')[:60]} » annonce {number(section.points)} points, que "
            "ses autres exercices prennent déjà"
        )
    for group, points in zip(unpriced, shared(left, len(unpriced)), strict=True):
        for worth, share in zip(group, shared(points, len(group)), strict=True):
            worth.points = share
