"""From a cell that holds a solution, the code that the pupils start from."""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent

from ....tutor.guard.rewrite import like
from ....tutor.notebook.needs import names_needed, with_fillers
from ....tutor.notebook.statements import Statement
from ....tutor.notebook.stubs import STUB
from ....tutor.testing.steps import can_fail
from .parts import Part

_MARGIN = "    "
# A comment that may be an answer: code that was set aside, or a text that says so.
_TELLING = re.compile(r"(?i)\b(def|class|return|lambda|solution|correction|corrigé|réponse)\b")


def with_its_data(
    part: Part, definitions: Sequence[Statement], tried: set[str], parts: Sequence[Part]
) -> list[Statement]:
    """`definitions`, and the data of their cell that only they use and that no text names."""
    statements = part.cell.code.statements
    filled = with_fillers(statements)
    used = names_needed(filled, tried)
    data = [
        one
        for one in filled
        if one.binds & used and not one.defined and not can_fail(one.node)
        if not isinstance(one.node, ast.Import | ast.ImportFrom)
    ]
    texts = [other.cell.source for other in parts if not other.cell.is_code]
    texts += [heading(one.node, one.source) for one in definitions if one.defined in tried]
    named = read_elsewhere(part, [*definitions, *data], parts)
    named = names_needed(data, named.union(re.findall(r"\w+", "\n".join(texts))))
    ranks = {one.rank for one in (*definitions, *(one for one in data if not one.binds & named))}
    return [one for one in statements if one.rank in ranks]


def read_elsewhere(part: Part, own: Sequence[Statement], parts: Sequence[Part]) -> set[str]:
    """The names that the notebook's code reads, outside these statements of `part`."""
    ranks = {one.rank for one in own}
    return {
        name
        for other in parts
        for one in (other.cell.code.statements if other.cell.is_code else ())
        if other is not part or one.rank not in ranks
        for name in one.reads
    }


def docstrings_of(statement: Statement) -> Iterator[str]:
    for node in (statement.node, *getattr(statement.node, "body", ())):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (text := ast.get_docstring(node)):
            yield text


def starter(part: Part, headings: Mapping[str, str]) -> str:
    """The cell without its solution and its hidden tests. `headings` stand for some definitions.

    A comment is kept only at the margin, above what is kept, and if it cannot be an answer.
    """
    secret = {number for numbers in part.regions.values() for number in numbers}
    lines = ["" if k in secret else line for k, line in enumerate(part.cell.source.split("\n"), 1)]
    hidden = {one.rank for one in part.solution}
    text, done, follows_a_definition = "", 0, False
    for one in part.cell.code.statements:
        above = lines[done : one.first_line - 1]
        own = "\n".join(lines[max(done, one.first_line - 1) : one.node.end_lineno]).strip("\n")
        done = one.node.end_lineno or 0
        if one.rank in hidden:
            own = headings.get(one.defined, "")
        comments = [line for line in above if line.startswith("#")]
        if any(map(_TELLING.search, comments)):
            comments = []
        if own:
            gap = "\n\n" if above else "\n"
            text += "\n\n\n" if one.defined or follows_a_definition else gap
            text += "\n".join([*comments, own])
            follows_a_definition = bool(one.defined)
    return text.strip("\n")


def heading(node: ast.stmt, source: str) -> str:
    """A function's `def` line and docstring, or a class's, with those of its public methods."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):  # a lambda, under a name
        return f"{ast.unparse(node).partition(' = ')[0]} = {STUB}"
    # Written anew from the tree, a first line cannot carry a comment or a one-line body.
    first = ast.unparse(like(node, body=[ast.Pass()])).removesuffix(f"\n{_MARGIN}pass")
    body = [*_docstring(node, source)]
    members = [*_members(node, source)] if isinstance(node, ast.ClassDef) else []
    if not members:
        return "\n".join([first, *body, _MARGIN + STUB])
    return "\n".join([first, "\n\n".join([*body, *members])])


def _docstring(node: ast.FunctionDef | ast.ClassDef, source: str) -> Iterator[str]:
    """As the teacher wrote it, whatever the margin of its cell."""
    if ast.get_docstring(node) is not None:
        first, *others = (ast.get_source_segment(source, node.body[0]) or "").split("\n")
        margin = re.compile(rf"^\s{{0,{node.body[0].col_offset}}}")
        yield indent("\n".join([first, *(margin.sub("", line) for line in others)]), _MARGIN)


def _members(node: ast.ClassDef, source: str) -> Iterator[str]:
    for member in node.body:
        match member:
            case ast.FunctionDef(name) if name.startswith("__") or not name.startswith("_"):
                yield indent(heading(member, source), _MARGIN)
            case ast.AnnAssign():  # a field of a dataclass
                yield _MARGIN + ast.unparse(member)
