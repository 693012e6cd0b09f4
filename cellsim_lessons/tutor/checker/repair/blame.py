"""From the programs that the search has met to the lines that the pupil is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..edits import SURE, Edit
from ..finding import MAX_SUSPECTS, Finding, Suspect
from ..source import Source
from .sandbox import Trees
from .survey import Line
from .trial import Result

Move = tuple[str, Edit]  # the function that is edited, and how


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


def blame(
    sources: Mapping[str, Source], start: Program, repaired: Program | None, leads: list[Program]
) -> Finding:
    """The lines to show. `leads` are the programs that an edit brought nearer to right."""
    firsts = {lead: lead.moves[0] for lead in leads if len(lead.moves) == 1}
    sure = [(name, edit) for name, edit in firsts.values() if edit.cost <= SURE]
    if repaired:
        # What is wrong at sight describes a line better than whatever else mends it.
        places = {(name, edit.lines) for name, edit in repaired.moves}
        sure = [(name, edit) for name, edit in sure if (name, edit.lines) in places]
        return Finding(_suspects(sources, [*sure, *repaired.moves]), len(repaired.moves))
    if sure:
        return Finding(_suspects(sources, sure))
    good = [
        p for p, (_, edit) in firsts.items() if p.gain > 0.45 and edit.cost < 1.7 and not p.broke
    ]
    if good:
        name, edit = firsts[max(good, key=lambda p: p.gain - 0.3 * firsts[p][1].cost)]
        return Finding(_suspects(sources, [(name, edit._replace(kind="nearer"))]))
    return _only_failing(sources, start)


def _only_failing(sources: Mapping[str, Source], start: Program) -> Finding:
    """The line that all the failing cases run and no passing one does, if there is just one."""
    failing = [lines for rank, lines in start.lines.items() if rank in start.failing]
    passing = [lines for rank, lines in start.lines.items() if rank not in start.failing]
    if min(len(failing), len(passing)) > 1:
        match list(set.intersection(*failing).difference(*passing)):
            case [(name, line)]:
                return Finding((Suspect(line, name, sources[name].line(line), "only failing"),))
    return Finding()


def _suspects(sources: Mapping[str, Source], moves: Sequence[Move]) -> tuple[Suspect, ...]:
    kinds: dict[Line, str] = {}
    for rank in range(MAX_SUSPECTS):  # one line of each edit, before their twins
        for name, edit in moves:
            for line in edit.lines[rank : rank + 1]:
                kinds.setdefault((name, line), edit.kind)
    return tuple(
        Suspect(line, name, sources[name].line(line), kinds[name, line])
        for name, line in sorted(list(kinds)[:MAX_SUSPECTS])
    )
