"""Spoils right answers with the checker's own edits, to find the cases that an exercise lacks.

    python tests/helpers/mutants.py [EXERCISE…]

tries every edit, where the test suite tries a sample. For each wrong answer that passes, it prints
the edit and the smallest random input on which it is wrong.
"""

import ast
import pickle
import sys
import warnings
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stderr, suppress
from dataclasses import replace
from functools import cache
from io import StringIO
from random import Random
from types import FunctionType

import nbformat
from paths import ANSWERS, ROOT
from pupil import run

from cellsim_lessons.course import COURSE
from cellsim_lessons.course.exercises._tools import size
from cellsim_lessons.course.exercises._worlds import Picker
from cellsim_lessons.tutor.checker.chance import seeded
from cellsim_lessons.tutor.checker.edits import edits
from cellsim_lessons.tutor.checker.fault import fault_in
from cellsim_lessons.tutor.checker.observe import outcome
from cellsim_lessons.tutor.checker.repair import survey
from cellsim_lessons.tutor.checker.repair.sandbox import Sandbox, Unsafe
from cellsim_lessons.tutor.checker.source import sources
from cellsim_lessons.tutor.checker.values import fresh
from cellsim_lessons.tutor.guard.budget import TICK, Stop
from cellsim_lessons.tutor.guard.rewrite import with_ticks

# The others have pupils write tests: their cases are functions.
EXERCISES = [exercise for exercise in COURSE.exercises() if not exercise.judge_all]
_PATIENCE = 10_000_000  # the work of a right answer. An edit gets a few times what that took.
_FIRST_DRAWS = 8


@cache
def lesson_names(lesson):
    """What a corrigé imports and defines, without running its experiments."""
    names = run("")
    for cell in nbformat.read(ROOT / f"notebooks/corriges/{lesson}.ipynb", as_version=4).cells:
        if cell.cell_type == "code" and not cell.source.startswith("%"):
            for node in ast.parse(cell.source).body:
                constant = isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper()
                if constant or isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
                    with suppress(NameError):  # a constant that comes from an experiment
                        run(ast.unparse(node), names)
                    if "exercice" in cell.metadata.get("tags", ()):
                        names[f"corrigé {node.name}"] = names[node.name]
    return names


def right_answers(exercise):
    return {
        "corrigé": lesson_names(exercise.lesson)[f"corrigé {exercise.name}"],
        "second answer": answers(exercise.reference.__module__.rpartition(".")[2])[exercise.name],
        "reference": exercise.reference,
    }


@cache
def answers(module):
    """What a file of tests/answers defines."""
    return dict(run((ANSWERS / f"{module}.py").read_text(encoding="utf-8")))


