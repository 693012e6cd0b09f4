"""Where a name is defined: in a saved notebook, or in the one that is running."""

import ast
import builtins
import linecache
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from inspect import unwrap
from types import FunctionType, ModuleType
from typing import Any, Protocol

from ...common.errors import PupilError
from .. import memory
from ..checker.loans import is_stand_in
from ..checker.values import is_literal
from ..notebook.document import Notebook
from ..notebook.statements import Statement, handed_to, read_code
from .running import cells_run, executed

# What a program may import. NumPy and Pillow come with matplotlib.
LIBRARIES = {*sys.stdlib_module_names, "matplotlib", "numpy", "PIL"}


class Page(Protocol):
    @property
    def title(self) -> str:
        """Two pages of one title hold the same variables."""

    def definition(self, name: str) -> Sequence[Statement]:
        """The statements that give `name` its value. A loan from the course has none."""


class SavedPage:
    """A notebook as one exercise sees it: a later cell may use a helper's name for another."""

    def __init__(self, title: str, notebook: Notebook, exercise: str) -> None:
        self.title = title
        cells = [_usable(cell.code.statements) for cell in notebook.cells if cell.is_code]
        homes = [k for k, cell in enumerate(cells) if any(exercise in one.binds for one in cell)]
        end = max(homes, default=0) + 1
        self._so_far = [one for cell in cells[:end] for one in cell]
        self._later = [one for cell in cells[end:] for one in cell]

    def definition(self, name: str) -> Sequence[Statement]:
        return _making(name, self._so_far) or _making(name, self._later)


class LivePage:
    """The running notebook, which may not be saved. Its values tell which text is the true one.

    An `exercise` keeps the helpers of its own cell, even if a later cell has taken their names.
    """

    title = ""

    def __init__(self, names: dict[str, Any], exercise: str = "") -> None:
        self._names = names
        own = unwrap(names[exercise]) if exercise else None
        cell = _cell_of(own) if isinstance(own, FunctionType) else ()
        self._beside = [one for one in _usable(cell) if exercise not in one.binds]
        self._found: dict[str, Sequence[Statement]] = {}

    def definition(self, name: str) -> Sequence[Statement]:
        if name not in self._found:
            self._found[name] = self._find(name) if name in self._names else ()
        return self._found[name]

    def _find(self, name: str) -> Sequence[Statement]:
        beside = _making(name, self._beside)
        if beside and (beside[0].defined or name not in beside[0].reads):
            return beside
        value = self._names[name]
        inner = unwrap(value) if callable(value) else value
        if is_stand_in(value):
            return () if value.__name__ == name else _written(f"{name} = {value.__name__}")
        if inner is getattr(builtins, name, ...):  # IPython wraps `open`
            return ()
        if line := _import_of(name, value):
            return _written(line)
        if isinstance(inner, FunctionType) and (statement := _statement_of(inner)):
            if statement.function == name:
                return [statement]
            return [statement, *_written(f"{name} = {statement.function}")]
        cells = [read_code(cell).statements for cell in cells_run() if name in cell]
        statements = _making(name, [one for cell in cells for one in _usable(cell)])
        is_plain = isinstance(value, range) or is_literal(value)
        if is_plain and not self._gives_again(statements, name):
            return _written(f"{name} = {value!r}")
        if not statements:
            raise ValueError(
                f"« {name} » ne peut pas être recopié dans un script, car Python n'a plus le "
                "texte de sa définition. Exécutez à nouveau sa cellule."
            )
        return statements

    def _gives_again(self, statements: Sequence[Statement], name: str) -> bool:
        """Whether these statements make today's value of `name`, out of constants alone."""
        made = {bound for one in statements for bound in one.binds}
        read = {other for one in statements for other in one.reads} - made
        given = {other: self._names[other] for other in read if other in self._names}
        if not statements or not all(map(is_literal, given.values())):
            return False
        try:
            names = executed("\n".join(map(text_of, statements)), given)
        except PupilError:
            return False
        return repr(names.get(name)) == repr(self._names[name])


