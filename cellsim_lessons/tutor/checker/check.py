"""From a function's behaviour to a verdict, the same way in a lesson and in marking."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...common.errors import PupilError
from .diagnose import diagnose
from .fault import Fault, fault_in, first_fault
from .finding import MAX_SUSPECTS, Finding, Suspect
from .forbidden import BREAKS_A_RULE
from .mistakes import CONSTANT
from .model import Call, Exercise, Mistake
from .observe import RUNAWAYS, Observation


class Verdict(NamedTuple):
    exercise: Exercise
    written: bool = True
    fault: Fault | None = None
    mistake: Mistake | None = None
    lent: tuple[str, ...] = ()  # earlier exercises, checked here in the kit's version
    finding: Finding = Finding()
    facts: tuple[Suspect, ...] = ()  # what is wrong at sight
    oversights: tuple[str, ...] = ()  # the same, when it is not on one line
    gaps: tuple[str, ...] = ()  # the lines left to complete, which explain the fault
    calls: Sequence[Sequence[Call]] = ()  # what a wrong function did, by case

    @property
    def passed(self) -> bool:
        was_tried = self.written and bool(self.exercise.cases)
        return was_tried and not self.fault and not self.mistake

    @property
    def almost(self) -> bool:
        """One small edit away from right."""
        return self.finding.is_small

    @property
    def places(self) -> list[Suspect]:
        """What to look at: the facts, then what the search found on other lines."""
        has_a_cause = self.mistake not in (None, CONSTANT) or self.facts or self.oversights
        # The line of a crash is a lead too, but less of one than an edit that mends some cases.
        has_a_lead = has_a_cause or (self.finding.edits and self.fault and self.fault.call.error)
        if has_a_lead and (self.exercise.lucky_edits or not self.finding.is_sure):
            return list(self.facts)
        told = {(fact.function, fact.line) for fact in self.facts}
        found = [one for one in self.finding.suspects if (one.function, one.line) not in told]
        if self.facts and len(found) == len(self.finding.suspects):
            return list(self.facts)  # the edits only make up for the facts, on lines that are right
        return [*self.facts, *found[: max(MAX_SUSPECTS - len(told), 0)]]

    @property
    def later_crash(self) -> PupilError | None:
        """The error on another case, when the smallest failing one gives nothing to go on."""
        if self.mistake or self.places or self.exercise.exam:
            return None
        errors = [calls[-1].error for calls in self.calls]
        if not self.fault or errors[self.fault.rank]:
            return None
        return next((error for error in errors if error and error.line), None)

    @property
    def faults(self) -> list[Fault | None]:
        """For each case that was tried, how it fails, or None if it passes."""
        if self.exercise.judge_all:  # its cases are judged as a whole
            return []
        return [fault_in(self.exercise, rank, calls) for rank, calls in enumerate(self.calls)]


def check(
    exercise: Exercise,
    observe: Callable[[bool], Observation],
    search: Callable[[], Finding] | None = None,
) -> Verdict:
    """`observe(lend)` runs the pupil's function, in this process or in another.

    `search` looks there for the faulty lines, and is called for a wrong answer only.
    """
    seen = observe(True)
    if not seen.written:
        return Verdict(exercise, written=False)
    if seen.borrowed in exercise.may_not_use:  # barred even if the pupil wrote it
        why = f"Elle confie le travail à `{seen.borrowed}`. Ici, il faut le faire autrement."
        return Verdict(exercise, mistake=Mistake("reprend un exercice précédent", why))
    if seen.borrowed:
        why = (
            f"Elle confie le travail à `{seen.borrowed}`, du cours. Ici, c'est à vous de le faire."
        )
        return Verdict(exercise, mistake=Mistake("emprunte la version du cours", why))
    if not seen.fits:
        why = f"Gardez la première ligne de l'énoncé : `def {exercise.heading}:`."
        return Verdict(exercise, mistake=Mistake("n'a pas les paramètres demandés", why))
    if seen.forbidden:
        return Verdict(exercise, mistake=Mistake(BREAKS_A_RULE, seen.forbidden))
    fault = first_fault(exercise, seen.calls)
    if not fault:
        return Verdict(exercise, lent=seen.lent)
    if not exercise.judge_all and _is_right_without_loans(exercise, seen, observe):
        return Verdict(exercise)
    wrong = Verdict(exercise, fault=fault, calls=seen.calls)
    if seen.gaps:
        return wrong._replace(gaps=seen.gaps)
    if exercise.judge_all:  # its complaint says all that there is to say
        return wrong
    if exercise.exam:
        return wrong._replace(lent=seen.lent)
    mistake = diagnose(exercise, seen, fault)
    finding = search() if search else Finding()
    oversights = tuple(one.words for one in exercise.oversights if one.sign in seen.signs)
    # A repair has found them all, and a classic mistake with a sign speaks of the code already.
    if finding.is_sure or (mistake and mistake.examples and mistake.sign and len(oversights) == 1):
        oversights = ()
    return wrong._replace(
        mistake=mistake, lent=seen.lent, finding=finding, facts=seen.facts, oversights=oversights
    )


def _is_right_without_loans(
    exercise: Exercise, seen: Observation, observe: Callable[[bool], Observation]
) -> bool:
    """The pupil's own earlier functions may return a set where the course's return a list, say."""
    stopped = any(c[-1].error and c[-1].error.kind in RUNAWAYS for c in seen.calls)
    if stopped or not seen.lent:
        return False
    alone = observe(False)
    return bool(alone.calls) and not first_fault(exercise, alone.calls)
