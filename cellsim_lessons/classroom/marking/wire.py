"""What parent and child tell each other. From the child comes data, whose shape is checked."""

import json
from collections.abc import Callable
from enum import StrEnum, auto
from typing import Any, NamedTuple

from ...common.errors import PupilError
from ...tutor.checker.finding import Finding, Suspect, is_finding
from ...tutor.checker.model import Call, Exercise
from ...tutor.checker.observe import Observation
from ...tutor.checker.values import Opaque

_ATOMS = {bool, int, float, str, type(None)}
_READERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "Opaque": lambda parts: Opaque(str(*parts)),
    "PupilError": lambda parts: PupilError(*map(str, parts)),
    "Call": Call._make,
    "Observation": Observation._make,
    "Suspect": Suspect._make,
    "Finding": Finding._make,
}


class Order(NamedTuple):
    """One replay."""

    assignments: list[dict[str, Any]]  # as a manifest has them
    sources: list[str]
    statements: list[tuple[int, int, int, list[str], bool]]  # source, rank, cell, binds, is_stub
    seconds: float  # of processor time, for each
    forgiving: bool
    lent: list[str]  # the functions for which cells get the course's version
    turns: int


class Moment(StrEnum):
    """When a function is offered to be judged."""

    WRITTEN = auto()  # as its cell ends, in a forgiving replay
    CHECK = auto()  # at `verifier`
    LOAN = auto()  # at `au_besoin`
    END = auto()


def dumps(answer: Observation | Finding) -> bytes:
    return json.dumps(_tagged(answer), separators=(",", ":")).encode()


def loads(line: bytes, exercise: Exercise) -> Observation | None:
    """None unless `line` is what `observe` can return for this exercise."""
    seen: Observation | None = _read(line, lambda value: _is_sound(value, exercise))
    return seen


def finding_of(line: bytes) -> Finding | None:
    finding: Finding | None = _read(line, is_finding)
    return finding


def _read(line: bytes, is_sound: Callable[[Any], bool]) -> Any:
    try:
        value = json.loads(line, object_hook=_untagged)
        return value if is_sound(value) else None
    except (LookupError, RecursionError, TypeError, ValueError):
        return None


def _tagged(value: Any) -> Any:
    if type(value) in _ATOMS:
        return value
    if isinstance(value, PupilError):
        parts: Any = value.args
    elif isinstance(value, Opaque):
        parts = [value.description]
    else:
        parts = value.items() if isinstance(value, dict) else value
    items = [part if type(part) in _ATOMS else _tagged(part) for part in parts]
    return items if type(value) is list else {type(value).__name__: items}


def _untagged(tagged: dict[str, Any]) -> Any:
    [(kind, parts)] = tagged.items()
    return _READERS[kind](parts)


def _is_sound(seen: Any, exercise: Exercise) -> bool:
    if not isinstance(seen, Observation) or not isinstance(seen.borrowed, str):
        return False
    if not set(seen.lent) <= set(exercise.lent) or not all(type(s) is str for s in seen.signs):
        return False
    if not seen.written or not seen.fits or seen.borrowed:
        return not seen.calls
    for case, calls in zip(exercise.cases, seen.calls, strict=False):
        if not all(_is_call(call, len(case)) for call in calls):
            return False
        if len(calls) != exercise.draws and not calls[-1].error:
            return False
    missing = len(exercise.cases) - len(seen.calls)
    return missing == 0 or (missing > 0 and seen.calls[-1][-1].error is not None)


def _is_call(call: Any, arguments: int) -> bool:
    match call:
        case Call(_, tuple(after), str(), None, bool(), int()):
            return len(after) == arguments
        case Call(None, (), str(), PupilError(), bool(), int()):
            return True
    return False
