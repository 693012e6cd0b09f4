"""Whose each function of a program is. The pupil's goes in once it has passed its check here."""

from collections.abc import Collection, Iterable
from functools import cache, partial
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple

from ...common.errors import PupilError
from ...common.files import read_bytes
from .. import lending, memory
from ..checker.chance import seeded
from ..checker.check import check
from ..checker.loans import own_version, stand_in
from ..checker.model import Exercise, Function
from ..checker.observe import RUNAWAYS, observe
from ..course import Course, Program
from ..guard import Guarded
from ..notebook.needs import closure
from ..notebook.reading import read_notebook
from .assembly import FROM_THE_CORRIGE, Section, assembled
from .corrige import corrige_of
from .excerpt import Excerpt, excerpt_of
from .pages import LivePage, Page, SavedPage
from .running import executed

_UNWRITTEN = "n'est pas encore écrite"


class Work(NamedTuple):
    """What the pupil has done of an exercise."""

    exercise: Exercise
    excerpt: Excerpt | None = None  # only if it can go in the program
    function: Function | None = None
    prints: bool = False
    fault: str = ""  # why it cannot, after the function's name
    trouble: str = ""  # or why its notebook could not be read, after the file's name


class Authors:
    """`names` are those of the running notebook. The others are read in the current folder."""

    def __init__(self, course: Course, program: Program, names: dict[str, Any]) -> None:
        self._course, self._program, self._names = course, program, names
        self._ranks = {one.name: rank for rank, one in enumerate(course.exercises())}
        self._found: dict[str, Work] = {}

    def works(self, called: Iterable[str]) -> list[Work]:
        """All that it takes to call these exercises, in the order in which they are taught."""
        return self._needed(called, self._misfits())

    def sections(self, works: Iterable[Work]) -> list[Section]:
        return [
            Section(work.exercise.lesson, self._excerpt(work), is_own=bool(work.excerpt))
            for work in works
        ]

    def _needed(self, called: Iterable[str], misfits: dict[str, str]) -> list[Work]:
        def work_on(name: str) -> Work:
            work = self._work(name)
            return Work(work.exercise, fault=misfits[name]) if name in misfits else work

        def calls(name: str) -> list[str]:
            work = work_on(name)
            if not work.excerpt and name not in self._program.exercises:
                return []  # its corrigé is never read
            return self._calls(work.exercise, self._excerpt(work))

        return [
            work_on(name) for name in sorted(closure(called, calls), key=self._ranks.__getitem__)
        ]

    def _excerpt(self, work: Work) -> Excerpt:
        return work.excerpt or corrige_of(self._course, work.exercise)

    def _calls(self, exercise: Exercise, excerpt: Excerpt) -> list[str]:
        rank = self._ranks[exercise.name]
        return [name for name in excerpt.free if self._ranks.get(name, rank) < rank]

    def _misfits(self) -> dict[str, str]:
        """The right functions with which the whole program goes wrong, each with its fault.

        A check accepts 1 for True, say, and the next function may not. From the corrigé's
        program, each of the pupil's functions is then tried in turn.
        """
        if not self._complaint(()):
            return {}
        waiting = [name for name in self._program.exercises if self._work(name).excerpt]
        misfits: dict[str, str] = {}
        while waiting:
            name = waiting.pop(0)
            if complaint := self._complaint([*misfits, *waiting]):
                misfits[name] = (
                    "réussit ses essais, mais ne convient pas au programme entier : avec elle, "
                    + complaint
                )
        return misfits

    def _complaint(self, left_out: Collection[str]) -> str:
        """What the course's trial says of the program, without these functions of the pupil's."""
        if not (trial := self._program.trial):
            return ""
        tried = list(signature(trial).parameters)
        sections = self.sections(self._needed(tried, dict.fromkeys(left_out, "")))
        try:
            with seeded():
                names = executed(assembled(sections), {})
                return str(Guarded(partial(trial, *(names[name] for name in tried)))())
        except PupilError as error:
            return "il ne s'arrête pas" if error.kind in RUNAWAYS else f"il échoue ({error.kind})"

    def _work(self, name: str) -> Work:
        if name not in self._found:
            exercise = self._course.named(name)
            here = self._in_this_notebook(exercise)
            is_final = here and (here.excerpt or exercise.lesson == self._program.lesson)
            self._found[name] = here if here and is_final else self._in_its_notebook(exercise)
        return self._found[name]

    def _in_this_notebook(self, exercise: Exercise) -> Work | None:
        own = own_version(self._names.get(exercise.name))
        if not callable(own):
            return None
        if lost := memory.outdated(exercise, own):
            return Work(exercise, fault=lending.standing(exercise, own, lost.state))
        return self._tried(exercise, LivePage(self._names | {exercise.name: own}, exercise.name))

    def _in_its_notebook(self, exercise: Exercise) -> Work:
        """No other file is looked at: it could be a classmate's, or the corrigé."""
        path = Path(f"{exercise.lesson}.ipynb")
        if not path.exists():
            return Work(exercise, trouble="n'est pas dans ce dossier")
        try:
            notebook = read_notebook(read_bytes(path))
        except ValueError as error:
            return Work(exercise, trouble=f"est illisible ({str(error).rstrip('.')})")
        work = self._tried(exercise, SavedPage(path.name, notebook, exercise.name))
        cells = (cell.code for cell in notebook.cells if cell.is_code)
        if not work.excerpt and any(c.error and exercise.name in c.functions for c in cells):
            return Work(exercise, fault="est dans une cellule que Python ne peut pas lire")
        return work

    def _tried(self, exercise: Exercise, page: Page) -> Work:
        """Checks the very text that the program would get, far from the rest of its notebook."""
        excerpt = excerpt_of(page, exercise.name, exercise.lent)
        if not excerpt.statements:
            return Work(exercise, fault=_UNWRITTEN)
        if FROM_THE_CORRIGE in excerpt.text:  # as after `%run ma_ville.py`
            return Work(exercise, fault="porte encore le commentaire « Version du corrigé »")
        if outside := excerpt.outside(self._course.kit):
            return Work(
                exercise, fault=f"se sert de `{outside[0]}`, dont le programme doit se passer"
            )
        given = {}
        for name in self._calls(exercise, excerpt):
            called = self._work(name)
            if not called.function and name not in self._program.exercises:
                return Work(exercise, fault=f"appelle `{name}`, dont il manque une version juste")
            given[name] = called.function or stand_in(called.exercise, None)
        try:
            with seeded():
                function = executed(excerpt.text, given).get(exercise.name)
        except PupilError as error:
            cause = "ne s'arrête pas" if error.kind in RUNAWAYS else f"échoue ({error.kind})"
            return Work(exercise, fault=f"a besoin d'une instruction qui {cause}")
        observed = cache(partial(observe, exercise, function))
        verdict = check(exercise, observed)
        if not verdict.passed:
            return Work(exercise, fault="n'est pas encore juste" if verdict.written else _UNWRITTEN)
        prints = any(call.printed for calls in observed(True).calls for call in calls)
        return Work(exercise, excerpt, function, prints)