def on_random_inputs(exercise, count):
    """The exercise, with random cases in place of its own. How a result is reached is free."""
    pick = Picker(exercise.name)
    slow = exercise.draws > 1 or exercise.may_use or exercise.judge
    drawn = [exercise.inputs(pick) for _ in range(count // 10 if slow else count)]
    cases = sorted({repr(case): case for case in drawn}.values(), key=size)
    return replace(exercise, cases=cases, manner=None)


class Bench:
    """One right answer, and its edits."""

    def __init__(self, exercise, function):
        self.tree = next(iter(sources(function, exercise.lent).values())).tree
        self.sandbox = Sandbox({}, {}, {}, exercise.kit, is_late=lambda: False)
        names = function.__globals__
        used = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
        constants = {name for name, value in names.items() if name.isupper() and type(value) is int}
        reach = sorted((used & {*names, *exercise.lent} | constants) - {exercise.name})
        self.known = {name: exercise.lent.get(name, names.get(name)) for name in reach}
        for name in self.known:
            try:
                self.sandbox.bring(name, names, exercise.lent)
            except Unsafe:  # a helper of the lesson's
                self.sandbox.names[name] = self._ticking(names[name])
        names.update(exercise.lent if names["__name__"] == "__main__" else {})
        self._right, self._killers = {}, {}

    def _ticking(self, helper):
        """An edit may send a helper into an endless loop."""
        code = isinstance(helper, FunctionType) and with_ticks(helper.__code__, own=0)
        if not code:
            return helper
        names = helper.__globals__ | {TICK: self.sandbox.tick}
        return FunctionType(code, names, None, helper.__defaults__, helper.__closure__)

    def load(self, tree):
        return self.sandbox.load({tree.name: tree})

    def edits(self, exercise):
        """With what the search would know: the types seen on a few cases, and the helpers."""
        watcher = survey.Watcher({self.tree.name: self.tree})
        for case in exercise.cases[:: len(exercise.cases) // 6 + 1]:
            self.sandbox.start(6000)
            with self.sandbox, seeded(), suppress(Stop):
                value = self.sandbox.load(watcher.trees, **watcher.names)(*fresh(case))
                list(value if isinstance(value, Iterator) else ())
        return edits(self.tree, self.known, survey.facts(watcher, self.known, exercise))

    def failures(self, exercise, function, hasty=True):
        """The ranks of the cases that it fails. Those that have undone other edits come first."""
        killers = self._killers.setdefault(exercise, [])
        for rank in dict.fromkeys([*killers, *range(len(exercise.cases))]):
            if self._fails(exercise, rank, function, hasty):
                killers[:] = dict.fromkeys([rank, *killers])
                yield rank

    def _fails(self, exercise, rank, function, hasty):
        """The right answer must come first. If `hasty`, what starts just as it did passes."""
        need, firsts = self._right.get((exercise, rank), (None, None))
        results, most, sandbox = [], 0, self.sandbox
        with sandbox, seeded() if exercise.draws > 1 else nullcontext():
            for draw in range(1, exercise.draws + 1):
                arguments, start = fresh(exercise.cases[rank]), sandbox.work
                sandbox.start(
                    _PATIENCE if need is None else 6000 + (10 if exercise.draws > 1 else 3) * need
                )
                try:
                    value = function(*arguments)
                    value = list(value) if isinstance(value, Iterator) else value
                except (Exception, Stop):
                    return True
                most = max(most, sandbox.work - start)
                results.append((value, arguments, "", sandbox.turns * bool(exercise.manner)))
                if draw == min(_FIRST_DRAWS, exercise.draws):
                    if (seen := _fingerprint(results)) == firsts and hasty:
                        return False
                    if draw < exercise.draws and _is_wrong(_one_by_one(exercise), rank, results):
                        return True
        self._right.setdefault((exercise, rank), (most, seen))
        return _is_wrong(exercise, rank, results)


def _fingerprint(results):
    try:
        return pickle.dumps(results)
    except Exception:  # such as a function
        return object()


def _is_wrong(exercise, rank, results):
    return fault_in(exercise, rank, [outcome(*result) for result in results]) is not None


@cache
def _one_by_one(exercise):
    return replace(exercise, judge_draws=None)


def wrong_answers_that_pass(exercise, inputs=100, sample=None):
    """Each as its edit and the random inputs that it fails, smallest first."""
    wider = on_random_inputs(exercise, inputs)
    for origin, function in right_answers(exercise).items():
        bench = Bench(exercise, function)
        right = bench.load(bench.tree)
        for tried in (exercise, wider):
            failed = [tried.cases[rank] for rank in bench.failures(tried, right)]
            assert not failed, f"the {origin} of {exercise.name} fails on {failed[0]}"
        found = bench.edits(exercise)
        if sample:
            found = Random(exercise.name).sample(found, min(sample, len(found)))
        for edit in found:
            with warnings.catch_warnings(action="ignore"):
                try:
                    spoilt = bench.load(tree := edit.apply(bench.tree))
                except (SyntaxError, ValueError, TypeError):  # a `break` outside its loop, say
                    continue
                if next(bench.failures(exercise, spoilt), None) is not None:
                    continue
                ranks = sorted(bench.failures(wider, spoilt))
            if ranks and not [*bench.failures(exercise, spoilt, hasty=False)]:
                before = ast.unparse(bench.tree).splitlines()
                new = [
                    line.strip() for line in ast.unparse(tree).splitlines() if line not in before
                ]
                yield f"{origin}, {edit.kind}: {' / '.join(new)}", [wider.cases[k] for k in ranks]


if __name__ == "__main__":
    count = 0
    for exercise in [*map(COURSE.named, sys.argv[1:])] or EXERCISES:
        with redirect_stderr(StringIO()):  # the kit warns of the odd arguments that edits give it
            found = wrong_answers_that_pass(exercise)
        for description, inputs in found:
            count += 1
            print(f"{exercise.name}, {description}\n    is wrong on {inputs[0]}", flush=True)
    sys.exit(f"{count} wrong answers pass: add those inputs to `cases`" if count else 0)
