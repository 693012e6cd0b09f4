"""Searches for the smallest edit of the pupil's own code that passes every case.

Edits are tried from the likeliest on. One that brings the results nearer to right is kept as a
base for a further edit. The search ends after a fixed amount of work, so it finds the same on every
machine. If the limit of time behind that ends it first, the finding says so.
"""

import ast
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stderr, suppress
from functools import partial
from heapq import heappop, heappush
from io import StringIO
from itertools import count
from typing import Any

from ....common import limits
from ....common.errors import PupilError
from ...guard import Guarded
from ...guard.budget import Budget, Stop
from ...notebook.stubs import Completion, completion
from ..chance import seeded
from ..edits import FAR_FETCHED, SURE, edits
from ..edits.scope import names_in
from ..finding import Finding
from ..loans import own_version
from ..model import Exercise, Function
from ..observe import replacements
from ..source import Source, sources
from . import survey
from .blame import Move, Program, blame
from .sandbox import Sandbox, Unsafe
from .trial import RIGHT, Result, Trial

_MAX_EDITS = 3
_SAMPLE = 6  # failing cases, and passing ones, on which progress is measured
# An edit that mends one bug of several is held to more cases, since luck mends a few.
_WIDE_SAMPLE, _LEAST_MENDED = 24, 3
_SHARE_FOR_REPAIRS = 0.9  # of the search's work. The rest is for those edits.
# These kinds of edit may mend a line that no failing case reaches.
_MOVING = {"indentation", "place", "elif", "else", "early return", "missing"}


def search(exercise: Exercise, function: object) -> Finding:
    """Finds the faulty lines, unless the source is lost or uses what an edit could damage."""
    budget = Budget(limits.SECONDS_PER_SEARCH)
    own: Any = own_version(function)
    replaced = replacements(own, exercise.lent, exercise.kit)
    found = sources(own, replaced)
    unfinished = (Completion.STUB, Completion.GAPS)
    if not found or any(completion(one.tree) in unfinished for one in found.values()):
        return Finding()
    try:
        explorer = _Search(exercise, found, own.__globals__, replaced, budget)
    except Unsafe:
        return Finding()
    with (
        seeded(),
        warnings.catch_warnings(action="ignore"),
        redirect_stderr(StringIO()),
        suppress(PupilError),
    ):
        # The guard is here only to catch what is printed, and to keep the labs waiting.
        Guarded(partial(explorer.run))()
    finding = blame(found, explorer.repaired, explorer.mended)
    return finding._replace(is_late=bool(budget.overrun))


