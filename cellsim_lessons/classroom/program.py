"""Picks, from a whole notebook, the few statements that one function needs.

Demonstrations are never run, so they cost neither time nor marks, whatever they do.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from types import UnionType

from .statements import Statement, parse, running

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
        spare = [statement._replace(cell=0) for statement in parse(given)[0]]
        spare += [statement for cell in self.broken for statement in cell.sound]
        # Spare statements come first, and serve only for names that nothing else provides.
        self._all, self._first = spare + own, len(spare)
        self._binders: dict[str, list[int]] = defaultdict(list)
        self._changers: dict[str, list[int]] = defaultdict(list)
        self._exercises = exercises
        for k, statement in enumerate(self._all):
            for name in statement.binds:
                self._binders[name].append(k)
        for k, statement in enumerate(own, self._first):
            for name in set(self._changed_by(statement)) - statement.binds:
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

    def _definition(self, name: str) -> int | None:
        """The last one. A stub is none, nor is a loan or a variable that takes the name."""
        own = [
            k
            for k in self._binders[name]
            if k >= self._first and not self._all[k].is_stub and not self._all[k].loan
        ]
        return max([k for k in own if self._defines(self._all[k].node, name)] or own, default=None)

    def _defines(self, statement: ast.stmt, name: str) -> bool:
        match statement:
            case ast.Assign(value=ast.Lambda()) | ast.AnnAssign(value=ast.Lambda()):
                return True
            case ast.Assign(value=ast.Name(other)):
                return any(
                    self._all[k].reads_later or self._is(k, ast.FunctionDef)
                    for k in self._binders[other]
                )
        return any(isinstance(n, ast.FunctionDef) and n.name == name for n in running(statement))

    def _is(self, k: int, kind: type | UnionType) -> bool:
        return isinstance(self._all[k].node, kind)

    def _changed_by(self, statement: Statement) -> Iterator[str]:
        """The data that it may change without assigning it."""
        names = set(statement.alters)
        for node in running(statement.node):
            match node:
                case ast.Expr(ast.Call(ast.Name(called), arguments)) if (
                    called not in self._exercises
                ):
                    for k in self._binders.get(called, ()):
                        if self._is(k, ast.FunctionDef):
                            yield from filter(self._is_not_module, self._all[k].alters_later)
                            names |= {a.id for a in arguments if isinstance(a, ast.Name)}
        for name in filter(self._is_not_module, names):
            values = [getattr(self._all[k].node, "value", None) for k in self._binders[name]]
            if not all(map(_is_constant, values)):
                yield name

    def _is_not_module(self, name: str) -> bool:
        return not any(self._is(k, _IMPORTS) for k in self._binders[name])

    def _plan(self, name: str, k: int, moment: int, lent: Collection[str]) -> tuple[int, ...]:
        chosen = {p for p in self._binders["*"] if p >= self._first}
        chosen |= {
            p
            for p, s in enumerate(self._all)
            if "sys" in s.alters and "setrecursionlimit" in s.text
        }
        # Each entry is a statement to run, and when the functions that it defines are called.
        pending = [(p, moment) for p in (k, *chosen)]
        seen = set(pending)
        while pending:
            p, called = pending.pop()
            chosen.add(p)
            statement = self._all[p]
            needs = [(read, p, when) for read in statement.reads for when in (p, called)]
            needs += [(read, called, called) for read in statement.reads_later]
            if statement.loan:
                needs = [(statement.loan, p, called)]
            for needed, before, when in needs:
                if needed in lent:
                    continue
                found = self._providers(needed, before)
                if needed == name:
                    found = [
                        q
                        for q in found
                        if q < k and needed in statement.reads and not self._all[q].loan
                    ]
                fresh = {(q, when) for q in found} - seen
                seen |= fresh
                pending += fresh
        return tuple(sorted(chosen))

    def _providers(self, name: str, before: int) -> list[int]:
        """The statements that give `name` its value at some point."""
        binders, changers = self._binders[name], self._changers[name]
        own = [k for k in binders if k >= self._first and not self._all[k].is_stub]
        real = [k for k in own if not self._all[k].loan]
        if not real:
            return [k for k in binders if k not in own][-1:] + own[-1:] + changers
        resets = [k for k in real if self._is(k, _REPLACE)]
        if not any(k < before for k in resets or real):  # its cell was moved down
            return [k for k in own + changers if k != before]
        start = max((k for k in resets if k < before), default=0)
        start = 0 if start == real[0] else start
        return [k for k in own + changers if start <= k < before]


def _is_constant(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Tuple):
        return all(map(_is_constant, value.elts))
    return isinstance(value, ast.Constant)
