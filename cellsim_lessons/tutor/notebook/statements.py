"""A code cell as IPython reads it: plain Python, one top-level statement after another."""

import ast
import dis
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ...common.errors import PupilError
from ..guard.explain import explained
from ..guard.walk import globals_used
from .stubs import Completion, completion

# These words take the pupil's function as their first argument.
TUTOR_WORDS = ("verifier", "indice", "au_besoin", "pas_a_pas")
CLOSING = "bilan_des_tests"  # the last line of each cell of a teacher's tests
_PROMPT = r"(?:>>>|\.\.\.:?|In \[\d*\]:)?"  # IPython drops these from pasted code
_DEFINITION = r"(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b"
_HEADING = re.compile(rf"(?m)^[ \t]*+{_PROMPT}[ \t]*(?:{_DEFINITION})")
_MAX_CELL = 1_000_000
_MAX_BLOCKS = 100
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# The magics that leave names behind become the code that they run. Lines keep their numbers.
_REWRITES = {
    r"\A\s*%%(?:time|capture|prun)\b.*": "pass",
    r"(?m)^([ \t]*(?:[\w, ]+=[ \t]*)?)%time[ \t]+": r"\1",
    r"(?m)^%pylab\b.*": "import numpy; from pylab import *",
    r"(?m)^((?:pip3?|conda) install )": r"!\1",
}


class Statement(NamedTuple):
    source: str  # of its whole cell
    rank: int  # in that source
    node: ast.stmt
    binds: frozenset[str]
    reads: frozenset[str]  # global names, those that its functions will read included
    is_stub: bool  # it defines a function that is still to be written
    cell: int = 0  # from 1 among a copy's code cells; 0 for code that comes from the lesson

    @property
    def first_line(self) -> int:
        return first_line(self.node)

    @property
    def text(self) -> str:
        return "\n".join(self.source.split("\n")[self.first_line - 1 : self.node.end_lineno])

    @property
    def function(self) -> str:
        """The name to which it gives a `def` or a lambda, or nothing."""
        match self.node:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                return name
        return ""

    @property
    def defined(self) -> str:
        """The name of its function or of its class, or nothing."""
        return self.node.name if isinstance(self.node, ast.ClassDef) else self.function

    @property
    def called(self) -> str:
        """The name of the function that it calls, if it is a call or assigns one."""
        match getattr(self.node, "value", None):
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called)):
                return called
        return ""

    @property
    def is_check(self) -> bool:
        """Whether it is `verifier(f)`, `f = au_besoin(f)` or the end of a teacher's tests."""
        return self.called in ("verifier", "au_besoin", CLOSING)

    @property
    def imports_everything(self) -> bool:
        return isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*"

    def defines(self, name: str) -> bool:
        return name in self.binds and not self.is_stub and not self.is_check


class Code(NamedTuple):
    """The code of one cell."""

    number: int
    source: str
    statements: tuple[Statement, ...]  # what IPython would run
    error: PupilError | None = None  # why it refuses the rest
    spare: tuple[Statement, ...] = ()  # what can be read of that rest

    @property
    def functions(self) -> set[str]:
        """The names of the functions that it defines, or tries to."""
        if self.error:
            return headings(self.source)
        return {statement.function for statement in self.statements} - {""}


def headings(source: str) -> set[str]:
    """The functions and classes that a text starts to define, even in code that Python refuses."""
    return {by_def or by_lambda for by_def, by_lambda in _HEADING.findall(source)}


def handed_to(words: Sequence[str], source: str) -> set[str]:
    """The functions that a text hands to these words. It need not be valid Python."""
    return set(re.findall(rf"""\b(?:{"|".join(words)})\(\s*["']?(\w+)""", source))


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def read_code(source: str, number: int = 0) -> Code:
    # Most cells are the same in every copy.
    code = _cached(source) if len(source) < 5000 else _read(source)
    return code._replace(
        number=number,
        statements=tuple(one._replace(cell=number) for one in code.statements),
        spare=tuple(one._replace(cell=number) for one in code.spare),
    )


def compiled(node: ast.stmt, filename: str, flags: int = 0) -> CodeType:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def _read(source: str) -> Code:
    if len(source) > _MAX_CELL:
        return Code(0, source, (), PupilError("SyntaxError", "Cette cellule est trop longue."))
    statements, error = _statements(source)
    spare: list[Statement] = []
    if error:
        done, line = max((one.node.end_lineno or 0 for one in statements), default=0), 0
        blocks = re.split(r"(?<!\\)\n(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", source)
        for block in blocks[:_MAX_BLOCKS]:
            found, refused = _statements(block, line)
            if line >= done and not refused:
                spare += found
            line += block.count("\n") + 1
    return Code(0, source, tuple(statements), error, tuple(spare))


_cached = lru_cache(maxsize=512)(_read)


def _statements(source: str, lines_above: int = 0) -> tuple[list[Statement], PupilError | None]:
    statements: list[Statement] = []
    with warnings.catch_warnings(action="ignore"):
        try:
            source = "\n" * lines_above + _as_python(source)
            for rank, node in enumerate(ast.parse(source).body):
                statements.append(Statement(source, rank, node, *_names(node), _is_stub(node)))
        except _UNPARSABLE as error:
            return statements, explained(error if isinstance(error, SyntaxError) else SyntaxError())
    return statements, None


def _is_stub(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef) and completion(node) is Completion.STUB


def _as_python(source: str) -> str:
    try:
        body = ast.parse(source).body
    except SyntaxError:
        for pattern, replacement in _REWRITES.items():
            source = re.sub(pattern, replacement, source)
        try:
            from IPython.core.inputtransformer2 import TransformerManager  # slow to import

            return str(TransformerManager().transform_cell(source))
        except Exception:  # Basthon has none, and it fails in several ways: Python will say why
            return source
    match body:  # a notebook exported as a script
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [magic, _, code]))]:
            if getattr(magic, "value", "") in ("time", "capture", "prun"):
                return str(getattr(code, "value", ""))
    return source


def _names(node: ast.stmt) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that a statement binds, and those that it reads."""
    code = compiled(node, "<cellule>")
    binds: set[str] = set()
    reads: set[str] = set()
    for order in dis.get_instructions(code):
        if order.opname in ("STORE_NAME", "STORE_GLOBAL"):
            binds.add(order.argval)
        elif order.opname in ("LOAD_NAME", "LOAD_GLOBAL") and order.argval not in binds:
            reads.add(order.argval)
    inner = (globals_used(part) for part in code.co_consts if isinstance(part, CodeType))
    return frozenset(binds), frozenset(reads.union(*inner))
