"""How an answer behaves on its exercise's cases, so that answers that fail alike can be grouped."""

from typing import Any

from ...common.french import number
from ...tutor.checker.check import Verdict
from ...tutor.checker.drawing import literal
from ...tutor.checker.failing_case import call_text
from ...tutor.checker.fault import Fault, Flaw, arguments, expected
from ...tutor.checker.model import Call, Case, Exercise, Mistake
from ...tutor.checker.values import same

_MAX_VALUE, _MAX_SENTENCE = 120, 300


def tally(verdict: Verdict) -> str:
    """« 12 sur 13 », or nothing if the cases could not be tried one by one."""
    cases, faults = len(verdict.exercise.cases), verdict.faults
    if verdict.passed:
        return f"{number(cases)} sur {number(cases)}"
    return f"{number(faults.count(None))} sur {number(cases)}" if faults else ""


def behaviour(verdict: Verdict, code: str) -> str:
    """A text that is the same for two wrong answers exactly when their cases cannot part them."""
    exercise = verdict.exercise
    if not verdict.calls:  # it never ran, so its code is all that is known of it
        return " ".join(code.split())
    if exercise.judge_all:
        errors = [calls[-1].error for calls in verdict.calls]
        outcomes: list[object] = [error and error.kind for error in errors]
    else:
        outcomes = [fault and _outcome(exercise, fault) for fault in verdict.faults]
    return repr((bool(verdict.gaps), outcomes, _effort(verdict)))


def _effort(verdict: Verdict) -> object:
    """For an answer with one result for all cases, what tells a single slip from no attempt."""
    calls = [draws[-1] for draws in verdict.calls]
    if len({_spelled(call.value) for call in calls}) > 1 or all(call.error for call in calls):
        return None
    if verdict.exercise.in_place and any(map(_has_changed, arguments(verdict.exercise), calls)):
        return None
    prints_vary = len({call.printed for call in calls}) > 1
    work_varies = len({call.turns for call in calls}) > 1
    return verdict.mistake and verdict.mistake.name, prints_vary, work_varies


def _has_changed(case: Case, call: Call) -> bool:
    return not call.error and not same(case[0], call.after[0])


def failing_case(verdict: Verdict) -> str:
    """The smallest case that fails, in a line or three."""
    exercise, fault = verdict.exercise, verdict.fault
    if not fault or exercise.judge_all:
        return ""
    model, call = expected(exercise, fault.rank), call_text(exercise, fault)
    if fault.call.error:  # with no line, it was stopped from outside, on an unknown case
        return f"{call}\n{_words(fault.call.error.explanation)}" if fault.call.error.place else ""
    if fault.flaw is Flaw.VALUE:
        return f"{call}\nrenvoie {_brief(fault.call.value)}\nau lieu de {_brief(model.value)}"
    if fault.flaw is Flaw.EFFECT:
        return f"{call}\nlaisse {_brief(fault.call.after[0])}\nau lieu de {_brief(model.after[0])}"
    return f"{call}\n{_words(fault.complaint)}" if isinstance(fault.complaint, str) else call


def _outcome(exercise: Exercise, fault: Fault) -> object:
    call = fault.call
    if call.error:
        # Two unknown names are two mistakes. Any other cause may name the pupil's variables.
        return call.error.kind, call.error.cause if call.error.kind == "NameError" else ""
    if fault.flaw is Flaw.VALUE and call.value is None:
        return "printed" if call.printed.strip() else "nothing"
    if fault.flaw is Flaw.VALUE:
        is_a_set = isinstance(expected(exercise, fault.rank).value, set | frozenset)
        return fault.flaw.name, _spelled(call.value, exercise.unordered or is_a_set)
    if fault.flaw is Flaw.EFFECT:
        return fault.flaw.name, _spelled(call.after[0])
    # Where results are free, two answers that make one mistake need not give the same.
    return fault.flaw.name, fault.complaint.name if isinstance(fault.complaint, Mistake) else ""


def _spelled(value: Any, unordered: bool = False) -> str:
    """One spelling for the values that the checker holds equal: True and 1, a tuple and a list."""
    if isinstance(value, dict):
        return f"dict{_spelled(set(map(_spelled, value.items())))}"
    if isinstance(value, list | tuple | set | frozenset):
        items = [_spelled(item) for item in value]
        if unordered or isinstance(value, set | frozenset):
            items.sort()
        return f"[{','.join(items)}]"
    if isinstance(value, int | float) and abs(value) < 1e15:
        return repr(round(float(value), 7) + 0.0)  # the sum turns -0.0 into 0.0
    return repr(value)


def _words(sentence: str) -> str:
    return sentence.replace("`", "")[:_MAX_SENTENCE]


def _brief(value: Any) -> str:
    text = " ".join(literal(value).split())
    return text if len(text) <= _MAX_VALUE else f"{text[:_MAX_VALUE]}…"
