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


class MarkedCopy(NamedTuple):
    exercises: tuple[MarkedExercise, ...]  # in the sheet's order
    questions: tuple[Question, ...]
    doubts: tuple[Doubt, ...]  # those that are about no one exercise
