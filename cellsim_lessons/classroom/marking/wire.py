"""What parent and child tell each other. From the child comes data, whose shape is checked."""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple
from enum import StrEnum, auto
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from ...common.errors import PupilError
from ...tutor.checker.finding import Finding, Suspect, is_suspect
from ...tutor.checker.model import Call, Exercise
from ...tutor.checker.observe import Observation
from ...tutor.checker.values import Opaque
from ...tutor.notebook.statements import Statement
from ...tutor.testing.steps import Outcome
from .confinement.refusals import ACTS, Refusal

_ATOMS = {bool, int, float, str, type(None)}
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, set, frozenset, dict)}
_RECORDS = {
    kind.__name__: (kind, get_type_hints(kind).values())
    for kind in (Opaque, PupilError, Call, Observation, Suspect, Finding, Outcome, Refusal)
}
_Packed = tuple[int, int, int, list[str], bool]  # a statement: source, rank, cell, binds, is_stub


class Order(NamedTuple):
    """What the parent asks of the child: one replay of the copy."""

    assignments: list[dict[str, Any]]  # as a manifest has them
    sources: list[str]
    statements: list[_Packed]
    seconds: float  # of processor time, for each
    forgiving: bool  # given code runs first, a cell goes on after an error, exercises are lent
    lent: list[str]  # the functions for which cells get the course's version
    rounds: int  # how many times all the cells are run
    # A teacher's cells of tests, each after the rank of the statement that it follows.
    tests: Sequence[tuple[int, dict[str, Any]]] = ()
    allowed: Sequence[str] = ()  # what the answers to those tests may run of the course
    own: Sequence[int] = ()  # the statements whose names those tests must leave to the pupil


def packed(statements: Sequence[Statement]) -> tuple[list[str], list[_Packed]]:
    """An order's sources and statements."""
    ranks = {text: k for k, text in enumerate(dict.fromkeys(one.source for one in statements))}
    return [*ranks], [(ranks[s.source], s.rank, s.cell, [*s.binds], s.is_stub) for s in statements]


class Moment(StrEnum):
    """When a function is offered to be judged."""

    WRITTEN = auto()  # as its cell ends, in a forgiving replay
    CHECK = auto()  # at `verifier`
    LOAN = auto()  # at `au_besoin`
    END = auto()


def dumps(answer: object) -> bytes:
    return json.dumps(_tagged(answer), separators=(",", ":")).encode()


def loads(line: bytes, is_sound: Callable[[Any], bool] = bool) -> Any:
    """What `dumps` wrote, or None unless it is sound and each record's fields have their types."""
    try:
        value = json.loads(line, object_hook=_untagged)
        return value if is_sound(value) else None
    except (LookupError, RecursionError, TypeError, ValueError):
        return None


def refusal_from(line: bytes) -> Refusal | None:
    """The child may tell of one at any time, even while the parent awaits an answer."""
    if not line.startswith(b'{"Refusal":'):
        return None
    refusal: Refusal | None = loads(line, lambda value: value.act in ACTS)
    return refusal


def observation_from(line: bytes, exercise: Exercise) -> Any:
    """None unless `line` is what `observe` can return for this exercise."""
    return loads(line, lambda value: _is_observation(value, exercise))


def _tagged(value: Any) -> Any:
    if type(value) in _ATOMS:
        return value
    parts = value.items() if isinstance(value, dict) else value
    if isinstance(value, PupilError | Opaque):
        parts = astuple(value)
    items = [part if type(part) in _ATOMS else _tagged(part) for part in parts]
    return items if type(value) is list else {type(value).__name__: items}


def _untagged(tagged: dict[str, Any]) -> Any:
    [(name, parts)] = tagged.items()
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](parts)
    kind, hints = _RECORDS[name]
    if not all(_has_type(part, hint) for part, hint in zip(parts, hints, strict=True)):
        raise TypeError
    return kind(*parts)


def _has_type(value: Any, hint: Any) -> bool:
    if (kind := get_origin(hint)) in (tuple, Sequence):
        return isinstance(value, kind) and all(_has_type(one, get_args(hint)[0]) for one in value)
    return hint is Any or isinstance(value, hint)


def _is_observation(seen: object, exercise: Exercise) -> bool:
    if not isinstance(seen, Observation) or not set(seen.lent) <= set(exercise.lent):
        return False
    if not all(map(is_suspect, seen.facts)):
        return False
    if not seen.written or not seen.fits or seen.borrowed:
        return not seen.calls
    for case, calls in zip(exercise.cases, seen.calls, strict=False):
        if not all(call.error or len(call.after) == len(case) for call in calls):
            return False
        if len(calls) != exercise.draws and not calls[-1].error:
            return False
    missing = len(exercise.cases) - len(seen.calls)
    return missing == 0 or (missing > 0 and seen.calls[-1][-1].error is not None)
