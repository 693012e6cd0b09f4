"""Holds an observation to the exercise: right, or the first case that fails and how."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from .chance import seeded
from .model import Call, Case, Complaint, Exercise
from .values import fresh, plain, same


class Flaw(Enum):
    ERROR = auto()
    VALUE = auto()  # what it returns
    EFFECT = auto()  # what it should do to its first argument
    ALTERS = auto()  # an argument that it should leave alone
    SHARED_ROWS = auto()
    PROPERTY = auto()  # the exercise's judge complains of one call
    DRAWS = auto()  # the exercise's judge complains of all the draws together
    MANNER = auto()  # the result is right, but not the way to it


class Fault(NamedTuple):
    rank: int  # of the case
    call: Call
    flaw: Flaw
    complaint: Complaint = None
    draws: Sequence[Call] = ()  # the first few, when they are wrong only as a whole


@lru_cache(maxsize=128)
def arguments(exercise: Exercise) -> list[Case]:
    """The cases, as plain values."""
    return [tuple(map(plain, case)) for case in exercise.cases]


@lru_cache(maxsize=4096)
def expected(exercise: Exercise, rank: int) -> Call:
    """What the reference does on a case: for a random exercise, one of its possible answers."""
    case = fresh(exercise.cases[rank])
    with seeded():
        value = exercise.reference(*case)
    return Call(plain(value), tuple(map(plain, case)))


def first_fault(exercise: Exercise, by_case: Sequence[Sequence[Call]]) -> Fault | None:
    if exercise.judge_all:
        calls = [draws[-1] for draws in by_case]
        found = exercise.judge_all(calls)
        return Fault(found[0], calls[found[0]], Flaw.PROPERTY, found[1]) if found else None
    for rank in range(len(exercise.cases)):
        if fault := fault_in(exercise, rank, by_case[rank]):
            return fault
    return None


def fault_in(exercise: Exercise, rank: int, calls: Sequence[Call]) -> Fault | None:
    case = arguments(exercise)[rank]
    for call in calls:
        if call.error:
            return Fault(rank, call, Flaw.ERROR)
        if exercise.has_one_answer:
            model = expected(exercise, rank)
            if exercise.in_place and not same(model.after[0], call.after[0]):
                return Fault(rank, call, Flaw.EFFECT)
            free = exercise.in_place and model.value is None
            if not free and not same(model.value, call.value, exercise.unordered):
                return Fault(rank, call, Flaw.VALUE)
        elif exercise.judge and (complaint := _ask(exercise.judge, case, call)):
            return Fault(rank, call, Flaw.PROPERTY, complaint)
        if altered(exercise, case, call) is not None:
            return Fault(rank, call, Flaw.ALTERS)
        if call.shared_rows:
            return Fault(rank, call, Flaw.SHARED_ROWS)
        if exercise.manner and (complaint := exercise.manner(case, call)):
            return Fault(rank, call, Flaw.MANNER, complaint)
    if exercise.judge_draws and (complaint := _ask(exercise.judge_draws, case, calls)):
        return Fault(rank, calls[0], Flaw.DRAWS, complaint, calls[:6])
    return None


def altered(exercise: Exercise, case: Case, call: Call) -> int | None:
    """The position of an argument that the call should have left alone, and changed."""
    kept = range(1 if exercise.in_place else 0, 0 if exercise.free_arguments else len(call.after))
    return next((k for k in kept if not same(case[k], call.after[k])), None)


def _ask(judge: Any, case: Case, seen: object) -> Complaint:
    try:
        complaint: Complaint = judge(fresh(case), seen)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        # Judges are written for results of the right shape, and pupils return anything.
        return "Le résultat n'a pas la forme demandée par l'énoncé."
    return complaint
