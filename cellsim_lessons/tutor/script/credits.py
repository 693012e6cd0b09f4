"""Tells the pupil whose each function of the program is, and which lesson to go back to."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...common.message import Aside, Block
from ..course import lesson_name
from .authors import Work


def credits(works: Sequence[Work], here: str) -> Iterator[Block]:
    """`here` is the running lesson."""
    for lesson, group in groupby(works, lambda work: work.exercise.lesson):
        yield f"• {lesson_name(lesson).capitalize()}. {' '.join(_of_lesson(list(group)))}"
    for work in works:
        if work.prints:
            yield (
                f"Il reste un `print` dans `{work.exercise.name}`, dont le texte se mêlera à la "
                f"sortie du programme : retirez-le de {_named(work.exercise.lesson, here)}."
            )
    lessons = list(dict.fromkeys(work.exercise.lesson for work in works if not work.excerpt))
    if lessons:
        to_do = ", puis ".join(_named(lesson, here) for lesson in lessons)
        yield f"Pour que tout soit de vous, reprenez {to_do}, et relancez cette cellule."
    if set(lessons) - {here}:
        yield Aside(
            "Les autres leçons sont lues dans ce dossier, sous leur nom d'origine, telles que vous "
            "les avez enregistrées (Ctrl + S). Vous pouvez aussi coller une de vos fonctions dans "
            "une cellule de ce notebook, et l'exécuter."
        )


def reason(work: Work) -> str:
    """Why the pupil's function is not in the program."""
    if work.trouble:
        return f"`{work.exercise.lesson}.ipynb` {work.trouble}"
    return f"votre version {work.fault}"


def _named(lesson: str, here: str) -> str:
    return "cette leçon" if lesson == here else f"la {lesson_name(lesson)}"


def _of_lesson(works: Sequence[Work]) -> Iterator[str]:
    if own := [work for work in works if work.excerpt]:
        yield f"De vous : {_listed(own)}."
    by_reason: dict[str, list[Work]] = {}
    for work in works:
        if not work.excerpt:
            by_reason.setdefault(reason(work), []).append(work)
    for why, group in by_reason.items():
        yield f"Du corrigé : {_listed(group)}, car {why}."


def _listed(works: Iterable[Work]) -> str:
    return ", ".join(f"`{work.exercise.name}`" for work in works)
