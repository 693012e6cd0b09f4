"""An `Exercise` is what a function is checked on. An `Assignment` is how a teacher sets it."""

from pathlib import Path
from typing import NamedTuple

from .checker.model import Exercise


class Question(NamedTuple):
    """An open question, which only the teacher can mark."""

    rank: int  # N in « Question N »
    statement: str
    answer: str = ""  # the expected one in a corrigé, the pupil's in a copy
    points: float = 0


class Assignment(NamedTuple):
    exercise: Exercise  # whole, with its secret cases
    # A manifest keeps these five.
    points: float
    bonus: bool
    seal: str = ""  # a teacher's own exercise, as a literal
    loans: tuple[str, ...] | None = None  # in a test, all that the answer may call of the course
    starter: str = ""  # the pupil's cell, without its call to `verifier`
    # Only a handout needs the rest.
    statement: str = ""  # Markdown
    solution: str = ""
    given: str = ""  # code that the pupil must get with a teacher's file: constants, above all
    questions: tuple[Question, ...] = ()
    file: Path | None = None  # the teacher's exercise file
    is_priced: bool = False  # the teacher wrote its points

    @property
    def name(self) -> str:
        return self.exercise.name


def assigned(exercise: Exercise) -> Assignment:
    """The exercise, set for the points that its author gave it."""
    return Assignment(exercise, exercise.points, exercise.bonus)
