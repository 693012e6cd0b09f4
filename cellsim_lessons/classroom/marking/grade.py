"""Marks one copy, with the checker that `verifier` uses."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from ...checker.check import Verdict, check
from ...checker.observe import Observation
from ...common.errors import PupilError
from .. import sheets
from ..reading import NotebookCell
from ..sheets import Item, Sheet
from .program import Program
from .runner import CRASH, Runner
from .statements import BrokenCell, Statement

OUT_OF = 20
# Parsing and judging use the interpreter's global state: threads only overlap while they wait.
TURN = threading.Lock()
_ACCIDENTS = {
    CRASH: "arrête brutalement Python",
    "MemoryError": "remplit la mémoire",
    "SystemExit": "appelle exit()",
    "EOFError": "attend une réponse à input()",
    "trop lente": "est trop lente",
}


class Marked(NamedTuple):
    item: Item
    verdict: Verdict
    code: Sequence[Statement] = ()  # what was run
    broken: BrokenCell | None = None  # a definition that Python cannot read

    @property
    def earned(self) -> float:
        return self.item.points if self.verdict.passed else 0

    @property
    def error(self) -> PupilError | None:
        return self.verdict.fault.call.error if self.verdict.fault else None

    @property
    def mistake(self) -> str:
        """Completes « la fonction … », or is empty."""
        if self.verdict.mistake:
            return self.verdict.mistake.name
        if self.error:
            return _ACCIDENTS.get(self.error.kind, f"provoque une erreur {self.error.kind[:40]}")
        return "contient une erreur de syntaxe" if self.broken and not self.verdict.written else ""


def mark(sheet: Sheet, marked: Sequence[Marked]) -> float:
    return round(min(OUT_OF, OUT_OF * sum(one.earned for one in marked) / sheet.total), 2)


def grade(
    sheet: Sheet, cells: Sequence[NotebookCell], runner: Runner
) -> tuple[list[Marked], list[str]]:
    """The verdicts, and the doubts that the teacher should hear. The caller holds TURN."""
    exercises = [item.exercise for item in sheet.items]
    given = [
        cell.source
        for lesson in dict.fromkeys(exercise.lesson for exercise in exercises if exercise.lesson)
        for cell in sheets.lesson_cells(lesson)
        if cell.is_code and {"preparation", "rappel"} & set(cell.tags)
    ]
    names = {name for exercise in exercises for name in (exercise.name, *exercise.lent)}
    program = Program([cell.source for cell in cells if cell.is_code], given, names)
    marked: list[Marked] = []
    for item in sheet.items:
        failed = [one.item.name for one in marked if not one.verdict.passed]
        marked.append(_exercise(item, program, runner, failed))
    return marked, [
        f"instruction ignorée car elle bloque Python (« {statement.text.splitlines()[0][:60]} »)"
        for statement in runner.skipped
    ]


def _exercise(item: Item, program: Program, runner: Runner, failed: Sequence[str]) -> Marked:
    exercise, definition = item.exercise, program.definition(item.name)
    heading = re.compile(rf"(?m)^\s*(def\s+{item.name}\b|{item.name}\s*=\s*lambda\b)")
    after = definition.cell if definition else 0
    broken = [cell for cell in program.broken if cell.cell > after and heading.search(cell.source)]
    marked = Marked(item, Verdict(exercise, written=False), (), broken[-1] if broken else None)
    if not definition:
        return marked
    plans = {True: program.readings(item.name, exercise.lent), False: program.readings(item.name)}

    def observe(reading: int, lend: bool) -> Observation:
        with _waiting():
            return runner.observe(item, plans[lend][reading], definition, lend, failed)

    # A notebook does not say in which order its cells were run: either reading may be the one.
    for reading in (0, -1)[: len(plans[True])]:
        verdict = check(exercise, partial(observe, reading))
        marked = marked._replace(verdict=verdict, code=plans[True][reading])
        if verdict.passed:
            break
    return marked


@contextmanager
def _waiting() -> Iterator[None]:
    TURN.release()
    try:
        yield
    finally:
        TURN.acquire()
