"""What the tutor and the classroom know of a course: this record, and nothing else."""

import pkgutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from ..common.french import folded, suggestion
from .assignment import Assignment
from .checker.model import Exercise, Kit


def lesson_name(lesson: str) -> str:
    """« leçon 2 » for 02-les-voisins."""
    number = lesson.partition("-")[0]
    return f"leçon {int(number) if number.isdigit() else lesson}"


class Program(NamedTuple):
    """What a lesson ends on. The default stands for any other script."""

    title: str = ""
    lesson: str = ""
    exercises: Sequence[str] = ()  # in the order taught: only their corrigé may go in it
    # Gets the functions that its parameters name, and says what goes wrong between them.
    trial: Callable[..., str] | None = None
    grows: str = ""  # the earlier program whose file it takes over


@dataclass(frozen=True, eq=False)
class Course:
    title: str
    address: str  # "module:NAME", by which a marking process finds this record
    kit: Kit
    folder: Path  # of the pupils' notebooks, with the corrigés in `corriges/`
    lectures: Collection[str] = ()  # the notebooks that are handed out only on request
    ready_tests: Mapping[Path, str] = field(default_factory=dict)  # each folder, with its title
    ready_test_minutes: int = 0  # the length of each of them
    commands: Mapping[str, str] = field(default_factory=dict)  # its own, each with its module
    # The definitions that the « Rappel » of a homework gives.
    recalled: Callable[[Sequence[Assignment]], list[str]] = lambda assignments: []
    # By lesson, the parts that no check can mark, with their points.
    marked_by_hand: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    # Each by the name of the function that its lesson hands to `enregistrer_script`.
    programs: Mapping[str, Program] = field(default_factory=dict)
    _loaded: dict[str, list[Exercise]] = field(default_factory=dict, init=False, repr=False)

    def find(self, name: str) -> Exercise | None:
        """Imports the modules only as far as this exercise's, so that a first check is quick."""
        for module in self.modules:
            for exercise in self.of_module(module):
                if exercise.name == name:
                    return exercise
        return None

    def named(self, name: str) -> Exercise:
        """The exercise that a teacher asks for, or an error that lists them all."""
        if exercise := self.find(name):
            return exercise
        known = [exercise.name for exercise in self.exercises()]
        raise ValueError(
            f"Aucun exercice du cours ne s'appelle « {name} ».{suggestion(name, known)} "
            f"Les exercices sont : {', '.join(known)}."
        )

    def exercises(self) -> list[Exercise]:
        return [exercise for module in self.modules for exercise in self.of_module(module)]

    def of_lesson(self, lesson: str) -> list[Exercise]:
        """The exercises of the notebook called `lesson`, in order."""
        return [exercise for exercise in self.exercises() if exercise.lesson == lesson]

    @cached_property
    def modules(self) -> list[str]:
        """The names of the modules that hold the exercises, one for each lesson, in order."""
        found = pkgutil.iter_modules(import_module(self.kit.exercises).__path__)
        return sorted(module.name for module in found if not module.name.startswith("_"))

    def of_module(self, name: str) -> list[Exercise]:
        if name not in self._loaded:
            self._loaded.setdefault(name, self._load(name))  # the first thread to finish wins
        return self._loaded[name]

    def _load(self, name: str) -> list[Exercise]:
        """Gives each exercise its lesson, and the earlier ones that an answer may call."""
        try:
            module = import_module(f"{self.kit.exercises}.{name}")
        except ModuleNotFoundError as error:
            if error.name != "numpy":
                raise
            return []  # the lessons in plain Python can still be checked
        earlier = self.modules[: self.modules.index(name)]
        known = {one.name: one for other in earlier for one in self.of_module(other)}
        lent = [known[recalled] for recalled in getattr(module, "RECALLED", ())]
        exercises: list[Exercise] = []
        for exercise in module.EXERCISES:
            placed = replace(exercise, lesson=module.LESSON, kit=self.kit)
            exercises.append(placed.lending([*lent, *exercises]))
        return exercises

    def notebooks(self) -> list[Path]:
        """The pupils' notebooks, in the course's order."""
        return sorted(self.folder.glob("*.ipynb"))

    def notebook(self, name: str) -> Path:
        """The pupils' notebook that a user calls by its number, its title, or both."""
        wanted = folded(name).strip().removesuffix(".ipynb").zfill(2)
        for path in self.notebooks():
            if wanted in (path.stem, *path.stem.split("-", 1)):
                return path
        stems = [path.stem for path in self.notebooks()]
        raise ValueError(
            f"la leçon « {name} » n'existe pas.{suggestion(name, stems)} "
            f"Les leçons sont : {', '.join(stems)}."
        )

    def corrige(self, lesson: str) -> Path:
        return self.folder / "corriges" / f"{lesson}.ipynb"
