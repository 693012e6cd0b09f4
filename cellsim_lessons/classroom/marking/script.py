"""What a replay runs: the copy's cells in order, but for the demonstrations that nothing needs."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile

from ...common.french import number
from ...tutor.notebook.reading import NotebookCell
from ...tutor.notebook.statements import Cell, Step, read_cell

_MAX_STATEMENTS = 2000


class Script:
    """`handed` are the cells that the pupil was given, and `names` the sheet's exercises."""

    def __init__(
        self, cells: Sequence[NotebookCell], handed: Sequence[NotebookCell], names: Collection[str]
    ) -> None:
        sources = [cell.source for cell in cells if cell.is_code]
        self._cells = [read_cell(source, rank) for rank, source in enumerate(sources, 1)]
        if sum(len(cell.steps) + len(cell.spare) for cell in self._cells) > _MAX_STATEMENTS:
            raise ValueError(f"le notebook contient plus de {number(_MAX_STATEMENTS)} instructions")
        self._names = names
        self.mended = list(_rejoined(self._cells))
        lessons = [(cell.tags, read_cell(cell.source).steps) for cell in handed if cell.is_code]
        self._handed = {step.text for _, steps in lessons for step in steps}
        self._given = [
            step for tags, steps in lessons if {"preparation", "rappel"} & {*tags} for step in steps
        ]
        self.own = [s for cell in self.mended for s in cell.steps + cell.spare if self.is_own(s)]

    def is_own(self, step: Step) -> bool:
        """The pupil wrote it, or changed it."""
        if any(map(step.defines, self._names)):
            return True
        return step.text not in self._handed and not step.is_check

    def may_define(self, name: str) -> bool:
        return any(name in step.text and not step.is_stub for step in self.own)

    def plain(self, blocked: Collection[Step]) -> list[Step]:
        """As a kernel runs it. A statement that blocks ends its cell."""
        cells = self._needed([cell.steps for cell in self._cells])
        return [step for steps in cells for step in takewhile(lambda s: s not in blocked, steps)]

    def forgiving(self, blocked: Collection[Step]) -> list[Step]:
        """What may have been deleted or spoilt comes first, so that the cells override it."""
        cells = [*([step] for step in self._given), *(cell.spare for cell in self.mended)]
        cells += [cell.steps for cell in self.mended]
        return [step for steps in self._needed(cells) for step in steps if step not in blocked]

    def _needed(self, cells: Sequence[Sequence[Step]]) -> list[Sequence[Step]]:
        """Of a demonstration that binds no name in use, only the checks are left."""
        kept = {k for k, steps in enumerate(cells) if any(map(self.is_own, steps))}
        while True:
            used = {*self._names, "verifier", "au_besoin"}.union(*(_reads(cells[k]) for k in kept))
            more = {
                k
                for k, steps in enumerate(cells)
                if any(step.binds & used and not step.is_check for step in steps)
            }
            if more <= kept:
                break
            kept |= more
        return [[s for s in steps if k in kept or s.is_check] for k, steps in enumerate(cells)]


def _reads(steps: Iterable[Step]) -> set[str]:
    """The names that a cell takes from the others."""
    bound: set[str] = set()
    reads: set[str] = set()
    for step in steps:
        reads |= step.reads - bound
        bound |= step.binds
    return reads


def _rejoined(cells: Iterable[Cell]) -> Iterator[Cell]:
    """With a function that was cut in two made whole."""
    last = None
    for cell in cells:
        if last and "def " in last.source and re.match(r"(\s*\n)?[ \t]+(?!def )\S", cell.source):
            joined = read_cell(f"{last.source}\n{cell.source}", last.number)
            if not joined.error:
                last = joined
                continue
        yield from [last] if last else []
        last = cell
    yield from [last] if last else []
