"""Names the mistake behind a fault, when the evidence is there."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ...common import limits
from ...common.errors import ENDLESS
from ..guard import Guarded
from . import mistakes
from .deviations import share_explained
from .fault import Fault, Flaw, altered, arguments, expected, fault_in
from .model import Call, Exercise, Function, Mistake
from .observe import Observation, record
from .values import is_grid, same

ByCase = Sequence[Sequence[Call]]
_Pairs = Sequence[tuple[Call, Call]]  # for each case, an example's call and the pupil's


def diagnose(exercise: Exercise, seen: Observation, fault: Fault) -> Mistake | None:
    by_case, signs = seen.calls, seen.signs
    for mistake in _causes(exercise, seen, fault):
        if _is_shown(mistake, signs):
            return mistake
    # A fact is a cause already, and may well be what gives a classic mistake's symptom.
    return None if seen.facts else _among_others(exercise, by_case, signs)


def _is_shown(mistake: Mistake, signs: Container[str]) -> bool:
    """Whether the pupil's source shows the sign that this mistake requires, if it has one."""
    return not mistake.sign or mistake.sign in signs


def _causes(exercise: Exercise, seen: Observation, fault: Fault) -> Iterator[Mistake]:
    """The mistakes that may explain the fault, the best supported first."""
    if isinstance(fault.complaint, Mistake):
        yield fault.complaint
    elif classic := _classic(exercise, seen, fault):
        yield classic
    general = list(_general(exercise, seen.calls, fault))
    yield from (mistake for mistake in general if mistake is not mistakes.CONSTANT)
    # The mistakes below come last, because they are more often symptoms than causes.
    if not fault.call.error:
        yield mistakes.KEEPS_STATE
        yield from mistakes.ignored_parameters(exercise)
    yield from general


def _among_others(exercise: Exercise, by_case: ByCase, signs: Container[str]) -> Mistake | None:
    """The classic mistake that accounts for most of what is wrong, beside some other bug."""
    calls = [draws[-1] for draws in by_case]
    if not exercise.has_one_answer or len(calls) < len(exercise.cases):
        return None
    if not exercise.in_place and len({*map(repr, _returned(by_case).values())}) < 2:
        return None  # one result for every case
    best, most = None, 0.0
    for mistake in exercise.mistakes:
        for example in mistake.examples if _is_shown(mistake, signs) else ():
            its = (calls_of_example(exercise, example, rank)[-1] for rank in range(len(calls)))
            if (share := share_explained(exercise, its, calls)) > most:
                best, most = mistake, share
    return best


def _classic(exercise: Exercise, seen: Observation, fault: Fault) -> Mistake | None:
    """The exercise's own mistake whose example behaves most like the pupil's function."""
    if exercise.draws > 1 and fault.flaw is not Flaw.ERROR:
        return None
    partial = []
    for mistake in exercise.mistakes:
        if not _is_shown(mistake, seen.signs):
            continue
        for pairs in _examples_failing_alike(exercise, mistake, seen.calls, fault):
            if all(_alike(exercise, *pair) for pair in pairs):
                return mistake
            if _agree_in_part(exercise, pairs, fault):
                partial.append(mistake)
    error = fault.call.error
    if error and any(fact.line == error.line for fact in seen.facts):
        return None  # the crash has its cause on that very line
    return _best_partial_match(partial, fault)


def _examples_failing_alike(
    exercise: Exercise, mistake: Mistake, by_case: ByCase, fault: Fault
) -> Iterator[_Pairs]:
    """For each example that has the pupil's fault, pairs its calls with the pupil's."""
    for example in mistake.examples:
        here = calls_of_example(exercise, example, fault.rank)
        if not _alike(exercise, here[-1], fault.call):
            continue
        its_fault = fault_in(exercise, fault.rank, here)
        if its_fault and its_fault.flaw is fault.flaw:
            yield [
                (calls_of_example(exercise, example, rank)[-1], calls[-1])
                for rank, calls in enumerate(by_case)
            ]


def _agree_in_part(exercise: Exercise, pairs: _Pairs, fault: Fault) -> bool:
    """Compares only the cases like the failing one, as a second mistake may spoil the others."""
    if error := fault.call.error:
        telling = [(a, b) for a, b in pairs if b.error and b.error.kind == error.kind]
    else:
        telling = [(a, b) for a, b in pairs if not b.error]
        if len(telling) <= 2:
            return False
    return all(_alike(exercise, *pair) for pair in telling)


def _best_partial_match(partial: list[Mistake], fault: Fault) -> Mistake | None:
    if not partial:
        return None
    # A crash that several mistakes share is evidence for none of them. They are counted by name
    # because several `Mistake` objects deliberately share a name, and then count as one.
    if fault.call.error and len({mistake.name for mistake in partial}) > 1:
        return None
    return partial[0]


@lru_cache(maxsize=512)
def _guarded(example: Function) -> Guarded:
    guarded = Guarded(example)
    guarded.work = limits.WORK_AT_LEAST  # the pupil may have waited for an endless loop already
    return guarded


