"""Watches a program run: the lines that each case goes through, and the type of each value."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from inspect import signature
from numbers import Integral, Real
from types import ModuleType
from typing import Any

from ...guard.rewrite import call, rewritten, statement
from ..edits import Survey
from ..edits.scope import Scope
from ..fault import expected
from ..model import Exercise
from .sandbox import Trees

Line = tuple[str, int]  # a function's name, and a line of its cell

_SEE, _AT = "__cellsim_see__", "__cellsim_at__"


class Watcher:
    """Holds `trees` that report to it as they run, once a sandbox loads them with `names`."""

    def __init__(self, trees: Trees) -> None:
        self.types: defaultdict[int, set[str]] = defaultdict(set)
        self.lines: set[Line] = set()
        self._looks: defaultdict[int, int] = defaultdict(int)
        self.trees = {
            name: rewritten(tree, partial(_watched, name)) for name, tree in trees.items()
        }
        self.names = {_SEE: self._see, _AT: lambda *lines: self.lines.update(lines)}

    def _see(self, key: int, value: Any) -> Any:
        self._looks[key] += 1
        if self._looks[key] < 30:
            self.types[key].add(type_of(value))
        return value


def _watched(function: str, node: Any, copy: Any) -> Any:
    """The rewriter's hook. A value is reported under the id of the node that gives it."""
    if isinstance(node, ast.pattern | ast.JoinedStr):
        return node
    for field in ("body", "orelse"):
        if isinstance(node, ast.stmt) and (block := getattr(copy, field, None)):
            setattr(copy, field, [part for one in block for part in (_mark(function, one), one)])
    if isinstance(node, ast.FunctionDef):
        for each in node.args.args:
            value = ast.copy_location(ast.Name(each.arg, ast.Load()), node)
            copy.body.insert(0, statement(call(_SEE, node, id(each), value)))
    if not isinstance(node, ast.expr) or isinstance(node, ast.Starred) or Scope.is_slice(node):
        return copy
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return call(_SEE, node, id(node), copy) if is_read else copy


def _mark(function: str, node: Any) -> ast.stmt:
    """Reports the lines of a statement, without those of its body."""
    inner = getattr(node, "body", None)
    last = max(inner[0].lineno - 1, node.lineno) if inner else node.end_lineno
    return statement(call(_AT, node, *((function, n) for n in range(node.lineno, last + 1))))


def type_of(value: Any) -> str:
    if type(value) in (bool, int, float, str, dict, set, type(None)):
        return type(value).__name__
    if type(value) in (list, tuple):
        first = value[0] if value else None
        if type(value) is tuple and len(value) == 2 and isinstance(first, Integral):
            return "cell"
        if type(first) is tuple and type(value) is list:
            return "cells"
        return "grid" if type(first) in (list, tuple) else "list"
    if callable(value):
        return "function"
    if isinstance(value, Real):
        return "int" if isinstance(value, Integral) else "float"
    if isinstance(value, ModuleType):
        return "module"
    if hasattr(value, "ndim"):
        return "array" if value.ndim else "bool"
    return "dict" if isinstance(value, dict) else "other"


def parameters(functions: Mapping[str, Any], optional: bool) -> dict[str, list[str]]:
    found = {}
    for name, function in functions.items():
        try:
            listed = signature(function).parameters.values()
        except (TypeError, ValueError):
            continue
        named = [p for p in listed if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        found[name] = [p.name for p in named if (p.default is not p.empty) == optional]
    return found


def answers(exercise: Exercise) -> list[str]:
    """The literals that a special case of this exercise may return."""
    if not exercise.has_one_answer:
        return ["None", "[]", "False", "True"]
    values = [expected(exercise, rank).value for rank in range(len(exercise.cases))]
    short = [v for v in values if not v or v is True or v in (1, -1, (0, 0)) or _is_word(v)]
    return list(dict.fromkeys(map(repr, short)))[:6]


def _is_word(value: object) -> bool:
    return isinstance(value, str) and value.isalpha()


def words(exercise: Exercise) -> list[str]:
    """The texts found in the cases and their answers, which an edit may write."""

    def of(value: Any) -> Iterator[str]:
        if isinstance(value, str):
            yield from [value] if _is_word(value) else value
        elif isinstance(value, dict):
            yield from (key for key in value if isinstance(key, str))
        elif isinstance(value, tuple):
            yield from (word for part in value for word in of(part))

    seen = [
        (*case, expected(exercise, k).value)[::-1] for k, case in enumerate(exercise.cases[:20])
    ]
    return [word for word in dict.fromkeys(of(tuple(seen))) if not word.isdigit()][:14]


def facts(watcher: Watcher, known: Mapping[str, object], exercise: Exercise) -> Survey:
    """All that the edits are told: what `watcher` saw, the `known` names, and the exercise."""
    functions = {name: value for name, value in known.items() if callable(value)}
    return Survey(
        watcher.types,
        {name: {type_of(value)} for name, value in known.items()},
        parameters(functions, optional=False),
        parameters(functions, optional=True),
        answers(exercise),
        words(exercise),
    )
