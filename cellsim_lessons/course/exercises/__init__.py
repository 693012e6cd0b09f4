"""One module per lesson, found by itself: LESSON, RECALLED and EXERCISES.

LESSON is the notebook's name. RECALLED names the exercises of earlier lessons that its
« Rappel » brings in. An exercise's name, once released, is kept for good.
"""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module

from ...common.french import suggestion
from ...tutor.checker.model import Exercise
from ._signs import sign

_MODULES = sorted(m.name for m in pkgutil.iter_modules(__path__) if not m.name.startswith("_"))


def find(name: str) -> Exercise | None:
    """Only the catalogues up to the right one are imported."""
    return next((e for module in _MODULES for e in _exercises(module) if e.name == name), None)


def named(name: str) -> Exercise:
    """The course's exercise that a teacher asks for."""
    if exercise := find(name):
        return exercise
    known = [exercise.name for exercise in everything()]
    raise ValueError(
        f"Aucun exercice du cours ne s'appelle « {name} ».{suggestion(name, known)} "
        f"Les exercices sont : {', '.join(known)}."
    )


def everything() -> list[Exercise]:
    return [exercise for module in _MODULES for exercise in _exercises(module)]


def of_lesson(lesson: str) -> list[Exercise]:
    """The exercises of « 02-les-voisins », in order."""
    return [exercise for exercise in everything() if exercise.lesson == lesson]


@cache
def _exercises(module_name: str) -> list[Exercise]:
    try:
        module = import_module(f".{module_name}", __name__)
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        return []  # the lessons in plain Python can still be checked
    earlier = _MODULES[: _MODULES.index(module_name)]
    known = {e.name: e.reference for name in earlier for e in _exercises(name)}
    lent = {name: known[name] for name in module.RECALLED}
    exercises = []
    for exercise in module.EXERCISES:
        sign(exercise)
        exercises.append(replace(exercise, lesson=module.LESSON, lent=dict(lent)))
        lent[exercise.name] = exercise.reference
    return exercises