def text_of(statement: Statement) -> str:
    """A statement with its comments: those just above it, and those that end its block."""
    node, lines = statement.node, statement.source.split("\n")
    start, end = statement.first_line - 1, node.end_lineno or 0
    rest = lines[end - 1].encode()[node.end_col_offset :].lstrip()
    if node.col_offset or rest.startswith(b";"):  # it shares its line with another
        return ast.get_source_segment(statement.source, node) or ""
    while start and lines[start - 1].startswith("#"):
        start -= 1
    while end < len(lines) and re.match(r"\s+#", lines[end]):
        end += 1
    return "\n".join(lines[start:end])


def is_import(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _written(code: str) -> Sequence[Statement]:
    return read_code(code).statements


def _usable(statements: Sequence[Statement]) -> list[Statement]:
    """Without the stubs and the loans, and with one import for each name."""
    found: list[Statement] = []
    for statement in statements:
        is_loan = statement.is_check and statement.binds & handed_to(["au_besoin"], statement.text)
        if isinstance(node := statement.node, ast.Import | ast.ImportFrom):
            found += [one for line in _imports_apart(node) for one in _written(line)]
        elif not statement.is_stub and not is_loan:
            found.append(statement)
    return found


def _imports_apart(node: ast.Import | ast.ImportFrom) -> list[str]:
    names = [ast.unparse(alias) for alias in node.names]
    if isinstance(node, ast.Import):
        return [f"import {name}" for name in names]
    home = node.module or ""
    if names == ["*"]:
        names = []
        if home.partition(".")[0] in (*LIBRARIES, memory.course.kit.package):
            with suppress(ImportError):
                module = import_module(home)
                names = getattr(module, "__all__", [n for n in vars(module) if n[0] != "_"])
    return [f"from {home} import {name}" for name in names]


def _making(name: str, statements: Sequence[Statement]) -> list[Statement]:
    """The last statement that makes `name` anew, and those that go on to change it."""
    found: list[Statement] = []
    for statement in statements:
        if name in statement.binds:
            is_new = statement.defined or name not in statement.reads
            found = [statement] if is_new else [*found, statement]
        elif found and not is_import(found[0]) and _fills(statement, name):
            found.append(statement)
    return found


def _fills(statement: Statement, name: str) -> bool:
    """Whether it runs something like `name.append(x)` or `name[k] = x`."""
    if statement.defined or name not in statement.reads:
        return False
    for node in ast.walk(statement.node):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(target))) | ast.Subscript(target, _, ast.Store()):
                if re.match(rf"{name}\b", ast.unparse(target)):
                    return True
    return False


def _cell_of(function: FunctionType) -> Sequence[Statement]:
    return _written("".join(linecache.getlines(function.__code__.co_filename)))


def _statement_of(function: FunctionType) -> Statement | None:
    """The `def` or the named lambda that made a function, unless another function holds it."""
    code = function.__code__
    starting = (one for one in _cell_of(function) if one.first_line == code.co_firstlineno)
    if "<locals>" in code.co_qualname:
        return None
    return next((one for one in starting if one.function), None)


def _import_of(name: str, value: Any) -> str:
    """The import that brings `value`, unless the notebook itself made it."""
    own = getattr(value, "__name__", name)
    alias = "" if own == name else f" as {name}"
    if isinstance(value, ModuleType):
        return f"import {own}{alias}"
    # `random.choice` is a method of a hidden object, which has a module where it may have none.
    owner = type(getattr(value, "__self__", value))
    home = getattr(value, "__module__", None) or owner.__module__
    found = home != "__main__" and getattr(sys.modules.get(home), own, ...) is value
    if not found:
        return ""
    package = home.partition(".")[0]  # its public name outlasts a change of its inner layout
    if own in getattr(sys.modules[package], "__all__", ()):
        home = package if getattr(sys.modules[package], own) is value else home
    return f"from {home} import {own}{alias}"
