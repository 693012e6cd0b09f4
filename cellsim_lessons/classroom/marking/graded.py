"""Marks the cells of a teacher's tests: the copy's code is run, and then the sheet's own tests."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from ...common import limits
from ...common.errors import PupilError
from ...tutor.checker import forbidden
from ...tutor.notebook.needs import names_needed, needed, with_fillers
from ...tutor.notebook.statements import CLOSING, Statement, read_code
from ...tutor.testing.steps import Outcome
from ..graded_cell import GradedCell
from ..manifest import entry_of
from ..sheets import Sheet
from . import wire
from .runner import Runner, crash
from .script import Script
from .wire import Order

_Stop = tuple[int, GradedCell]  # the tests follow the statement of this rank, or else the last


class Grading:
    """`run` fills `outcomes`. A cell whose answer was not begun has none."""

    def __init__(self, sheet: Sheet, script: Script, child: Runner) -> None:
        self.outcomes: dict[GradedCell, Outcome] = {}
        self._sheet, self._script, self._child = sheet, script, child
        self._blocked: set[Statement] = set()  # they hung or crashed, and are not run again
        self._fatal: set[GradedCell] = set()  # likewise
        self._slow: set[Statement] = set()  # stopped for their time
        handed = [cell for cell in sheet.handed.cells if cell.is_code]
        self._handed = [one for cell in handed for one in cell.code.statements]
        assignments = [one for one in self._handed if isinstance(one.node, ast.Assign)]
        self._data = {name for one in assignments for name in one.binds}
        self._tests = {one.text for cell in sheet.graded for one in read_code(cell.code).statements}

    def run(self) -> None:
        self._replay(limits.SECONDS_AT_FIRST)
        used = names_needed(self._script.own, self._sheet.subjects)
        if any(one.binds & used for one in self._slow):
            self._replay(limits.SECONDS_PER_EXERCISE)
        for cell in self.outcomes:
            self.outcomes[cell] = self._breach(cell) or self.outcomes[cell]

    def _breach(self, cell: GradedCell) -> Outcome | None:
        """A forbidden word in code that is no function, which the child cannot see."""
        if not cell.forbidden:
            return None
        for one in needed(with_fillers(self._written), self._values(cell)):
            if found := forbidden.in_tree(one.node, cell.forbidden):
                mistake = forbidden.breach(found[0])
                return Outcome(mistake=mistake.name, explanation=mistake.explanation)
        return None

    def changes_its_data(self, cell: GradedCell) -> bool:
        """Whether the pupil worked out a value from other data than the tests will use."""
        values = self._values(cell)
        used = (names_needed(self._written, values) - values) & self._data
        return any(one.binds & used for one in self._written)

    @cached_property
    def _written(self) -> list[Statement]:
        return [one for one in self._script.own if not self._script.was_handed(one)]

    def _values(self, cell: GradedCell) -> set[str]:
        """Its subjects that the pupil has not defined as a function or a class."""
        return {*cell.subjects} - {one.defined for one in self._written}

    def _replay(self, seconds: float) -> None:
        """Runs the cells, again after each accident. Each statement gets `seconds`."""
        begun = [cell for cell in self._sheet.graded if self.answers(cell)]
        while left := [cell for cell in begun if not self._is_settled(cell)]:
            statements = [*filter(self._is_run, self._script.forgiving(self._blocked))]
            stops = [stop for cell in left for stop in self._stops(cell, statements)]
            if self._follow(self._order(statements, stops, seconds), statements):
                return
            self._child.close()

    def answers(self, cell: GradedCell) -> list[Statement]:
        """What the pupil wrote to make or to fill the cell's subjects."""
        subjects = {*cell.subjects}
        written = [one for one in self._written if not one.is_stub]
        definitions = {one.defined for one in (*self._handed, *written)}
        data = subjects - definitions
        return [one for one in written if one.binds & subjects or one.reads & data]

    def _is_settled(self, cell: GradedCell) -> bool:
        return cell in self._fatal or (cell in self.outcomes and self.outcomes[cell].is_right)

    def _is_run(self, statement: Statement) -> bool:
        """The pupil's copy of the tests is not, nor are the checks of the other exercises."""
        if isinstance(statement.node, ast.Assert) or statement.called == "verifier":
            return False
        if statement.defined in self._sheet.subjects and self._script.was_handed(statement):
            return False  # left as it came, it would wipe out a class that was finished higher up
        if statement.text not in self._tests:
            return True
        # An answer may rely on what a cell of tests imports or sets up.
        return bool(statement.binds) and statement.reads.isdisjoint(self._sheet.subjects)

    def _stops(self, cell: GradedCell, statements: Sequence[Statement]) -> Iterator[_Stop]:
        """Where the pupil ran these tests. Then at the end, if the answer may have changed."""
        closings = _closings(cell, statements)
        is_in_place = len(closings) == len(_closings(cell, self._handed)) > cell.closing
        if is_in_place:
            closings = [closings[cell.closing]]
        else:  # a later cell may take the answer's name for something else
            homes = {one.cell for one in self.answers(cell)}
            ends = {one.cell: rank for rank, one in enumerate(statements) if one.cell in homes}
            closings = sorted({*closings, *ends.values()})
        yield from ((rank, cell) for rank in closings)
        if is_in_place and cell.is_redone:
            return
        used = names_needed(statements, cell.subjects)
        later = statements[closings[-1] + 1 :] if closings else statements
        if not closings or any(one.binds & used and not one.is_stub for one in later):
            yield len(statements), cell

    def _order(
        self, statements: Sequence[Statement], stops: Sequence[_Stop], seconds: float
    ) -> Order:
        # Made again, a given class would no longer be the one that the pupil's class extends.
        classes = {one.text for one in statements if isinstance(one.node, ast.ClassDef)}
        tests = [
            (rank, entry_of(cell._replace(setup=tuple(s for s in cell.setup if s not in classes))))
            for rank, cell in stops
        ]
        # The teacher's data and the answers themselves are the tests' to change.
        shared = self._data.union(self._sheet.subjects)
        own = [
            rank
            for rank, one in enumerate(statements)
            if not self._script.was_handed(one) and not one.binds & shared
        ]
        lent = self._sheet.lent
        named = set(re.findall(r"\w+", "\n".join(source for _, source, _ in self._sheet.cells)))
        allowed = [*lent, *sorted(named & self._script.course.kit.solves)]
        return Order([], *wire.packed(statements), seconds, True, lent, 1, tests, allowed, own)

    def _follow(self, order: Order, statements: Sequence[Statement]) -> bool:
        """False after an accident, which is remembered so as to get past it."""
        cells = {cell.name: cell for cell in self._sheet.graded}
        running: Statement | GradedCell | None = None
        try:
            line = self._child.begin(order)
            while (message := wire.loads(line)) != ["end"]:
                seconds = limits.SECONDS_PER_STATEMENT
                match message:
                    case ["statement", int(k)]:
                        running = statements[k]
                    case ["testing", str(name)]:
                        running, seconds = cells[name], limits.SECONDS_PER_EXERCISE
                    case ["tested", Outcome() as outcome] if isinstance(running, GradedCell):
                        self.outcomes[running] = outcome
                    case ["stopped", int(k)]:
                        self._slow.add(statements[k])
                    case ["failed", _, _]:
                        pass
                    case _:
                        raise crash()
                line = self._child.next(seconds)
        except (LookupError, RecursionError, TypeError, ValueError) as error:
            if running is None:
                raise ValueError("son code arrête Python dès le départ") from None
            if isinstance(running, GradedCell):
                cause = error if isinstance(error, PupilError) else crash()
                self.outcomes[running] = Outcome(failures=(cause.kind,), error=cause)
                self._fatal.add(running)
            else:
                self._blocked.add(running)
            return False
        return True


def _closings(cell: GradedCell, statements: Sequence[Statement]) -> list[int]:
    """The ranks of the lines that close tests of this cell's first subject."""
    found = []
    for rank, statement in enumerate(statements):
        match statement.node:
            case ast.Expr(ast.Call(_, [ast.Constant(first), *_])) if statement.called == CLOSING:
                if first == cell.subjects[0]:
                    found.append(rank)
    return found
