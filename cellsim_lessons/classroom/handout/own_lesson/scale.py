"""From a sorted notebook to the lines of its scale."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ....tutor.assignment import Assignment, Question
from ...graded_cell import GradedCell
from .grading import Priced
from .parts import Part
from .points import shared
from .questions import Asked


def assignments_of(
    parts: Sequence[Part], checked: Mapping[Part, Assignment], graded: Sequence[Priced]
) -> Iterator[Assignment | GradedCell]:
    """In the notebook's order. An exercise of which nothing says the points is worth one."""
    for group in (g for part in parts if not part.cell.is_answer for g in part.worths):
        if unpriced := [worth for worth in group if worth.points is None]:
            for worth, share in zip(unpriced, shared(1, len(unpriced)), strict=True):
                worth.default = share
    cells = {part: (worth, cell) for part, worth, cell in graded if worth.points != 0}
    totals = Counter([cell.name for _, cell in cells.values()])
    totals.update(one.name for one in checked.values())
    ranks: Counter[str] = Counter()
    for part in parts:
        if assignment := checked.get(part):
            [[worth]] = part.worths
            yield assignment._replace(points=worth.points or assignment.points, bonus=worth.bonus)
        elif part in cells:
            worth, cell = cells[part]
            ranks[cell.name] += 1
            name = f"{cell.name} (test {ranks[cell.name]})" if totals[cell.name] > 1 else cell.name
            yield cell._replace(name=name, points=worth.points or worth.default, bonus=worth.bonus)


def questions_of(asked: Sequence[Asked], table: Mapping[int, float]) -> Iterator[Question]:
    for one in sorted(asked, key=lambda one: one.rank):
        points = table.get(one.rank, one.worth.points or 0)
        yield Question(one.rank, one.statement, one.expected, points)
