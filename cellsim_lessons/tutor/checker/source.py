"""The syntax trees of a pupil's function and of its helpers, with the lines of their cells."""

import ast
import linecache
import warnings
from collections.abc import Collection
from types import FunctionType
from typing import NamedTuple

from ..guard.rewrite import with_ticks
from ..guard.walk import reach
from ..notebook.statements import first_line


class Source(NamedTuple):
    tree: ast.FunctionDef
    filename: str

    def line(self, number: int) -> str:
        return linecache.getline(self.filename, number).strip()[:200]


def source_of(function: object) -> Source | None:
    """None for anything but a `def` whose text is still as it was run."""
    if not isinstance(function, FunctionType) or not with_ticks(code := function.__code__):
        return None
    with warnings.catch_warnings(action="ignore"):  # the pupil has seen them once already
        module = ast.parse("".join(linecache.getlines(code.co_filename)))
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef) and first_line(node) == code.co_firstlineno:
            return Source(node, code.co_filename)
    return None


def sources(function: object, lent: Collection[str]) -> dict[str, Source]:
    """The function, then the helpers of its notebook, by the name that calls each."""
    if not isinstance(function, FunctionType) or not (first := _editable(function)):
        return {}
    found = {first.tree.name: first}
    for name, helper in reach(function, lent).names.items():
        if not isinstance(helper, FunctionType) or helper.__globals__ is not function.__globals__:
            continue
        if name not in found and (source := _editable(helper)):
            found[name] = source
    return found


def _editable(function: FunctionType) -> Source | None:
    """A closure or a decorated function cannot be made again from its `def` alone."""
    source = source_of(function)
    if not source or source.tree.decorator_list or function.__code__.co_freevars:
        return None
    return source
