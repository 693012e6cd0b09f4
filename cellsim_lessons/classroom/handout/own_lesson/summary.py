"""What `distribuer` tells the teacher of their notebook."""

import re
from collections.abc import Iterator, Sequence

from ....common.french import number, plural
from ....tutor.notebook.stubs import STUB
from ...graded_cell import GradedCell
from ...sheets import Sheet
from ..terms import worth
from .parts import Part
from .points import Section
from .questions import Questions
from .tested import Answer


def notes(
    parts: Sequence[Part],
    sheet: Sheet,
    given: Sequence[str],
    questions: Questions,
    loans: Sequence[str],
) -> Iterator[str]:
    yield from _scale(sheet)
    if hidden := [what for part in parts for what in part.hidden]:
        yield f"caché aux élèves : {', '.join(dict.fromkeys(hidden))}."
    if given:
        yield f"donné aux élèves : {', '.join(dict.fromkeys(given))}."
    for part in questions.doubtful:
        yield f"la cellule {part.name} est donnée, faute de commencer par « Réponse »."
    for asked in questions.asked:
        if asked.printed not in (None, asked.rank):
            yield f"une seconde question {asked.printed} est notée sous le numéro {asked.rank}."
    for one in sheet.checked:
        if STUB not in one.starter:
            yield f"{one.name} est donnée avec son code de départ : relisez-le."
        if one.questions:
            yield f"les QUESTIONS du fichier de {one.name} ne servent que dans un devoir."
    for name in loans:
        yield f"{name} n'est plus à écrire dans {sheet.name} : le cours la prête."
    own = "\n".join(part.cell.source for part in parts if not part.is_the_courses)
    if re.search(r"[Ii]nterdi[tr](?! dans cet exercice)|[Ss]ans utiliser", own):
        yield "un interdit écrit dans un énoncé n'est vérifié que s'il est aussi dans INTERDITS."


def about_points(uneven: Sequence[Section]) -> Iterator[str]:
    for section in uneven:
        line = section.line.replace("*", "").strip("# ")[:60]
        yield f"« {line} » compte pour {worth(section.total)} dans ce barème : vérifiez-le."


def about_tests(answers: Sequence[Answer], is_test: bool) -> Iterator[str]:
    for answer in answers:
        if not answer.tests and not answer.part.cell.is_answer:
            yield f"la cellule {answer.part.name} n'a pas de test, et n'est donc pas notée."
        elif is_test and answer.tests and not any(part.has_hidden_tests for part in answer.tests):
            yield (
                f"{answer.subjects[0]} n'a pas de test entre « ### BEGIN HIDDEN TESTS » et "
                "« ### END HIDDEN TESTS » : recopier les résultats visibles suffirait."
            )


def _scale(sheet: Sheet) -> Iterator[str]:
    firsts = (
        one.subjects[0] if isinstance(one, GradedCell) else one.name for one in sheet.assignments
    )
    if names := list(dict.fromkeys(firsts)):
        yield f"{sheet.name} a {plural(len(names), 'exercice')} : {', '.join(names)}."
    lines = [(one.name + " ♣" * one.bonus, one.points) for one in sheet.assignments]
    lines += [(f"question {one.rank}", one.points) for one in sheet.questions if one.points]
    listed = ", ".join(f"{name} sur {number(points)}" for name, points in lines)
    yield f"le barème de {sheet.name} fait {worth(sheet.total)} : {listed}."
