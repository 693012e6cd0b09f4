"""An exercise's hints, from a nudge to the function with gaps."""

import ast
from collections.abc import Iterator
from inspect import getsource
from textwrap import dedent

from ..common.message import Block, Code, Folded
from . import memory
from .checker.model import Exercise

_FILL = "Mettez cette fonction à la place de la vôtre, puis remplacez chaque `...` :\n"


def hints_of(exercise: Exercise) -> list[list[Block]]:
    """A hint's lines after the first are an outline, whose indentation counts."""
    texts = [*exercise.hints, *[_FILL + exercise.with_gaps] * bool(exercise.gaps)]
    parts = [text.partition("\n") for text in texts]
    return [[sentence, *[Code(outline)] * bool(outline)] for sentence, _, outline in parts]


def unfolding(exercise: Exercise) -> list[Block]:
    """Each hint holds the next one, folded."""
    hints = hints_of(exercise)
    rest: list[Block] = []
    for rank, blocks in reversed([*enumerate(hints, 1)]):
        what = " : la fonction à compléter" if exercise.gaps and not rest else ""
        rest = [Folded(f"Indice {rank} sur {len(hints)}{what}", [*blocks, *rest])]
    return rest


def source_of(function: object) -> str:
    try:
        return getsource(own).rstrip() if (own := memory.written(function)) else ""
    except OSError:
        return ""


def gaps_left(function: object) -> Iterator[tuple[int, str]]:
    """The lines that still hold a `...`, but for the stub's own, which does no harm."""
    if not (own := memory.written(function)):
        return
    source = dedent(source_of(own))
    try:
        (definition,) = ast.parse(source).body
    except (SyntaxError, ValueError):
        return
    body = getattr(definition, "body", [])
    harmless = [node.value for node in body if isinstance(node, ast.Expr)]
    for node in ast.walk(definition):  # as in NumPy's `tableau[..., 0]`
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
            harmless += node.slice.elts * (ast.unparse(node.slice) != "(..., ...)")
    ranks = {
        node.lineno
        for node in ast.walk(definition)
        if isinstance(node, ast.Constant) and node.value is ... and node not in harmless
    }
    for rank in sorted(ranks):
        yield own.__code__.co_firstlineno + rank - 1, source.split("\n")[rank - 1].strip()
