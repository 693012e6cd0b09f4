"""What a replay runs: the copy's cells in order, but for the demonstrations that nothing needs."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ...common.french import number
from ...tutor.course import Course
from ...tutor.notebook.document import Notebook
from ...tutor.notebook.needs import names_needed
from ...tutor.notebook.statements import Code, Statement, read_code

_MAX_STATEMENTS = 2000


class _Names(NamedTuple):
    """What one cell gives to the others, and takes from them."""

    binds: set[str]
    reads: set[str]


class Script:
    """A copy's code. `handed` holds the cells that the pupil was given, `names` the exercises."""

    def __init__(
        self, course: Course, copy: Notebook, handed: Notebook, names: Collection[str]
    ) -> None:
        sources = [cell.source for cell in copy.cells if cell.is_code]
        cells = [read_code(source, rank) for rank, source in enumerate(sources, 1)]
        if sum(len(cell.statements) + len(cell.spare) for cell in cells) > _MAX_STATEMENTS:
            raise ValueError(f"le notebook contient plus de {number(_MAX_STATEMENTS)} instructions")
        self.course, self.names, self._given = course, names, handed.given
        self._cells = [self._with_stubs(cell) for cell in cells]
        self.mended = [self._with_stubs(cell) for cell in _rejoined(cells)]
        self._handed = {s.text for c in handed.cells if c.is_code for s in c.code.statements}
        self.own = [s for c in self.mended for s in c.statements + c.spare if self.is_own(s)]

    def is_own(self, statement: Statement) -> bool:
        """Whether the pupil wrote it, or changed it."""
        if any(map(statement.defines, self.names)):
            return True
        return not self.was_handed(statement) and not statement.is_check

    def was_handed(self, statement: Statement) -> bool:
        return statement.text in self._handed

    def was_handed_line(self, line: str) -> bool:
        """Whether this line is in the cells that the pupil was given, and in none of theirs."""
        is_theirs = any(line in statement.text for statement in self.own)
        return bool(line) and not is_theirs and any(line in text for text in self._handed)

    def may_define(self, name: str) -> bool:
        return any(name in statement.text and not statement.is_stub for statement in self.own)

    def is_unwritten(self, statement: Statement) -> bool:
        """Whether it is a stub, or has the gaps of `--guide` as they were handed out."""
        if statement.is_stub or not statement.function or "..." not in statement.text:
            return statement.is_stub
        exercise = self.course.find(statement.function)
        if not exercise or not exercise.gaps:
            return False
        return ast.dump(statement.node) == ast.dump(ast.parse(exercise.with_gaps).body[0])

    def plain(self, blocked: Collection[Statement]) -> list[Statement]:
        """The statements as a kernel runs them. One that blocks ends its cell."""
        cells = self._needed([cell.statements for cell in self._cells])
        return [one for cell in cells for one in takewhile(lambda s: s not in blocked, cell)]

    def forgiving(self, blocked: Collection[Statement]) -> list[Statement]:
        """The given code and what broken cells hold come first, so that the cells override them."""
        cells = [*([one] for one in self._given), *(cell.spare for cell in self.mended)]
        cells += [cell.statements for cell in self.mended]
        return [one for cell in self._needed(cells) for one in cell if one not in blocked]

    def _with_stubs(self, cell: Code) -> Code:
        statements, spare = (
            tuple(one._replace(is_stub=self.is_unwritten(one)) for one in part)
            for part in (cell.statements, cell.spare)
        )
        return cell._replace(statements=statements, spare=spare)

    def _needed(self, cells: Sequence[Sequence[Statement]]) -> Iterator[Sequence[Statement]]:
        """The cells, where a demonstration that binds no name in use keeps only its checks."""
        names = [_names_of(cell) for cell in cells]
        own = {k for k, cell in enumerate(cells) if any(map(self.is_own, cell))}
        wanted = {*self.names, "verifier", "au_besoin"}.union(*(names[k].reads for k in own))
        used = names_needed(names, wanted)
        for k, cell in enumerate(cells):
            if k in own or names[k].binds & used:
                yield cell
            else:
                yield [statement for statement in cell if statement.is_check]


def _names_of(cell: Sequence[Statement]) -> _Names:
    bound: set[str] = set()
    reads: set[str] = set()
    for statement in cell:
        reads |= statement.reads - bound
        bound |= statement.binds
    return _Names({name for one in cell if not one.is_check for name in one.binds}, reads)


def _rejoined(cells: Iterable[Code]) -> Iterator[Code]:
    """The cells, where two that share one function between them become one."""
    last = None
    for cell in cells:
        if last and "def " in last.source and re.match(r"(\s*\n)?[ \t]+(?!def )\S", cell.source):
            joined = read_code(f"{last.source}\n{cell.source}", last.number)
            if not joined.error:
                last = joined
                continue
        if last:
            yield last
        last = cell
    if last:
        yield last
