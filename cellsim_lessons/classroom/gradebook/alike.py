"""Copies that share what the rest of the class did not write. It never changes a mark.

An answer is cut into overlapping runs of a few words, with its variables' names left out. Two
answers are alike when most of their runs are the same and many of these are rare in the class.
"""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from .names import words
from .results import Line, Result

_SHARED = 0.75  # of the two answers' runs
_SOME, _MANY = 10, 45  # rare runs, in one answer and in the whole copy
_PROSE = 3  # a word says more than a bracket does
_MOST_HOLDERS = 6
_KEPT = {*keyword.kwlist, *dir(builtins)}
_TOKEN = re.compile(r'(?s)""".*?"""|\bverifier\([^\n]*|(#[^\n]*|\.?\w+|\S)')


def alike(results: Sequence[Result]) -> list[tuple[Result, Result, list[str]]]:
    """Pairs among one subject's marked copies, and the questions on which they are alike."""
    evidence: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
    for lines in zip(*(result.lines for result in results), strict=True):
        runs = {k: _runs(line) for k, line in enumerate(lines) if line.answer.attempted}
        holders = defaultdict(list)
        for k, found in runs.items():
            for run in found:
                holders[run].append(k)
        most = min(max(3, len(runs) // 5), max(2, len(runs) // 2), len(runs) - 1, _MOST_HOLDERS)
        rare = Counter(
            p for who in holders.values() if len(who) <= most for p in combinations(who, 2)
        )
        for (a, b), count in rare.items():
            weight = count * (_PROSE if lines[a].question.is_open else 1)
            if weight >= _SOME and len(runs[a] & runs[b]) >= _SHARED * len(runs[a] | runs[b]):
                evidence[a, b][lines[a].question.name] = weight
    return [
        (results[a], results[b], list(found))
        for (a, b), found in sorted(evidence.items(), key=lambda pair: -sum(pair[1].values()))
        if sum(found.values()) >= _MANY
        and not {*results[a].copy.owners} & {*results[b].copy.owners}
    ]


def _runs(line: Line) -> set[int]:
    if line.question.is_open:
        tokens, length = list(words(line.answer.text)), 3
    else:
        found = filter(None, _TOKEN.findall(line.answer.text))
        tokens, length = ["x" if t.isidentifier() and t not in _KEPT else t for t in found], 8
    return {hash(tuple(tokens[k : k + length])) for k in range(len(tokens) - length + 1)}
