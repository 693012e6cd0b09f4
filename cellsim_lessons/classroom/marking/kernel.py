"""In the child: runs cells as IPython does, and offers each exercise to the parent's judgement.

It says `["statement", k]` as one starts, `["failed", k, error]` or `["stopped", k]` if it goes
wrong, and `["end"]`. After `["offer", …]` it obeys the parent until `["go", passed]`.
Around a teacher's own tests, it says `["testing", name]` and `["tested", outcome]`.
"""

import __future__

import _thread
import ast
import builtins
import linecache
import math
import os
import random
import signal
import sys
import threading
import zlib
from collections.abc import Callable
from functools import cache
from inspect import iscoroutine
from time import process_time, sleep
from types import ModuleType
from typing import Any

import numpy as np

from ...tutor import words
from ...tutor.checker.chance import seeded
from ...tutor.checker.check import Verdict
from ...tutor.checker.feedback import Feedback
from ...tutor.checker.loans import own_version, stand_in
from ...tutor.checker.model import Exercise
from ...tutor.checker.observe import observe
from ...tutor.course import Course
from ...tutor.guard.budget import Budget, Stop
from ...tutor.guard.explain import explained
from ...tutor.guard.snapshot import snapshot
from ...tutor.notebook.statements import compiled
from ...tutor.words import Request
from ..graded_cell import graded_cell
from ..manifest import assignment_of
from .muted import NOTHING, Shell, mute
from .testing import tested
from .wire import Moment, Order


