"""Assembles a homework or a test, as one document, from the course's exercises and a teacher's."""

import re
from collections.abc import Iterator, Sequence

from ...common.french import folded, plural
from ...tutor.assignment import Assignment, Question
from ...tutor.checker.sealed import file_name
from ...tutor.course import Course
from ...tutor.notebook.document import Notebook, NotebookCell, code_cell, text_cell
from .. import sheets
from ..manifest import assignment_of, entry_of
from ..portable import without_links
from ..pupil_copy import pupil_copy
from ..sheets import Sheet
from . import recall
from .assignments import assignments_of, for_a_test, is_guessable, sealed_file, without_help
from .lesson import NAME_LINE, Handout, label_lines
from .terms import OUT_OF, with_terms, worth

_TITLE = re.compile(r"\A### (♣ )?Exercice \d+")
_MAX_TITLE = 60


def homework(
    course: Course,
    title: str,
    asked: Sequence[str],
    hints: bool = True,
    exam: bool = False,
    minutes: int = 0,
) -> Handout:
    """`asked` holds what `assignments_of` takes. Without `minutes`, a ready test has its own."""
    title = " ".join(title.split())
    stem = _stem(course, title)
    chosen = [assignment for one in asked for assignment in assignments_of(course, one)]
    _refuse_clashes(chosen)
    sheet = _sheet(title, [*map(for_a_test, chosen)] if exam else chosen)
    given = recall.given(course, chosen)
    cells = [*_opening(course, sheet, given, exam), *_recall(course, sheet, given)]
    starters, questions = [], iter(sheet.questions)
    files: dict[str, bytes] = {}
    sources: dict[str, bytes] = {}
    for rank, one in enumerate(sheet.checked, 1):
        check = f"\n\n\nverifier({one.name})"
        if one.file or exam:
            check = f'{check[:-1]}, fichier="{file_name(one.name)}")'
            exercise = without_help(one.exercise, given.loans) if exam else one.exercise
            files |= sealed_file(exercise, hints)
        if one.file:
            sources[f"{rank}-{one.name}.py"] = one.file.read_bytes()
        starters.append(one.starter + check)
        cells += [_statement(one, rank), code_cell(one.solution + check, "exercice")]
        for _ in one.questions:
            cells += _question(next(questions))
    corrige, withheld = Notebook(cells), sheet.names if exam else []
    pupils, notes = pupil_copy(corrige, starters), [*_notes(chosen, sheet)]
    if exam:
        sheet = closed(course, sheet, given.loans)
        minutes = minutes or _known_length(course, chosen)
    handout = Handout(stem, sheet, corrige, pupils, files, sources, withheld, notes)
    return with_terms(handout._replace(is_test=exam, minutes=minutes, shows_points=True))


def _known_length(course: Course, chosen: Sequence[Assignment]) -> int:
    """That of a ready test, if it is set whole and alone."""
    files = {one.file for one in chosen}
    if any(files == set(folder.glob("*.py")) for folder in course.ready_tests):
        return course.ready_test_minutes
    return 0


def _stem(course: Course, title: str) -> str:
    """The name of the homework's files."""
    stem = "-".join(re.findall(r"[a-z0-9]+", folded(title)))
    if not stem or len(title) > _MAX_TITLE:
        raise ValueError(f"le titre doit avoir de 1 à {_MAX_TITLE} caractères, dont une lettre.")
    if stem in (path.stem for path in course.notebooks()):
        raise ValueError(f"« {title} » est le nom d'une leçon : choisissez un autre titre.")
    return stem


def _refuse_clashes(assignments: Sequence[Assignment]) -> None:
    names = [one.name for one in assignments]
    lent = {name for one in assignments for name in one.exercise.lent}
    for one in assignments:
        if names.count(one.name) > 1:
            raise ValueError(f"l'exercice « {one.name} » est demandé deux fois.")
        if one.file and one.name in lent:
            raise ValueError(
                f"votre exercice « {one.name} » porte le nom d'une fonction du cours dont "
                "ce devoir a besoin : renommez-le."
            )


def _sheet(title: str, chosen: Sequence[Assignment]) -> Sheet:
    """What is printed is what is counted: the teacher's points, or else shares of 20."""
    asked = [question for one in chosen for question in one.questions]
    questions = tuple(question._replace(rank=rank) for rank, question in enumerate(asked, 1))
    sheet = sheets.homework(title, chosen)._replace(questions=questions)
    if any(one.is_priced for one in chosen) or any(question.points for question in asked):
        return sheet
    weights = [one.points for one in sheet.assignments if not one.bonus]
    shares, unit = iter(_shares(weights)), OUT_OF / sum(weights)
    assignments = []
    for one in sheet.assignments:
        points = round(one.points * unit, 2) if one.bonus else next(shares)
        assignments.append(one._replace(points=points))
    return sheet._replace(assignments=tuple(assignments))


