"""Picks, from a whole notebook, the few statements that one function needs.

Demonstrations are never run, so they cost neither time nor marks, whatever they do.
"""

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from ...common.french import number
from .statements import Statement, parse, running

_MAX_STATEMENTS = 2000
_IMPORTS = ast.Import | ast.ImportFrom
_REPLACE = _IMPORTS | ast.Assign | ast.AnnAssign | ast.FunctionDef | ast.ClassDef


class Program:
    """`given` is the code that the handout came with, in case the pupil deleted some.

    `exercises` are functions that cells call to try them out, never to prepare data.
    """

    def __init__(
        self, sources: Iterable[str], given: Iterable[str] = (), exercises: Collection[str] = ()
    ) -> None:
        own, self.broken = parse(sources)
        if len(own) > _MAX_STATEMENTS:
            raise ValueError(f"le notebook contient plus de {number(_MAX_STATEMENTS)} instructions")
        spare = [statement._replace(cell=0) for statement in parse(given)[0]]
        spare += [statement for cell in self.broken for statement in cell.sound]
        # Spare statements come first, and serve only for names that nothing else provides.
        self._all, self._first = spare + own, len(spare)
        self._binders: dict[str, list[int]] = defaultdict(list)
        self._changers: dict[str, list[int]] = defaultdict(list)
        self._exercises = exercises
        self._modules = self._bound_by(lambda s: isinstance(s.node, _IMPORTS))
        self._functions = self._bound_by(
            lambda s: isinstance(s.node, ast.FunctionDef) or _is_lambda(s.node)
        )
        self._data = self._bound_by(lambda s: not _is_constant(getattr(s.node, "value", None)))
        for k, statement in enumerate(self._all):
            for name in statement.binds:
                self._binders[name].append(k)
        for k, statement in enumerate(own, self._first):
            for name in set(self._changed_by(statement)) - statement.binds - self._modules:
                self._changers[name].append(k)

    def definition(self, name: str) -> Statement | None:
        k = self._definition(name)
        return None if k is None else self._all[k]

    def readings(self, name: str, lent: Collection[str] = ()) -> list[list[Statement]]:
        """What to run to get `name`: as its check saw it and then, if that differs, at the end.

        Statements that define the names in `lent` are left out.
        """
        k = self._definition(name)
        if k is None:
            return []
        later = range(k + 1, len(self._all))
        checks = [p for p in later if {"verifier", name} <= self._all[p].reads]
        rest_of_cell = [p for p in later if self._all[p].cell == self._all[k].cell]
        moments = max(checks or rest_of_cell or [k]) + 1, len(self._all)
        plans = dict.fromkeys(self._plan(name, k, moment, lent) for moment in moments)
        return [[self._all[p] for p in plan] for plan in plans]

    def _bound_by(self, test: Callable[[Statement], bool]) -> set[str]:
        return {name for statement in filter(test, self._all) for name in statement.binds}

    def _written(self, name: str) -> list[int]:
        """The pupil's own statements that assign `name`. Stubs and loans are not the pupil's."""
        return [
            k
            for k in self._binders[name]
            if k >= self._first and not self._all[k].is_stub and not self._all[k].loan
        ]

    def _definition(self, name: str) -> int | None:
        """The last one. A variable that takes the name, as in `f = f(1)`, is none."""
        written = self._written(name)
        sure = [k for k in written if self._defines(self._all[k].node, name)]
        return max(sure or [k for k in written if name not in self._all[k].reads], default=None)

    def _defines(self, statement: ast.stmt, name: str) -> bool:
        match statement:
            case ast.Assign(value=ast.Name(other)):
                return other in self._functions
        return _is_lambda(statement) or any(
            isinstance(node, ast.FunctionDef) and node.name == name for node in running(statement)
        )

    def _changed_by(self, statement: Statement) -> Iterator[str]:
        """The names whose value it may change without assigning them."""
        yield from statement.alters & self._data
        for node in running(statement.node):
            match node:
                case ast.Expr(ast.Call(ast.Name(called), arguments)):
                    if called in self._functions and called not in self._exercises:
                        yield from {a.id for a in arguments if isinstance(a, ast.Name)} & self._data
                        for k in self._binders[called]:
                            yield from self._all[k].alters_later

    def _plan(self, name: str, k: int, moment: int, lent: Collection[str]) -> tuple[int, ...]:
        # Each entry is a statement to run, and when the functions that it defines are called.
        pending = [(p, moment) for p, s in enumerate(self._all) if p == k or _acts_on_all(s)]
        seen = set(pending)
        while pending:
            p, called = pending.pop()
            statement = self._all[p]
            reads = {statement.loan} if statement.loan else statement.reads
            needs = [(read, p, called) for read in reads]
            needs += [(read, p, p) for read in reads & self._functions]
            needs += [(read, called, called) for read in statement.reads_later]
            for needed, before, when in needs:
                if needed == name:  # only what the definition itself is built from
                    found = [q for q in self._written(name) if q < k][-1:] if name in reads else []
                else:
                    found = [] if needed in lent else self._providers(needed, before)
                fresh = {(q, when) for q in found} - seen
                seen |= fresh
                pending += fresh
        return tuple(sorted({p for p, _ in seen}))

    def _providers(self, name: str, before: int) -> list[int]:
        """The statements that give `name` the value that it has just before a statement."""
        written, binders = self._written(name), self._binders[name]
        changers = self._changers[name] + [
            k for k in binders if k >= self._first and self._all[k].loan
        ]
        if not written:
            return [k for k in binders if k not in changers][-1:] + changers
        resets = [k for k in written if isinstance(self._all[k].node, _REPLACE)]
        if (resets or written)[0] >= before and not hasattr(builtins, name):
            return written + changers  # its cell was moved down
        start = max((k for k in resets if k < before), default=0)
        start = 0 if start == written[0] else start
        return [k for k in written + changers if start <= k < before]


def _acts_on_all(statement: Statement) -> bool:
    return "*" in statement.binds or (
        "sys" in statement.alters and "setrecursionlimit" in statement.text
    )


def _is_lambda(statement: ast.stmt) -> bool:
    return isinstance(getattr(statement, "value", None), ast.Lambda)


def _is_constant(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Tuple):
        return all(map(_is_constant, value.elts))
    return isinstance(value, ast.Constant)
