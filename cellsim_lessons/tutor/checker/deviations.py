"""Where a function's results leave the right ones, item by item.

An answer with two bugs gives the results of no classic mistake. But if it makes every wrong item
that such a mistake makes, it has that mistake's symptom, whatever else is wrong.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .fault import expected
from .model import Call, Exercise
from .values import frozen, same

_Deviation = tuple[object, ...]  # a case's rank, then a path in its result, then what stands there
_LEAST_CASES = 3
# A function that is wrong nearly everywhere has most symptoms, and above all lacks most items.
_LEAST_SHARE, _LEAST_LACKING = 0.35, 0.6


def share_explained(exercise: Exercise, example: Iterable[Call], pupil: Sequence[Call]) -> float:
    """The share of the pupil's deviations that are the example's, or 0 if that proves nothing.

    Each has a call for every case. The cases on which the pupil's function crashes are left out.
    """
    theirs: set[_Deviation] = set()
    own: set[_Deviation] = set()
    for rank, (model, call) in enumerate(zip(example, pupil, strict=True)):
        if call.error:
            continue
        if model.error:
            return 0
        its = set(_of_call(exercise, rank, model))
        own.update(_of_call(exercise, rank, call))
        if not its <= own:
            return 0
        theirs |= its
    if len({deviation[0] for deviation in theirs}) < _LEAST_CASES:
        return 0
    share = len(theirs) / len(own)
    only_lacks = all("missing" in deviation for deviation in theirs)
    return share if share > (_LEAST_LACKING if only_lacks else _LEAST_SHARE) else 0


def _of_call(exercise: Exercise, rank: int, call: Call) -> Iterator[_Deviation]:
    right = expected(exercise, rank)
    if exercise.in_place:
        return _between(right.after[0], call.after[0], (rank,), False)
    return _between(right.value, call.value, (rank,), exercise.unordered)


def _between(right: Any, got: Any, path: _Deviation, unordered: bool) -> Iterator[_Deviation]:
    if same(right, got, unordered):
        return
    is_a_bag = isinstance(right, set) or (unordered and isinstance(right, list | tuple))
    if is_a_bag and isinstance(got, list | tuple | set):
        wanted, given = set(map(frozen, right)), set(map(frozen, got))
        yield from ((*path, "extra", item) for item in given - wanted)
        yield from ((*path, "missing", item) for item in wanted - given)
    elif isinstance(right, dict) and isinstance(got, dict):
        for key in right | got:
            yield from _between(right.get(key), got.get(key), (*path, key), False)
    elif (
        isinstance(right, list | tuple) and isinstance(got, list | tuple) and len(right) == len(got)
    ):
        for k, (a, b) in enumerate(zip(right, got, strict=True)):
            yield from _between(a, b, (*path, k), False)
    else:
        yield (*path, frozen(got))
