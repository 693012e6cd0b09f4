"""The syntax trees of a pupil's function and of its helpers, with the lines of their cells."""

import ast
import linecache
import warnings
from collections.abc import Container
from types import FunctionType
from typing import NamedTuple

from ..guard.rewrite import with_ticks


class Source(NamedTuple):
    tree: ast.FunctionDef
    filename: str

    def line(self, number: int) -> str:
        return linecache.getline(self.filename, number).strip()[:200]


def sources(function: object, lent: Container[str]) -> dict[str, Source]:
    """By the name that calls each, `function` first. Those whose text is lost are left out."""
    if not isinstance(function, FunctionType) or not (first := _source(function)):
        return {}
    namespace = function.__globals__
    found = {first.tree.name: first}
    pending = [first]
    for source in pending:
        for name in (n.id for n in ast.walk(source.tree) if isinstance(n, ast.Name)):
            helper = namespace.get(name)
            if not isinstance(helper, FunctionType) or helper.__globals__ is not namespace:
                continue
            if name not in found and name not in lent and (more := _source(helper)):
                found[name] = more
                pending.append(more)
    return found


def _source(function: FunctionType) -> Source | None:
    code = function.__code__
    if code.co_freevars or not with_ticks(code):  # the text may have changed since it was run
        return None
    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and node.lineno == code.co_firstlineno:
            return Source(node, code.co_filename)
    return None
