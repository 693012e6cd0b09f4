"""The corrigé's version of a program's functions, and when a notebook may not have it."""

from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from ...common.files import read_bytes
from .. import handout, memory
from ..checker.model import Exercise
from ..course import Course, Program
from ..notebook.document import LABEL
from ..notebook.reading import read_notebook
from .excerpt import Excerpt, excerpt_of
from .pages import SavedPage
from .running import cells_run


def packed_name(lesson: str) -> str:
    """A generated module has no corrigés, but their useful part, so named, among its exercises."""
    return f"_corrige-{lesson}"


def corrige_of(course: Course, exercise: Exercise) -> Excerpt:
    folder = Path(import_module(course.kit.exercises).__path__[0])
    path = folder / f"{packed_name(exercise.lesson)}.py"
    if not path.is_file():
        path = course.corrige(exercise.lesson)
    if not path.is_file():
        handout.refuse(exercise.name)
    notebook = read_notebook(read_bytes(path), path.name)
    page = SavedPage(str(path), notebook, exercise.name)
    return excerpt_of(page, exercise.name, exercise.lent)


def on_offer(course: Course, program: Program, names: Mapping[str, object]) -> set[str]:
    """The program's exercises, less those that the running notebook sets as work without help."""
    offered = set(program.exercises)
    for label in filter(None, map(LABEL.search, cells_run())):
        offered -= {entry.removesuffix(".py") for entry in label[3].split(", ")}
    if not memory.gives_hints(names):
        offered -= {exercise.name for exercise in course.of_lesson(program.lesson)}
    return offered
