"""A notebook's code as top-level statements, with the names that each reads and changes."""

import ast
import dis
import re
import warnings
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ...common.errors import PupilError
from ...guard.explain import explained
from ...guard.walk import nested_code

_MAX_CELL = 1_000_000
# Magics that run the code which follows them.
_TRANSPARENT = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\n])([ \t]*)%time[ \t]+")
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Statement(NamedTuple):
    source: str  # of its whole cell, as plain Python
    rank: int  # in that cell
    node: ast.stmt
    binds: Set[str]
    reads: Set[str]  # when it runs
    reads_later: Set[str]  # when a function that it defines is called
    alters: Set[str]  # as in `x.append(1)` or `x[0] = 1`
    alters_later: Set[str]
    cell: int = 0  # the number of its cell among the code cells, from 1

    @property
    def text(self) -> str:
        decorators = getattr(self.node, "decorator_list", ())
        first = min(node.lineno for node in (self.node, *decorators))
        return "\n".join(self.source.split("\n")[first - 1 : self.node.end_lineno])

    @property
    def is_stub(self) -> bool:
        return isinstance(self.node, ast.FunctionDef) and all(
            isinstance(line, ast.Pass)
            or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
            for line in self.node.body
        )

    @property
    def loan(self) -> str:
        """`f` in `f = au_besoin(f)` or `f = au_besoin("f")`."""
        match self.node:
            case ast.Assign(
                [ast.Name(name)],
                ast.Call(
                    ast.Name("au_besoin") | ast.Attribute(attr="au_besoin"),
                    [ast.Name(asked) | ast.Constant(asked), *_],
                ),
            ) if asked == name:
                return name
        return ""


class BrokenCell(NamedTuple):
    cell: int
    source: str
    error: PupilError
    sound: list[Statement]  # what can be read around the error


def parse(sources: Iterable[str]) -> tuple[list[Statement], list[BrokenCell]]:
    """The statements of the code cells that Python accepts, and the other cells."""
    statements: list[Statement] = []
    broken = []
    for cell, source in _rejoined(sources):
        found = _statements(source)
        if isinstance(found, PupilError):
            blocks = map(_statements, re.split(r"\n(?=[^\s#)\]}])", source[:_MAX_CELL])[:100])
            sound = [s._replace(cell=cell) for b in blocks if isinstance(b, list) for s in b]
            broken.append(BrokenCell(cell, source, found, sound))
        else:
            statements += [statement._replace(cell=cell) for statement in found]
    return statements, broken


def _rejoined(sources: Iterable[str]) -> list[tuple[int, str]]:
    """The numbered cells, with a function that was cut in two made whole."""
    cells: list[tuple[int, str]] = []
    for number, source in enumerate(sources, 1):
        if cells and re.match(r"\s*\n[ \t]+\S|[ \t]+\S", source) and "def " in cells[-1][1]:
            joined = f"{cells[-1][1]}\n{source}"
            if not re.match(r"\s*def ", source) and isinstance(_statements(joined), list):
                cells[-1] = cells[-1][0], joined
                continue
        cells.append((number, source))
    return cells


def _statements(source: str) -> list[Statement] | PupilError:
    if len(source) > _MAX_CELL:
        return PupilError("SyntaxError", "Cette cellule est trop longue pour être lue.")
    # Most cells are the same in every copy.
    return (_cached if len(source) < 5000 else _analysed)(source)


def _analysed(source: str) -> list[Statement] | PupilError:
    with warnings.catch_warnings(action="ignore"):
        try:
            try:
                tree = ast.parse(source)
            except SyntaxError:
                source = _without_magics(source)
                tree = ast.parse(source)
            return [_statement(source, rank, node) for rank, node in enumerate(tree.body)]
        except _UNPARSABLE as error:
            return explained(error if isinstance(error, SyntaxError) else SyntaxError())


_cached = lru_cache(maxsize=512)(_analysed)


def _without_magics(source: str) -> str:
    if not re.search(r"(?m)[%!?]|\A\s*[ \t]|^(>>>|In \[)", source):
        return source
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import

    try:
        return str(TransformerManager().transform_cell(_TRANSPARENT.sub(r"\2", source)))
    except Exception:  # its tokenizer fails in several ways: Python will say what is wrong
        return source


def compiled(node: ast.stmt, filename: str) -> CodeType:
    """One statement at a time, as a notebook does."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def _statement(source: str, rank: int, node: ast.stmt) -> Statement:
    top, *inner = nested_code(compiled(node, "<cellule>"))
    binds: set[str] = set()
    reads: set[str] = set()
    for step in dis.get_instructions(top):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            binds.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in binds:
            reads.add(step.argval)
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    steps = [step for code in inner for step in dis.get_instructions(code)]
    later = {s.argval for s in steps if s.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    stored = {s.argval for s in steps if s.opname == "STORE_GLOBAL"}
    if not isinstance(node, _Function) and not isinstance(getattr(node, "value", 0), ast.Lambda):
        reads |= later - binds  # comprehensions and class bodies run at once
    alters = set(_altered(running(node)))
    alters_later = stored | (set(_altered(ast.walk(node))) & later)
    return Statement(source, rank, node, binds, reads, later, alters, alters_later)


def running(node: ast.AST) -> Iterator[ast.AST]:
    """The parts of a statement that run with it, which leaves out the bodies of functions."""
    pending = [node]
    while pending:
        yield (part := pending.pop())
        if not isinstance(part, _Function | ast.Lambda):
            pending += ast.iter_child_nodes(part)


def _altered(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case (
                ast.Expr(ast.Call(ast.Attribute(target)))
                | ast.Subscript(target, ctx=ast.Store() | ast.Del())
                | ast.Attribute(target, ctx=ast.Store() | ast.Del())
            ):
                while isinstance(target, ast.Subscript | ast.Attribute | ast.Call):
                    target = target.func if isinstance(target, ast.Call) else target.value
                if isinstance(target, ast.Name):
                    yield target.id