def closed(course: Course, sheet: Sheet, loans: Sequence[str]) -> Sheet:
    """The manifest lists the loans of a test, since a pupil can edit those of the notebook."""
    limited = {}
    for one in sheet.checked:
        earlier = [name for name in one.exercise.lent if name in sheet.names]
        limited[one.name] = assignment_of(course, entry_of(one._replace(loans=(*loans, *earlier))))
    return sheet._replace(
        assignments=tuple(limited.get(one.name, one) for one in sheet.assignments)
    )


def _shares(weights: Sequence[float]) -> list[float]:
    """Shares of 20, to the hundredth. Those that lose most by rounding down get what is left."""
    exact = [round(100 * OUT_OF * weight / sum(weights), 6) for weight in weights]
    shares = [*map(int, exact)]
    by_loss = sorted(range(len(exact)), key=lambda k: -(exact[k] % 1))
    for k in by_loss[: 100 * OUT_OF - sum(shares)]:
        shares[k] += 1
    return [share / 100 if share % 100 else share // 100 for share in shares]


def _statement(assignment: Assignment, rank: int) -> NotebookCell:
    """The statement under its new number. It loses its links, as the lessons may be absent."""
    head, _, rest = without_links(assignment.statement).partition("\n")
    title, points = f"Exercice {rank}", worth(assignment.points)
    if assignment.bonus:
        title, points = f"♣ {title}", f"{points} en bonus"
    return text_cell(f"{_TITLE.sub(f'### {title}', head)} ({points})\n{rest}", "enonce")


def _opening(course: Course, sheet: Sheet, given: recall.Given, exam: bool) -> list[NotebookCell]:
    exercises = [assignment.exercise for assignment in sheet.checked]
    rule = "Un exercice rapporte ses points quand `verifier` le dit juste."
    if any(exercise.secret for exercise in exercises):
        rule = (
            "Un exercice rapporte ses points s'il réussit les essais de `verifier`, et d'autres, "
            "gardés pour la correction : relisez l'énoncé, et faites vos propres essais."
        )
    if exam and any(name in exercise.lent for exercise in exercises for name in sheet.names):
        rule += (
            " Vous pouvez appeler la fonction d'un exercice précédent : à la correction, elle "
            "sera remplacée par une version juste."
        )
    welcome = (
        f"{sheet.heading}\n\nÉcrivez votre nom, puis exécutez les cellules dans l'ordre avec "
        f"Maj + Entrée. {rule} Enregistrez avant de rendre le fichier."
    )
    preparation = code_cell(_preparation(course.kit.package, sheet, given, exam), "preparation")
    return [text_cell(welcome), code_cell(NAME_LINE, "nom"), preparation]


def _preparation(package: str, sheet: Sheet, given: recall.Given, exam: bool) -> str:
    imports = {module: names for module, names in sorted(given.imports.items()) if names}
    kit = imports.pop(package, set()) | {"afficher", "verifier"}
    if given.loans or not exam:
        kit.add("au_besoin")
    lines = [label_lines(sheet), *(f"import {name}" for name in sorted(imports.pop("", ())))]
    for module, names in (*imports.items(), (package, kit)):
        lines.append(f"from {module} import {', '.join(sorted(names))}")
    if exam:
        listed = ", ".join(f'"{name}"' for name in sheet.names)
        lines.append(f"\nCONTROLE = [{listed}]  # Les fonctions à écrire")
    return "\n".join(lines)


def _recall(course: Course, sheet: Sheet, given: recall.Given) -> list[NotebookCell]:
    loans = "\n".join(f'{name} = au_besoin("{name}")' for name in given.loans)
    code = "\n\n\n".join(filter(None, [*given.code, loans]))
    parts = ["## Rappel"]
    if notions := course.recalled(sheet.checked):
        parts.append("\n".join(f"- {notion}" for notion in notions))
    elif not code:
        return []
    cells = [text_cell("## Exercices")]
    if code:
        parts.append("Vous pouvez vous servir de ce qui suit.")
        cells.insert(0, code_cell(code, "rappel"))
    return [text_cell("\n\n".join(parts), "rappel"), *cells]


def _question(question: Question) -> list[NotebookCell]:
    points = f" ({worth(question.points)})" if question.points else ""
    return [
        text_cell(f"**Question {question.rank}.** {question.statement}{points}", "fiche"),
        text_cell(f"**Réponse {question.rank}.** {question.answer}", "reponse"),
    ]


def _notes(chosen: Sequence[Assignment], sheet: Sheet) -> Iterator[str]:
    for before, assignment in zip(chosen, sheet.checked, strict=True):
        exercise = assignment.exercise
        if assignment.file and exercise.secret > before.exercise.secret:
            shown = plural(len(exercise.cases) - exercise.secret, "essai")
            yield f"{exercise.name} n'a pas de CAS_SECRETS : l'élève ne reçoit que {shown} de CAS."
        if is_guessable(exercise):
            yield (
                f"les essais secrets de {exercise.name} ont tous le même résultat, qu'un élève "
                "peut deviner : variez-les."
            )
