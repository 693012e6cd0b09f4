"""How many lines a worksheet leaves for the code that a pupil writes."""

import re
from difflib import SequenceMatcher

from ...tutor.notebook.stubs import STUB

_SPARE, _FEWEST, _FEWEST_AMONG_SEVERAL, _AMPLE = 2, 4, 3, 13
_HIDDEN_TESTS = re.compile(r"(?s)BEGIN HIDDEN TESTS.*?END HIDDEN TESTS")
_NO_ANSWER = re.compile(r"\s*#+\s*((BEGIN|END) SOLUTION.*)?$|assert\b")


def room_at_each_stub(starter: str, solution: str) -> list[int]:
    """In order. Each follows the length of what the solution has in the place of that stub."""
    lengths = []
    for given, written in _differences(starter, solution):
        if stubs := given.count(STUB):
            lengths += [round(len(written) / stubs)] * stubs
    fewest = _FEWEST if len(lengths) == 1 else _FEWEST_AMONG_SEVERAL
    return [_room(length, fewest) for length in lengths]


def room_to_carry_on(starter: str, solution: str) -> int:
    """For code that has no stub, and is to be mended or continued."""
    return _room(sum(len(written) for _, written in _differences(starter, solution)), _FEWEST)


def _room(length: int, fewest: int) -> int:
    """A little more than the solution takes, unless that is ample already."""
    return max(fewest, min(length + _SPARE, _AMPLE), length)


def _differences(starter: str, solution: str) -> list[tuple[list[str], list[str]]]:
    given = _lines(starter)
    solved = [line for line in _lines(_HIDDEN_TESTS.sub("", solution)) if line != STUB]
    changes = SequenceMatcher(a=given, b=solved, autojunk=False).get_opcodes()
    return [(given[i:j], solved[k:m]) for kind, i, j, k, m in changes if kind != "equal"]


def _lines(code: str) -> list[str]:
    """Without the blank ones, the tests and nbgrader's marks."""
    return [
        line.strip() for line in code.split("\n") if line.strip() and not _NO_ANSWER.match(line)
    ]