class _Search:
    def __init__(
        self,
        exercise: Exercise,
        found: dict[str, Source],
        names: dict[str, Any],
        replaced: dict[str, object],
        budget: Budget,
    ) -> None:
        self.exercise, self.sources, self.budget = exercise, found, budget
        self.start = Program({name: source.tree for name, source in found.items()})
        self.sandbox = sandbox = Sandbox(
            self.start.trees, names, replaced, exercise.kit, budget.is_spent
        )
        used = {n.id for s in found.values() for n in ast.walk(s.tree) if isinstance(n, ast.Name)}
        constants = [n for n, v in names.items() if n.isupper() and type(v) is int][:6]
        helpers = [name for name in exercise.lent if name not in exercise.may_not_use]
        for name in (*constants, *helpers):
            sandbox.bring(name, names, replaced)
        self.known = {
            name: replaced.get(name, names.get(name))
            for name in (*constants, *helpers, *sorted(used & names.keys()))
            if name != next(iter(found))
        }
        self.trial = Trial(exercise, sandbox, exercise.draws > 1 or "random" in used)
        self.repaired: Program | None = None
        self.mended: Program | None = None  # one edit, which passes more cases and spoils none
        self._hopes: list[tuple[float, Program]] = []  # the edits that do so on the sample
        self._work = _SHARE_FOR_REPAIRS * limits.WORK_PER_SEARCH
        self._queue: list[tuple[float, int, Program, Move | None]] = []
        self._order, self._met = count(), set[object]()
        self._hard_cases: list[int] = []  # the ranks of the cases that have rejected an edit

    def run(self) -> None:
        self._push(1, self.start, None)
        with self.sandbox, suppress(Stop):
            while self._queue and not self.repaired:
                priority, _, program, move = heappop(self._queue)
                if move:
                    self._try(program, move, priority)
                else:
                    for cost, move in self._moves(program):
                        self._push(priority - 1 + cost, program, move)
        if self._hopes and not self.repaired:
            self._work = self.sandbox.work + (1 - _SHARE_FOR_REPAIRS) * limits.WORK_PER_SEARCH
            with self.sandbox, suppress(Stop):
                self.mended = self._best_hope()

    def _best_hope(self) -> Program | None:
        """The edit that makes several different results right, and no result worse."""
        ranks = _spread(list(range(len(self.exercise.cases))), _WIDE_SAMPLE)
        function = self.sandbox.load(self.start.trees)
        before = {rank: self._run(function, rank, patient=True).score for rank in ranks}
        for _, program in sorted(self._hopes, key=lambda hope: -hope[0]):
            function, mended = self.sandbox.load(program.trees), set()
            for rank in ranks:
                result = self._run(function, rank, patient=True)
                if result.score < before[rank]:
                    break
                if result.score == RIGHT > before[rank]:
                    value, after = result.first[0]
                    mended.add(repr(after[0] if self.exercise.in_place else value))
            else:
                if len(mended) >= _LEAST_MENDED:
                    return program
        return None

    def _push(self, priority: float, program: Program, move: Move | None) -> None:
        heappush(self._queue, (priority, next(self._order), program, move))

    def _run(self, function: Function, rank: int, **options: Any) -> Result:
        if self.sandbox.work > self._work or self.budget.is_spent():
            raise Stop
        return self.trial.run(function, rank, **options)

    def _moves(self, program: Program) -> Iterator[tuple[float, Move]]:
        """The edits of a program, each with a cost that is lower on the lines that fail."""
        watcher = self._watch(program)
        if not program.failing:
            return
        ran = [program.lines[rank] for rank in program.failing if rank in program.lines]
        by_any, by_all = set().union(*ran), set.intersection(*ran)
        passing = set().union(*(v for k, v in program.lines.items() if k not in program.failing))
        crash = program.results[program.failing[0]].crash
        facts = survey.facts(watcher, self.known, self.exercise)
        home = next(iter(self.sources.values())).filename
        for rank, (name, tree) in enumerate(program.trees.items()):
            # A helper from another cell is most often the lesson's own.
            far = 0.0
            if rank:
                far = 0.4 if self.sources[name].filename == home else 1.2
            here = crash[1] if crash and crash[0] == name else 0
            found = edits(tree, self.known, facts._replace(crash=here), self.budget.is_spent)
            self.sandbox.work += 40 * len(found)
            for edit in found:
                lines = {(name, line) for line in edit.lines}
                if edit.cost <= SURE:
                    yield edit.cost, Move(name, tree, edit)
                elif lines & by_any or edit.kind in _MOVING:
                    cost = edit.cost + far
                    if not lines & by_all:
                        cost += 0.3
                    rebate = 0.4 if crash in lines else 0
                    if passing and lines - passing:
                        rebate += 0.2
                    yield cost - rebate, Move(name, tree, edit)

    def _watch(self, program: Program) -> survey.Watcher:
        """Fills in how `program` does on the cases, and on which of them to judge an edit."""
        function = self.sandbox.load(program.trees)
        ranks = range(len(self.exercise.cases))
        start = self.sandbox.work
        for rank in ranks:
            program.results[rank] = self._run(function, rank, patient=True)
            if program.results[rank].score < RIGHT:
                program.failing.append(rank)
            if program.failing and self.sandbox.work - start > limits.WORK_PER_SEARCH / 30:
                break
        passing = [rank for rank in program.results if rank not in program.failing]
        program.sample = _spread(program.failing) + _spread(passing)
        watcher = survey.Watcher(program.trees)
        for rank in program.sample:
            watcher.lines = program.lines[rank] = set()
            self.trial.glance(self.sandbox.load(watcher.trees, **watcher.names), rank)
        return watcher

    def _try(self, program: Program, move: Move, priority: float) -> None:
        name, tree, edit = move
        try:
            trees = {**program.trees, name: edit.apply(tree)}
            function = self.sandbox.load(trees)
        except Exception:  # a `break` outside its loop, say
            return
        new = Program(trees, (*program.moves, move))
        is_wide = program.moves or len(edit.lines) > 1
        if is_wide and _gives_up_a_variable(self.start.trees[name], trees[name]):
            return
        sure, old = edit.cost <= SURE, program.results
        results: dict[int, Result] = {}

        def score(rank: int) -> float:
            if rank not in results:
                results[rank] = self._run(function, rank, old=old[rank])
            crash, before = results[rank].crash, old[rank].crash
            further = crash and before and crash not in program.lines[rank]
            return 0.15 if further else results[rank].score

        first, *others = program.sample[: min(len(program.failing), _SAMPLE)]
        if score(first) == RIGHT and self._passes(function, program, first):
            self.repaired = self._shortened(new)
            return
        # The first case may also suffer from a second slip.
        probes = [first, *others[-2:]] if edit.cost < 2.3 and score(first) else [first]
        if not sure and not any(score(rank) > old[rank].score + 0.01 for rank in probes):
            return
        if len(new.moves) == _MAX_EDITS:
            return
        gain = _gain(program, score)
        behaviour = repr([results[rank] for rank in program.sample])
        # An edit that makes every result the same passes some cases by luck.
        is_flat = _variety(results, program.sample) == 1 < _variety(old, program.sample)
        if sure or (gain > 0.04 and not is_flat and behaviour not in self._met):
            self._met.add(behaviour)
            is_plain = not program.moves and edit.cost < FAR_FETCHED and self.exercise.draws == 1
            # A line that is moved often mends cases only by escaping a faulty test.
            is_plain = is_plain and edit.kind not in _MOVING
            if is_plain and all(score(rank) >= old[rank].score for rank in program.sample):
                self._hopes.append((gain, new))
            wait = 2.1 + 0.5 * edit.cost - 0.8 * gain
            if any(old[rank].score == RIGHT > score(rank) for rank in program.sample):
                wait += 0.4
            base = priority - edit.cost + 0.5 * len(program.moves)
            self._push(base + (1.5 if sure else max(wait, edit.cost)), new, None)

    def _passes(self, function: Function, program: Program, done: int) -> bool:
        """Whether it passes every case but `done`. Those that failed others are tried first."""
        ranks = [*self._hard_cases, *program.sample, *range(len(self.exercise.cases))]
        for tried, rank in enumerate(dict.fromkeys(rank for rank in ranks if rank != done)):
            if self._run(function, rank, patient=tried > 1).score < RIGHT:
                self._hard_cases.insert(0, rank)
                return False
        return True

    def _shortened(self, program: Program) -> Program:
        """`program` with only its last edit, or a part of that, if this is enough to pass."""
        name, made_for, edit = program.moves[-1]
        tree = self.start.trees[name]
        parts = edit.by_line(made_for)
        if edit.kind == "place":  # a line that may go anywhere is one too many
            parts.append(edit._replace(kind="extra statement", changes=edit.changes[:1]))
        if len(program.moves) > 1:
            parts.append(edit)
        for part in parts:
            if part.fits(tree, made_for):
                trees = {**self.start.trees, name: part.apply(tree)}
                with suppress(SyntaxError, Stop):
                    if self._passes(self.sandbox.load(trees), self.start, -1):
                        return Program(trees, (Move(name, made_for, part),))
        return program


def _gives_up_a_variable(old: ast.FunctionDef, new: ast.FunctionDef) -> bool:
    """Edits of several lines that leave a variable unread make another program."""
    read = {*names_in(old, ast.Store)} & {*names_in(old)}
    return not read <= {*names_in(new)}


def _gain(program: Program, score: Callable[[int], float]) -> float:
    """The share of the way from `program` to right that an edit with these scores goes."""
    before = sum(program.results[rank].score for rank in program.sample)
    return (sum(map(score, program.sample)) - before) / (len(program.sample) - before)


def _variety(results: Mapping[int, Result], ranks: list[int]) -> int:
    return len({repr([value for value, _ in results[rank].first]) for rank in ranks})


def _spread(ranks: list[int], size: int = _SAMPLE) -> list[int]:
    """A sample of `ranks`: the first, and others from all along the list."""
    return list(dict.fromkeys(ranks[k * len(ranks) // size] for k in range(size) if ranks))
