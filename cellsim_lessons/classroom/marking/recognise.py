"""Which sheet a copy answers, from its text alone."""

import re
from collections.abc import Callable, Sequence

from ...common.french import name_key
from ...tutor.assignment import assigned
from ...tutor.course import Course
from ...tutor.notebook.document import Notebook
from ...tutor.notebook.statements import handed_to, headings
from .. import sheets
from ..sheets import Label, Sheet

_Score = Callable[[Sheet], tuple[bool, float]]


class NoExercise(ValueError):
    """The notebook answers no sheet at all, as a lecture or a scratch notebook."""


def recognise(course: Course, copy: Notebook, known: Sequence[Sheet]) -> tuple[Sheet, list[str]]:
    """The sheet, and the doubts that the teacher should hear. `known` is from manifests."""
    mentioned = headings(copy.code) | handed_to(["verifier"], copy.code)
    mentioned |= set(re.findall(r"\w+", copy.code)) & {n for one in known for n in one.subjects}
    titles = set(map(name_key, re.findall(r"(?m)^# .*", copy.text)))

    def score(sheet: Sheet) -> tuple[bool, float]:
        names = set(sheet.to_write)
        overlap = len(names & mentioned) / (len(names | mentioned) or 1)
        return name_key(sheet.heading) in titles, overlap * (3 if sheet in known else 1)

    if label := sheets.find_label(copy.code):
        sheet, doubts = _by_label(course, label, known, score)
    else:
        sheet, doubts = _by_content(course, known, score), []
    if absent := [name for name in sheet.to_write if name not in mentioned]:
        doubts.append(f"aucune trace de {' ni de '.join(absent)}")
    return sheet, doubts


def _by_label(
    course: Course, label: Label, known: Sequence[Sheet], score: _Score
) -> tuple[Sheet, list[str]]:
    namesakes = [sheet for sheet in known if sheet.name == label.name]
    # The teacher may have taken an exercise out of the manifest since.
    if exact := [s for s in namesakes if set(sheets.label_of(s).entries) <= set(label.entries)]:
        return max(exact, key=score), []
    if namesakes:
        return max(namesakes, key=score), ["la copie annonce d'autres exercices que le sujet"]
    found = [course.find(name) for name in label.entries]
    if not found or not all(found):
        raise ValueError(f"pour corriger « {label.name} », donnez son sujet.json avec --sujet")
    return sheets.homework(label.name, [assigned(one) for one in found if one]), []


def _by_content(course: Course, known: Sequence[Sheet], score: _Score) -> Sheet:
    taken = {sheet.name for sheet in known}
    lessons = [sheet for sheet in sheets.lessons(course).values() if sheet.name not in taken]
    sheet = max([*known, *lessons], key=score)
    if not any(score(sheet)):
        raise NoExercise("aucun exercice du cours ou du sujet dans ce notebook")
    return sheet
