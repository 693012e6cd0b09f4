"""Before anything is written, a subject's own corrigé is marked as a pupil's copy would be."""

import json
from collections.abc import Iterator

from ...tutor.course import Course
from ...tutor.notebook.document import Notebook
from ..manifest import manifest, sheet_of
from ..marking.marker import Marker
from ..marking.results import MarkedExercise
from ..pupil_copy import without_kept_back
from ..sheets import Sheet
from .lesson import Handout


def prove(course: Course, handout: Handout) -> None:
    """Refuses it unless the solutions earn every automatic point, and no starter does."""
    if not handout.sheet or not _has_teachers_work(handout.sheet):
        return
    [entry] = json.loads(manifest([handout.sheet]))["sujets"]
    sheet = sheet_of(course, entry)
    with Marker(course) as marker:
        for one in marker.mark(sheet, _solved(handout)).exercises:
            if not one.passed:
                raise ValueError(
                    f"dans « {handout.stem} », votre corrigé n'aurait pas les points de "
                    f"{one.name} : aucun élève ne les aurait.\n" + "\n".join(_reasons(one))
                )
        if not sheet.cells or not sheet.checked:  # no other starter can be a whole function
            return
        for one in marker.mark(sheet, handout.pupils).exercises:
            if one.passed:
                raise ValueError(
                    f"dans « {handout.stem} », les élèves recevraient une version juste de "
                    f"{one.name}. Encadrez ce qu'ils doivent écrire par les lignes "
                    "« ### BEGIN SOLUTION » et « ### END SOLUTION »."
                )


def _has_teachers_work(sheet: Sheet) -> bool:
    """The course's own exercises are proved by its tests."""
    return bool(sheet.cells) or any(one.seal for one in sheet.checked)


def _solved(handout: Handout) -> Notebook:
    """The pupils' notebook, in which only the answers come from the corrigé."""
    pairs = zip(handout.pupils.cells, without_kept_back(handout.corrige).cells, strict=True)
    return Notebook([solved if own.is_exercise or own.is_answer else own for own, solved in pairs])


def _reasons(marked: MarkedExercise) -> Iterator[str]:
    if not marked.attempted:
        yield "Sa solution n'est pas écrite."
    if marked.mistake:
        yield f"Sa solution {marked.mistake}."
    if marked.case:
        yield "Ce qui échoue :"
        yield marked.case