class Kernel:
    """Stands in for a Jupyter kernel, and is the `Judge` of `verifier` and `au_besoin`."""

    def __init__(
        self, course: Course, say: Callable[[object], None], hear: Callable[[], Any]
    ) -> None:
        self._course, self._say, self._hear = course, say, hear
        self._budget: Budget | None = None  # set only while a cell's own code runs
        self._nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        mute()
        muted = dict.fromkeys(course.kit.displays - {"verifier"}, NOTHING)
        vars(sys.modules[course.kit.package]).update(muted)
        words.judge = self
        self._libraries = [(m, dict(vars(m))) for m in (builtins, math, random, np, np.random)]

    def preload(self, request: list[Any]) -> None:
        """Imports what the copy will need of the course, while its bytecode can still be kept."""
        order, kit = Order(*request), self._course.kit
        for entry in order.assignments:
            if "scelle" not in entry:
                self._course.find(entry["nom"])
        code = "\n".join(order.sources)
        for name in (*kit.displays, *kit.harmless, *kit.solves):
            if name in code:
                getattr(sys.modules[kit.package], name, None)

    def watch_the_time(self) -> None:
        _interrupt_when(lambda: (budget := self._budget) is not None and budget.is_late())

    def replay(self, request: list[Any]) -> None:
        self._order = order = Order(*request)
        assignments = [assignment_of(self._course, entry) for entry in order.assignments]
        self._exercises = {one.name: one.exercise for one in assignments}
        sys.modules["__main__"] = main = ModuleType("__main__")
        self._names = vars(main)
        self._names.update(display=NOTHING, get_ipython=lambda: Shell("IPython"))
        self._flags = self._statement = 0
        self._values: dict[str, Any] = {}  # the pupil's own, behind any loan
        self._origins: dict[str, int] = {}  # the statement that gave each name its value
        self._versions: list[tuple[object, int]] = []
        self._drafts: dict[str, object] = {}  # not offered yet
        self._right: dict[str, object] = {}  # not to be offered again
        self._passed: set[str] = set()
        self._tidy()
        with seeded():
            for _ in range(order.rounds):
                for name in self._names.keys() & vars(builtins).keys():
                    if not name.startswith("__"):
                        del self._names[name]
                self._run_all_cells()
        self._names.clear()
        self._say(["end"])

    def _run_all_cells(self) -> None:
        statements, forgiving = self._order.statements, self._order.forgiving
        lacking, failed_cell = [], None
        for k, (_, _, cell, _, _) in enumerate(statements):
            if forgiving or cell != failed_cell:
                kind = self._run(k)
                failed_cell = cell if kind else None
                if kind == "NameError":
                    lacking.append(k)
            if k + 1 == len(statements) or statements[k + 1][2] != cell:
                for name in [*self._drafts]:
                    self._offer(name, Moment.WRITTEN, self._drafts[name])
            self._test(k)
        # A statement that lacked a name, because its cell was moved up, may work now.
        while forgiving:
            left = [k for k in lacking if self._run(k) == "NameError"]
            if left == lacking:
                break
            lacking = left
        for name in self._exercises:
            self._offer(name, Moment.END, self._values.get(name))
        self._test(len(statements))

    def _test(self, k: int) -> None:
        """Runs the teacher's tests that follow statement `k`, unless they have passed already."""
        for rank, entry in self._order.tests:
            if rank == k and entry["nom"] not in self._passed:
                self._say(["testing", entry["nom"]])
                self._lend({*self._order.lent})
                cell, kit = graded_cell(entry), self._course.kit
                own = {name for name, made in self._origins.items() if made in self._order.own}
                outcome = tested(
                    cell, self._names, own - {*cell.subjects}, kit, self._order.allowed
                )
                self._tidy()
                self._say(["tested", outcome])
                if outcome.is_right:
                    self._passed.add(entry["nom"])

    def _run(self, k: int) -> str:
        """Runs statement `k`, and returns the kind of its error, if any."""
        source, rank, _, binds, is_stub = self._order.statements[k]
        if self._order.forgiving and is_stub and self._values.get(binds[0]) is not None:
            return ""
        self._statement, kind = k, ""
        self._say(["statement", k])
        self._lend({*self._order.lent} - {*binds})
        try:
            try:
                # In processor time, which a busy machine does not stretch.
                self._budget = Budget(self._order.seconds, clock=process_time)
                self._execute(self._order.sources[source], rank)
            finally:
                self._budget = None
                self._tidy()
        except MemoryError:  # whatever filled it is still there
            raise
        except Stop:
            self._say([kind := "stopped", k])
        except BaseException as error:
            failure = explained(error)
            self._say(["failed", k, failure])
            kind = failure.kind
        self._take_note()
        return kind

    def _execute(self, source: str, rank: int) -> None:
        filename, body = _cell(source)
        node = body[rank]
        if isinstance(node, ast.Expr) and node is body[-1]:
            shown = ast.copy_location(ast.Assign([ast.Name("_", ast.Store())], node.value), node)
            node = ast.fix_missing_locations(shown)
        code = compiled(node, filename, self._flags)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        if iscoroutine(awaited := eval(code, self._names)):
            import asyncio

            asyncio.run(awaited)

    def _tidy(self) -> None:
        """Undoes such slips as `random.seed = 1`, which would keep every check from running."""
        for module, names in self._libraries:
            vars(module).update(names)
        sys.stdout = sys.stderr = self._nowhere
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000))

    def _take_note(self) -> None:
        """Records each name that the running statement has given a new value."""
        for name, value in [*self._names.items()]:
            is_exercise = name in self._exercises or name in self._order.lent
            value = own_version(value) if is_exercise else value
            if value is (old := self._values.get(name)):
                continue
            if name in self._exercises and callable(value):
                self._versions.append((value, self._statement))
                if self._order.forgiving:
                    if name in self._drafts:
                        self._offer(name, Moment.WRITTEN, self._drafts[name])
                    self._drafts[name] = value
            elif is_exercise and self._order.forgiving and callable(old) and not callable(value):
                self._names[name] = old  # as after `f = f(1)`
                continue
            self._values[name], self._origins[name] = value, self._statement

    def _lend(self, lent: set[str]) -> None:
        """Puts the course's version under each name in `lent`.

        The other names that this replay may lend go back to the pupil's own version.
        """
        for name in self._order.lent:
            own = self._values.get(name)
            if name in lent and (model := self._exercises.get(name) or self._course.find(name)):
                self._names[name] = stand_in(model, own)
            elif own is None:
                self._names.pop(name, None)
            else:
                self._names[name] = own

    def exercise(self, request: Request) -> Exercise:
        """The sheet's exercise, or else the course's: a teacher's file cannot be read here."""
        for name in request.names:
            if name in self._exercises:
                return self._exercises[name]
        return self._course.named(request.names[0])

    def feedback(self, exercise: Exercise, request: Request, with_hints: bool) -> Feedback:
        """A verdict that only says whether the function passed, since nobody reads it here."""
        passed = self._checked(exercise.name, Moment.CHECK, own_version(request.function))
        # A failure is passed off as unwritten, because the fault is known only to the parent.
        return Feedback(Verdict(exercise, written=passed))

    def must_lend(self, exercise: Exercise, request: Request) -> bool:
        name, own = exercise.name, request.function
        if own is None:
            return True
        return name in self._exercises and not self._checked(name, Moment.LOAN, own)

    def _checked(self, name: str, moment: Moment, function: object) -> bool:
        is_main = threading.current_thread() is threading.main_thread()
        if name not in self._exercises or not is_main or not (budget := self._budget):
            return False
        self._budget, paused = None, process_time()
        try:
            self._tidy()
            self._take_note()
            passed = self._offer(name, moment, function)
            self._lend({*self._order.lent})
            self._say(["statement", self._statement])
        except BaseException:  # the cell must not catch it, while the parent awaits an answer
            os._exit(1)
        budget.began += process_time() - paused
        self._budget = budget
        return passed

    def _offer(self, name: str, moment: Moment, function: object) -> bool:
        if self._drafts.get(name) is function:
            self._drafts.pop(name, None)
        if not callable(function) or self._right.get(name) is function:
            return callable(function)
        exercise = self._exercises[name]
        origin = next((k for made, k in self._versions if made is function), self._statement)
        self._lend(exercise.lent.keys() - self._passed)
        with_loans, names = snapshot(function, {**exercise.lent, name: function})
        alone, _ = snapshot(function, {name: function})
        reached = {used: self._origins.get(used, origin) for used in names}
        self._say(["offer", name, moment.value, origin, with_loans, alone, reached])
        while (order := self._hear())[0] != "go":
            if order[0] == "search":
                from ...tutor.checker.repair import search  # which right copies never need

                self._say(search(exercise, function))
            else:
                self._say(observe(exercise, function, lend=order[1]))
        passed = bool(order[1])
        if passed:
            self._passed.add(name)
            if moment is not Moment.WRITTEN:  # which does not earn the point by itself
                self._right[name] = function
        return passed


def _interrupt_when(is_late: Callable[[], bool]) -> None:
    """Stops a late statement as ■ would. Ticks cannot: it may be inside a library."""

    def watch() -> None:
        while True:
            sleep(0.1)
            if is_late():
                _thread.interrupt_main()

    def stop(*signal: object) -> None:
        if is_late():
            raise Stop

    signal.signal(signal.SIGINT, stop)
    threading.Thread(target=watch, daemon=True).start()


@cache
def _cell(source: str) -> tuple[str, list[ast.stmt]]:
    filename = f"<cellule {zlib.crc32(source.encode())}>"
    lines = [f"{line}\n" for line in source.split("\n")]
    linecache.cache[filename] = (len(source), None, lines, filename)  # the guard needs it
    return filename, ast.parse(source).body
