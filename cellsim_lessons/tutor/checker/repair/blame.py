"""From the programs that the search has met to the lines that the pupil is shown."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..edits import Edit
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
    gain: float = 0  # the share of the way to right that the last move went
    broke: bool = False  # whether that move fails a case that passed
    results: dict[int, Result] = field(default_factory=dict)
    lines: dict[int, set[Line]] = field(default_factory=dict)
    failing: list[int] = field(default_factory=list)
    sample: list[int] = field(default_factory=list)


def blame(sources: Mapping[str, Source], repaired: Program | None, leads: list[Program]) -> Finding:
    """The lines to show. `leads` are the programs that an edit brought nearer to right."""
    if repaired:
        (name, tree, edit), *others = moves = repaired.moves
        small = not others and is_small(edit, tree, sources[name])
        return Finding(_suspects(sources, moves), len(moves), small)
    good = [
        lead
        for lead in leads
        if len(lead.moves) == 1
        and lead.gain > 0.45
        and lead.moves[0].edit.cost < 1.7
        and not lead.broke
    ]
    if good:
        best = max(good, key=lambda lead: lead.gain - 0.3 * lead.moves[0].edit.cost)
        return Finding(_suspects(sources, best.moves))
    return Finding()


def _suspects(sources: Mapping[str, Source], moves: Sequence[Move]) -> tuple[Suspect, ...]:
    by_line: dict[Line, list[Mark]] = {}
    ranks: dict[Line, int] = {}  # one line of each edit is shown before their twins
    for name, tree, edit in moves:
        for rank, mark in enumerate(marks(edit, tree, sources[name])):
            by_line.setdefault((name, mark.line), []).append(mark)
            ranks.setdefault((name, mark.line), rank)
    shown = sorted(sorted(ranks, key=ranks.__getitem__)[:MAX_SUSPECTS])
    return tuple(suspect(sources[name], by_line[name, line]) for name, line in shown)
