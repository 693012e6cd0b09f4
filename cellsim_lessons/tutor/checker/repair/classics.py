"""Tells when an edit leaves a function with just one of the exercise's classic mistakes.

No edit writes a forgotten condition, so an answer that also has a slip can never be made right.
But if an edit gives it, on every case, the results of a classic mistake, it has mended that slip.
"""

from collections.abc import Callable

from ..diagnose import calls_of_example
from ..model import Exercise, Function
from ..values import same
from .trial import Result


class Classics:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        is_comparable = exercise.has_one_answer and exercise.draws == 1
        self._examples = [e for m in exercise.mistakes for e in m.examples if is_comparable]

    def match(self, ranks: list[int], result: Callable[[int], Result]) -> bool:
        """Whether a function does what one example does. `ranks` are the cases to compare."""
        examples, seen = self._examples, set()
        for rank in ranks:
            if not examples or not (first := result(rank).first):
                return False
            examples = [one for one in examples if self._gives(one, rank, *first[0])]
            seen.add(repr(first[0][1][0] if self._exercise.in_place else first[0][0]))
        return bool(examples) and len(seen) > 1  # any spoilt function can give a constant

    def _gives(
        self, example: Function, rank: int, value: object, after: tuple[object, ...]
    ) -> bool:
        [call] = calls_of_example(self._exercise, example, rank)
        if call.error:
            return False
        is_free = self._exercise.in_place and call.value is None
        return same(call.after, after) and (
            is_free or same(call.value, value, self._exercise.unordered)
        )
