"""From the programs that the search has met to the lines that the pupil is shown."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..edits import FAR_FETCHED, Edit
from ..finding import MAX_SUSPECTS, Finding, Suspect
from ..source import Source
from .marks import Mark, is_small, marks, suspect
from .sandbox import Trees
from .survey import Line
from .trial import Result


class Move(NamedTuple):
    function: str
    tree: ast.FunctionDef  # that function, before the edit
    edit: Edit


@dataclass(eq=False)
class Program:
    trees: Trees
    moves: tuple[Move, ...] = ()  # those that lead here from the pupil's own code
    results: dict[int, Result] = field(default_factory=dict)
    lines: dict[int, set[Line]] = field(default_factory=dict)
    failing: list[int] = field(default_factory=list)
    sample: list[int] = field(default_factory=list)


def blame(
    sources: Mapping[str, Source], repaired: Program | None, mended: Program | None
) -> Finding:
    """The lines to show: those of a whole repair, or else of an edit that mends some cases."""
    if not repaired:
        return Finding(_suspects(sources, mended.moves)[0] if mended else ())
    (name, tree, edit), *others = moves = repaired.moves
    small = not others and is_small(edit, tree, sources[name])
    sure = all(move.edit.cost < FAR_FETCHED for move in moves)
    suspects, unshown = _suspects(sources, moves)
    return Finding(suspects, len(moves), small, sure, unshown=unshown)


def _suspects(
    sources: Mapping[str, Source], moves: Sequence[Move]
) -> tuple[tuple[Suspect, ...], int]:
    """The first lines that these edits touch, and how many more there are."""
    by_line: dict[Line, list[Mark]] = {}
    ranks: dict[Line, int] = {}  # one line of each edit is shown before their twins
    for name, tree, edit in moves:
        for rank, mark in enumerate(marks(edit, tree, sources[name])):
            by_line.setdefault((name, mark.line), []).append(mark)
            ranks.setdefault((name, mark.line), rank)
    shown = sorted(sorted(ranks, key=ranks.__getitem__)[:MAX_SUSPECTS])
    suspects = tuple(suspect(sources[name], by_line[name, line]) for name, line in shown)
    return suspects, len(ranks) - len(shown)