@lru_cache(maxsize=20_000)
def calls_of_example(exercise: Exercise, example: Function, rank: int) -> list[Call]:
    return record(_guarded(example), [exercise.cases[rank]], min(exercise.draws, 30))[0]


def _alike(exercise: Exercise, a: Call, b: Call) -> bool:
    """Whether two calls on the same case fail in the same way, or do the same thing."""
    if a.error and b.error and a.error.kind == b.error.kind:
        # A ValueError has too many causes for its kind alone to be evidence.
        return a.error.kind != "ValueError" or a.error.cause == b.error.cause
    if a.error or b.error:
        return False
    # Random results cannot be compared, so any two of them count as alike.
    return exercise.draws > 1 or _same_outcome(exercise, a, b)


def _same_outcome(exercise: Exercise, a: Call, b: Call) -> bool:
    keeps_arguments = not exercise.in_place and not exercise.free_arguments
    if keeps_arguments and (a.shallow_copy != b.shallow_copy or not same(a.after, b.after)):
        return False
    if exercise.in_place and (a.value is None or a.value == a.after[0]):
        return same(a.after[0], b.after[0])
    return same(a.value, b.value, exercise.unordered) and (
        not exercise.in_place or same(a.after[0], b.after[0])
    )


def _general(exercise: Exercise, by_case: ByCase, fault: Fault) -> Iterator[Mistake]:
    """The mistakes that any exercise can meet and that fit this fault, the likeliest first."""
    call, model = fault.call, expected(exercise, fault.rank)
    case = arguments(exercise)[fault.rank]
    if call.error:
        if call.error.kind == ENDLESS:
            yield mistakes.LOOPS
        if call.error.kind == "ZeroDivisionError":
            yield mistakes.DIVIDES_BY_ZERO
        return
    if altered(exercise, case, call) is not None:
        yield from (mistakes.ALTERS_A_COPY, mistakes.ALTERS)
    if fault.flaw is Flaw.EFFECT and same(model.after[0], call.value):
        yield mistakes.COPIES
    if call.value is None and model.value is not None and fault.flaw is not Flaw.EFFECT:
        yield from _missing_result(exercise, by_case, call, model)
    if call.shared_rows:
        yield mistakes.REPEATS_A_ROW
    if fault.flaw is Flaw.SHARED_ROWS:
        yield mistakes.SHARES_ROWS
    if fault.flaw is Flaw.VALUE:
        yield from _wrong_result(exercise, by_case, fault)


def _returned(by_case: ByCase) -> dict[int, Any]:
    """What the pupil's function returned, by rank of case, for the cases that did not crash."""
    return {rank: calls[0].value for rank, calls in enumerate(by_case) if not calls[0].error}


def _missing_result(
    exercise: Exercise, by_case: ByCase, call: Call, model: Call
) -> Iterator[Mistake]:
    if exercise.free_arguments and _is_left_in_place(exercise, by_case):
        yield mistakes.LEAVES_IT_IN_PLACE
    returns_at_times = any(value is not None for value in _returned(by_case).values())
    prints_the_result = call.printed.strip().endswith(str(model.value))
    if prints_the_result or (call.printed.strip() and not returns_at_times):
        yield mistakes.PRINTS
    if returns_at_times:
        yield mistakes.MISSES_A_RETURN
    yield mistakes.RETURNS_NOTHING


def _wrong_result(exercise: Exercise, by_case: ByCase, fault: Fault) -> Iterator[Mistake]:
    call, model = fault.call, expected(exercise, fault.rank)
    if isinstance(call.value, str) and isinstance(model.value, bool):
        yield mistakes.TEXT_FOR_A_BOOLEAN
    elif isinstance(call.value, str) and isinstance(model.value, int | float):
        yield mistakes.TEXT_FOR_A_NUMBER
    pairs = [(expected(exercise, k).value, value) for k, value in _returned(by_case).items()]
    if all(is_grid(a) and same(list(zip(*a, strict=True)), b) for a, b in pairs):
        yield mistakes.TRANSPOSES
    varied = not all(same(model.value, a) for a, _ in pairs)
    ran_on_all = len(pairs) == len(exercise.cases) > 2
    if varied and ran_on_all and all(same(call.value, b) for _, b in pairs):
        yield mistakes.CONSTANT
    yield from _numeric(pairs)


def _is_left_in_place(exercise: Exercise, by_case: ByCase) -> bool:
    return all(
        call.value is None and call.after and same(expected(exercise, k).value, call.after[0])
        for k, [call, *_] in enumerate(by_case)
    )


def _numeric(pairs: Sequence[tuple[Any, Any]]) -> Iterator[Mistake]:
    """`pairs` holds, for each case, the expected value and the pupil's."""
    if not all(isinstance(a, int | float) for a, _ in pairs):
        return
    if all(isinstance(a, bool) and same(not a, b) for a, b in pairs):
        yield mistakes.INVERTS
    if all(0 <= a <= 1 and same(100 * a, b) for a, b in pairs):
        yield mistakes.PERCENT
    if any(all(same(round(a, digits), b) for a, b in pairs) for digits in range(1, 7)):
        yield mistakes.ROUNDS
