"""What marking says of a copy, as plain values that can be stored."""

from typing import NamedTuple

from ...tutor.assignment import Question


class Doubt(NamedTuple):
    reason: str  # completes « à vérifier : … »
    code: str = ""


class MarkedExercise(NamedTuple):
    name: str
    passed: bool
    attempted: bool
    mistake: str  # completes « la fonction … », or is empty
    near: bool  # one small edit would make it right
    slip: str  # the suspect lines, in words
    code: str  # the pupil's own code that was judged
    html: str  # that code and the verdict, for the pupil's page
    doubts: tuple[Doubt, ...] = ()
    tally: str = ""  # how many cases it passes, in words
    behaviour: str = ""  # equal for two wrong answers that fail alike
    case: str = ""  # the smallest that fails, in words
    is_as_handed: bool = False  # it is still the starter code, or still has gaps


class MarkedCopy(NamedTuple):
    exercises: tuple[MarkedExercise, ...]  # in the sheet's order
    questions: tuple[Question, ...]
    doubts: tuple[Doubt, ...]  # those that are about no one exercise

    @property
    def is_worked(self) -> bool:
        """Whether the pupil wrote anything that bears on the sheet, even in the wrong place."""
        return any(question.answer for question in self.questions) or any(
            one.doubts or (one.attempted and not one.is_as_handed) for one in self.exercises
        )
