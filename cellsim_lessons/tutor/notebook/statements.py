"""A code cell as IPython reads it: plain Python, one top-level statement after another."""

import ast
import dis
import re
import warnings
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ...common.errors import PupilError
from ...course import exercises as catalogue
from ..guard.explain import explained
from ..guard.walk import globals_used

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


class Step(NamedTuple):
    source: str  # of its whole cell
    rank: int  # in that source
    node: ast.stmt
    binds: frozenset[str]
    reads: frozenset[str]  # global names, those that its functions will read included
    cell: int = 0  # from 1 among the copy's code cells; 0 for code that comes from the lesson

    @property
    def first_line(self) -> int:
        return min(node.lineno for node in (self.node, *getattr(self.node, "decorator_list", ())))

    @property
    def text(self) -> str:
        return "\n".join(self.source.split("\n")[self.first_line - 1 : self.node.end_lineno])

    @property
    def is_stub(self) -> bool:
        """A function with no body, or with the gaps of `--guide` as they were handed out."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        if "..." in self.source and ast.dump(self.node) == _with_gaps(self.node.name):
            return True
        return all(
            isinstance(line, ast.Pass)
            or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
            for line in self.node.body
        )

    @property
    def is_check(self) -> bool:
        """`verifier(f)` or `f = au_besoin(f)`."""
        match getattr(self.node, "value", None):
            case ast.Call(ast.Name(called) | ast.Attribute(attr=called)):
                return called in ("verifier", "au_besoin")
        return False

    def defines(self, name: str) -> bool:
        return name in self.binds and not self.is_stub and not self.is_check


class Cell(NamedTuple):
    number: int
    source: str
    steps: tuple[Step, ...]  # what IPython would run
    error: PupilError | None = None  # why it refuses the rest
    spare: tuple[Step, ...] = ()  # what can be read of that rest


@lru_cache(maxsize=256)
def _with_gaps(name: str) -> str:
    exercise = catalogue.find(name)
    return ast.dump(ast.parse(exercise.with_gaps).body[0]) if exercise and exercise.gaps else ""


def read_cell(source: str, number: int = 0) -> Cell:
    # Most cells are the same in every copy.
    cell = (_cached if len(source) < 5000 else _read)(source)
    steps, spare = ([s._replace(cell=number) for s in part] for part in (cell.steps, cell.spare))
    return Cell(number, source, tuple(steps), cell.error, tuple(spare))


def compiled(node: ast.stmt, filename: str, flags: int = 0) -> CodeType:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    code: CodeType = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
    return code


def _read(source: str) -> Cell:
    if len(source) > _MAX_CELL:
        return Cell(0, source, (), PupilError("SyntaxError", "Cette cellule est trop longue."))
    steps, error = _steps(source)
    spare: list[Step] = []
    if error:
        done, line = max((step.node.end_lineno or 0 for step in steps), default=0), 0
        blocks = re.split(r"(?<!\\)\n(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", source)
        for block in blocks[:_MAX_BLOCKS]:
            found, refused = _steps(block, line)
            spare += found if line >= done and not refused else []
            line += block.count("\n") + 1
    return Cell(0, source, tuple(steps), error, tuple(spare))


_cached = lru_cache(maxsize=512)(_read)


def _steps(source: str, lines_above: int = 0) -> tuple[list[Step], PupilError | None]:
    steps: list[Step] = []
    with warnings.catch_warnings(action="ignore"):
        try:
            source = "\n" * lines_above + _as_python(source)
            for rank, node in enumerate(ast.parse(source).body):
                steps.append(Step(source, rank, node, *_names(node)))
        except _UNPARSABLE as error:
            return steps, explained(error if isinstance(error, SyntaxError) else SyntaxError())
    return steps, None


def _as_python(source: str) -> str:
    try:
        body = ast.parse(source).body
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        for pattern, replacement in _REWRITES.items():
            source = re.sub(pattern, replacement, source)
        try:
            return str(TransformerManager().transform_cell(source))
        except Exception:  # its tokenizer fails in several ways: Python will say what is wrong
            return source
    match body:  # a notebook exported as a script
        case [ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [magic, _, code]))]:
            if getattr(magic, "value", "") in ("time", "capture", "prun"):
                return str(getattr(code, "value", ""))
    return source


def _names(node: ast.stmt) -> tuple[frozenset[str], frozenset[str]]:
    code = compiled(node, "<cellule>")
    binds: set[str] = set()
    reads: set[str] = set()
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            binds.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in binds:
            reads.add(step.argval)
    inner = (globals_used(part) for part in code.co_consts if isinstance(part, CodeType))
    return frozenset(binds), frozenset(reads.union(*inner))
