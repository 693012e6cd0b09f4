"""The syntax trees of a pupil's function and of its helpers, with the lines of their cells."""

import ast
import linecache
from collections.abc import Collection, Iterable, Iterator
from types import FunctionType
from typing import Any, NamedTuple

from ..guard.rewrite import parsed, with_ticks
from ..guard.walk import reach
from ..notebook.statements import first_line
from .finding import Span, Suspect


class Source(NamedTuple):
    tree: ast.FunctionDef
    filename: str

    def line(self, number: int) -> str:
        return linecache.getline(self.filename, number).strip()[:200]

    def suspect(self, line: int, spans: Iterable[Span] = (), note: str = "") -> Suspect:
        """`spans` count the characters of the whole line, margin included."""
        text, whole = self.line(line), linecache.getline(self.filename, line)
        margin = len(whole) - len(whole.lstrip())
        shifted = {(max(start - margin, 0), min(end - margin, len(text))) for start, end in spans}
        kept = sorted((start, end) for start, end in shifted if start <= end)
        return Suspect(line, self.tree.name, text, tuple(kept), note)

    def pieces(self, node: Any) -> Iterator[tuple[int, int, str]]:
        """The text of `node` on each of its lines, after that line's number and its column."""
        for number in range(node.lineno, node.end_lineno + 1):
            whole = linecache.getline(self.filename, number).rstrip().encode()  # as `ast` counts
            start = node.col_offset if number == node.lineno else 0
            end = node.end_col_offset if number == node.end_lineno else len(whole)
            before, text = (
                part.decode(errors="ignore") for part in (whole[:start], whole[start:end])
            )
            yield number, len(before), text

    def underlining(self, node: Any, note: str = "") -> Suspect:
        """The first line of `node`, with the node underlined."""
        line, start, text = next(self.pieces(node))
        return self.suspect(line, [(start, start + len(text))], note)


def source_of(function: object) -> Source | None:
    """The `def` of a function, or None if it has none or its text has changed since it ran."""
    if not isinstance(function, FunctionType) or not with_ticks(code := function.__code__):
        return None
    for node in ast.walk(parsed("".join(linecache.getlines(code.co_filename)))):
        if isinstance(node, ast.FunctionDef) and first_line(node) == code.co_firstlineno:
            return Source(node, code.co_filename)
    return None


def sources(function: object, replaced: Collection[str]) -> dict[str, Source]:
    """The function, then the helpers of its notebook, by the name that calls each."""
    if not isinstance(function, FunctionType) or not (first := _editable(function)):
        return {}
    found = {first.tree.name: first}
    for name, helper in reach(function, replaced).names.items():
        if not isinstance(helper, FunctionType) or helper.__globals__ is not function.__globals__:
            continue
        if name not in found and (source := _editable(helper)):
            found[name] = source
    return found


def _editable(function: FunctionType) -> Source | None:
    """The source, but not of a closure or a decorated function, which need more than it."""
    source = source_of(function)
    if not source or source.tree.decorator_list or function.__code__.co_freevars:
        return None
    return source
