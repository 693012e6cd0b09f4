"""Names the mistake behind a fault, when the evidence is there."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..guard import Guarded
from ..guard.explain import ENDLESS
from . import mistakes
from .finding import Finding
from .judge import Fault, Flaw, altered, arguments, expected, fault_in
from .model import Call, Exercise, Function, Mistake
from .observe import record
from .values import is_grid, same

ByCase = Sequence[Sequence[Call]]
_SECONDS_PER_EXAMPLE = 0.5
_SECONDS_IF_ENDLESS = 0.1  # the pupil has already waited for the guard, then for the search


def diagnose(
    exercise: Exercise, by_case: ByCase, fault: Fault, signs: Container[str], finding: Finding
) -> Mistake | None:
    return next(
        (m for m in _causes(exercise, by_case, fault, signs, finding) if _is_shown(m, signs)), None
    )


def _is_shown(mistake: Mistake, signs: Container[str]) -> bool:
    return not mistake.sign or mistake.sign in signs


def _causes(
    exercise: Exercise, by_case: ByCase, fault: Fault, signs: Container[str], finding: Finding
) -> Iterator[Mistake]:
    """The most telling first."""
    if isinstance(fault.complaint, Mistake):
        yield fault.complaint
    elif classic := _classic(exercise, by_case, fault, signs, finding):
        yield classic
    general = list(_general(exercise, by_case, fault))
    yield from (mistake for mistake in general if mistake is not mistakes.CONSTANT)
    if not fault.call.error:  # the rest are more often symptoms
        if not finding.edits:
            yield mistakes.KEEPS_STATE
        yield from mistakes.ignored_parameters(exercise)
    if not finding.suspects:
        yield from general


def _classic(
    exercise: Exercise, by_case: ByCase, fault: Fault, signs: Container[str], finding: Finding
) -> Mistake | None:
    """The mistake whose example fails here in the same way, and agrees best elsewhere."""
    if exercise.draws > 1 and fault.flaw is not Flaw.ERROR:
        return None
    endless = fault.call.error and fault.call.error.kind == ENDLESS
    seconds = _SECONDS_IF_ENDLESS if endless else _SECONDS_PER_EXAMPLE
    partial = []
    for mistake in exercise.mistakes:
        for example in mistake.examples if _is_shown(mistake, signs) else ():
            here = _calls(exercise, example, fault.rank, seconds)
            if not _alike(exercise, here[-1], fault.call):
                continue
            twin = fault_in(exercise, fault.rank, here)
            if not twin or twin.flaw is not fault.flaw:
                continue
            pairs = [
                (_calls(exercise, example, rank, seconds)[-1], calls[-1])
                for rank, calls in enumerate(by_case)
            ]
            # Any bug may give the same result everywhere, so the edit is the better witness.
            if finding.edits and not mistake.sign and len({repr(a.value) for a, _ in pairs}) == 1:
                continue
            if all(_alike(exercise, *pair) for pair in pairs):
                return mistake
            # A second mistake may crash other cases, or spoil the values that this one spares.
            if error := fault.call.error:
                telling = [(a, b) for a, b in pairs if b.error and b.error.kind == error.kind]
            else:
                telling = [(a, b) for a, b in pairs if not a.error and not b.error]
            if (error or len(telling) > 2) and all(_alike(exercise, *pair) for pair in telling):
                partial.append(mistake)
    # A crash that several mistakes share is evidence for none of them.
    shared = fault.call.error and len({mistake.name for mistake in partial}) > 1
    return partial[0] if partial and finding.edits != 1 and not shared else None


@lru_cache(maxsize=512)
def _guarded(example: Function, seconds: float) -> Guarded:
    return Guarded(example, seconds)


@lru_cache(maxsize=20_000)
def _calls(exercise: Exercise, example: Function, rank: int, seconds: float) -> list[Call]:
    return record(_guarded(example, seconds), [exercise.cases[rank]], min(exercise.draws, 30))[0]


def _alike(exercise: Exercise, a: Call, b: Call) -> bool:
    if a.error and b.error and a.error.kind == b.error.kind:
        # A ValueError has too many causes for its kind alone to be evidence.
        return a.error.kind != "ValueError" or a.error.explanation == b.error.explanation
    if a.error or b.error:
        return False
    if exercise.draws > 1:
        return True
    keeps_arguments = not exercise.in_place and not exercise.free_arguments
    if keeps_arguments and (a.shallow_copy != b.shallow_copy or not same(a.after, b.after)):
        return False
    if exercise.in_place and (a.value is None or a.value == a.after[0]):
        return same(a.after[0], b.after[0])
    return same(a.value, b.value, exercise.unordered) and (
        not exercise.in_place or same(a.after[0], b.after[0])
    )


def _general(exercise: Exercise, by_case: ByCase, fault: Fault) -> Iterator[Mistake]:
    """Mistakes that any exercise can meet, the most telling first."""
    call, model = fault.call, expected(exercise, fault.rank)
    case = arguments(exercise)[fault.rank]
    if call.error:
        if call.error.kind == ENDLESS:
            yield mistakes.LOOPS
        if call.error.kind == "ZeroDivisionError":
            yield mistakes.DIVIDES_BY_ZERO
        return
    returned = [(k, calls[0].value) for k, calls in enumerate(by_case) if not calls[0].error]
    if altered(exercise, case, call) is not None:
        yield mistakes.ALTERS
    if fault.flaw is Flaw.EFFECT and same(model.after[0], call.value):
        yield mistakes.COPIES
    if call.value is None and model.value is not None and fault.flaw is not Flaw.EFFECT:
        if exercise.free_arguments and _is_left_in_place(exercise, by_case):
            yield mistakes.LEAVES_IT_IN_PLACE
        if any(value is not None for _, value in returned):
            yield mistakes.MISSES_A_RETURN
        if call.printed.strip():
            yield mistakes.PRINTS
        yield mistakes.RETURNS_NOTHING
    if call.shared_rows:
        yield mistakes.REPEATS_A_ROW
    if fault.flaw is Flaw.SHARED_ROWS:
        yield mistakes.SHARES_ROWS
    if fault.flaw is not Flaw.VALUE:
        return
    if isinstance(call.value, str) and isinstance(model.value, int | float):
        yield mistakes.TEXT
    pairs = [(expected(exercise, k).value, value) for k, value in returned]
    if all(is_grid(a) and same(list(zip(*a, strict=True)), b) for a, b in pairs):
        yield mistakes.TRANSPOSES
    varied = not all(same(model.value, a) for a, _ in pairs)
    if varied and len(pairs) > 2 and all(same(call.value, b) for _, b in pairs):
        yield mistakes.CONSTANT
    yield from _numeric(pairs)


def _is_left_in_place(exercise: Exercise, by_case: ByCase) -> bool:
    return all(
        call.value is None and call.after and same(expected(exercise, k).value, call.after[0])
        for k, [call, *_] in enumerate(by_case)
    )


def _numeric(pairs: Sequence[tuple[Any, Any]]) -> Iterator[Mistake]:
    if not all(isinstance(a, int | float) for a, _ in pairs):
        return
    if all(isinstance(a, bool) and same(not a, b) for a, b in pairs):
        yield mistakes.INVERTS
    if all(0 <= a <= 1 and same(100 * a, b) for a, b in pairs):
        yield mistakes.PERCENT
    if any(all(same(round(a, digits), b) for a, b in pairs) for digits in range(1, 7)):
        yield mistakes.ROUNDS
