"""An exercise is data: a reference, cases, hints and the mistakes that it can name."""

import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from inspect import getdoc, signature
from textwrap import dedent, indent
from typing import Any, NamedTuple

from ...common.errors import PupilError

Function = Callable[..., Any]
Case = tuple[Any, ...]


class Call(NamedTuple):
    """What one call did, as plain values that can leave the process."""

    value: Any
    after: Case  # the arguments, once the call is over
    printed: str = ""
    error: PupilError | None = None
    shared_rows: bool = False
    turns: int = 0  # loop turns and calls in the pupil's own code
    shallow_copy: bool = False  # the result is a new list of an argument's own rows


class Mistake:
    """A classic mistake. A function that behaves like one of `examples` is told so.

    `name` completes « Votre fonction … ». `explanation` says why, and gives no code away.

    Results alone cannot tell a `return` in a loop from a counter that is reset. So a mistake has
    a `sign`, which the pupil's source must show (see signs.py), when its words speak of the code
    or when any bug may give its results: always 0, nothing changed, an IndexError.
    """

    def __init__(self, name: str, explanation: str, *examples: Function, sign: str = "") -> None:
        self.name, self.explanation, self.examples, self.sign = name, explanation, examples, sign

    def like(self, *examples: Function) -> "Mistake":
        """The same words and sign, with the wrong functions of another exercise."""
        return Mistake(self.name, self.explanation, *examples, sign=self.sign)


class Oversight(NamedTuple):
    """A fact of the source that no right answer shows, such as a step that it lacks.

    Two bugs together give the results of no classic mistake, but each still shows in the source.
    """

    words: str
    sign: str


Complaint = str | Mistake | None


class Kit(NamedTuple):
    """The package that a course's notebooks import, as far as a check must know it."""

    package: str = ""
    exercises: str = ""  # the subpackage that holds the references
    engines: tuple[str, ...] = ()  # the subpackages whose functions could do an exercise
    # Its functions, by name.
    displays: Set[str] = frozenset()  # muted while an answer is tried
    harmless: Set[str] = frozenset()  # any answer may call them
    solves: Set[str] = frozenset()  # an answer may call only those of its `may_use`
    saves: Set[str] = frozenset()  # they write files, so the search never runs them
    slow: Mapping[str, int] = {}  # the work of a call, for the slowest


@dataclass(frozen=True, eq=False)
class Exercise:
    reference: Function  # its name, parameters and docstring are the exercise's
    cases: Sequence[Case]  # smallest first: the first that fails is drawn
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    oversights: Sequence[Oversight] = ()
    points: float = 1
    bonus: bool = False
    gaps: str = ""  # the corrigé's body, with `...` for what the pupil must find: the last hint
    # Picks arguments that the statement allows. Only the test suite calls it.
    inputs: Callable[[Any], Case] | None = None
    # For the « Rappel » of a homework: what the statement relies on, and what it says itself.
    notions: Sequence[str] = ()
    defines: Sequence[str] = ()

    in_place: bool = False  # it must alter its first argument
    free_arguments: bool = False  # it may alter any of them
    unordered: bool = False  # the order of the result's items is free
    lucky_edits: bool = False  # a second fault may cancel the first, as in a parity
    # With a judge, a result is held to its properties and not to the reference's.
    judge: Callable[[Case, Call], Complaint] | None = None
    draws: int = 1  # calls per case, for a random function
    judge_draws: Callable[[Case, Sequence[Call]], Complaint] | None = None
    # Judges every case's call together, errors included: the rank of a case, and a complaint.
    judge_all: Callable[[Sequence[Call]], tuple[int, str] | None] | None = None
    may_use: Sequence[str] = ()  # the kit's engines that an answer may call, such as "simuler"
    may_not_use: Sequence[str] = ()  # earlier exercises that would do all the work
    forbidden: Sequence[str] = ()  # a teacher's INTERDITS
    # Asked once a result is right, about how it was reached: too many loop turns, say.
    manner: Callable[[Case, Call], Mistake | None] | None = None

    palette: str | None = None  # "ville" or "vie": colours the grids drawn in feedback
    coloured_result: bool = True  # False when the result is a grid of counts
    as_grid: Callable[[Any], Any] | None = None  # the grid that a result spells, or None

    secret: int = 0  # how many of the last cases the pupil has never seen
    unseen: int = 0  # on the pupil's side, how many more cases marking will try
    exam: bool = False  # on the pupil's side of a test: the failing case, and no other help
    closed: bool = False  # in the marking of a test: of the course, it may call only what is lent

    # `Course` sets these as it loads a lesson.
    kit: Kit = field(default_factory=Kit)
    lesson: str = ""
    lent: Mapping[str, Function] = field(default_factory=dict)  # earlier exercises' references
    lent_pure: Set[str] = frozenset()  # those of them that only return a result
    lent_random: Set[str] = frozenset()  # and those that draw

    def lending(self, earlier: Sequence["Exercise"]) -> "Exercise":
        """The same exercise, for which an answer may call the `earlier` ones."""
        return replace(
            self,
            lent={one.name: one.reference for one in earlier},
            lent_pure={one.name for one in earlier if not one.in_place},
            lent_random={one.name for one in earlier if one.draws > 1},
        )

    @property
    def name(self) -> str:
        return self.reference.__name__

    @property
    def parameters(self) -> list[str]:
        return list(signature(self.reference).parameters)

    @property
    def defaults(self) -> dict[str, Any]:
        parameters = signature(self.reference).parameters.values()
        return {p.name: p.default for p in parameters if p.default is not p.empty}

    @property
    def heading(self) -> str:
        written = {name: f"{name}={value!r}" for name, value in self.defaults.items()}
        return f"{self.name}({', '.join(written.get(name, name) for name in self.parameters)})"

    @property
    def with_gaps(self) -> str:
        """The whole function to complete, or nothing."""
        return self.with_body(self.gaps) if self.gaps else ""

    def with_body(self, code: str) -> str:
        """Its `def` line and its docstring, then `code`."""
        summary = (getdoc(self.reference) or "").replace("\\", "\\\\")
        summary = re.sub(r'"(?="|\Z)', r'\\"', summary)
        body = f'"""{summary}"""\n{dedent(code).strip()}'
        return f"def {self.heading}:\n{indent(body, '    ')}"

    @property
    def has_one_answer(self) -> bool:
        return not (self.judge or self.judge_draws or self.judge_all)
