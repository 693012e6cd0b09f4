"""What a teacher asks for by name or by file, and how much of it the pupils get."""

import re
from collections.abc import Collection
from dataclasses import replace
from inspect import getdoc
from pathlib import Path

from ...common.french import NBSP, folded
from ...tutor.assignment import Assignment, assigned
from ...tutor.checker import forbidden, teacher
from ...tutor.checker.cases import others
from ...tutor.checker.fault import expected
from ...tutor.checker.loans import later
from ...tutor.checker.model import Exercise
from ...tutor.checker.sealed import file_name, seal
from ...tutor.checker.values import is_literal, same
from ...tutor.course import Course
from ...tutor.notebook.stubs import STUB
from ..pupil_copy import stub_of
from ..sheets import read_corrige

_SHOWN = 3  # cases, where a test must choose them itself


def assignments_of(course: Course, asked: str) -> list[Assignment]:
    """`asked` is an exercise of the course, a ready test, a teacher's file or a folder of them."""
    if re.fullmatch(r"\w+", asked) and (course.find(asked) or not Path(asked).is_dir()):
        return [from_course(course, course.named(asked))]
    path = Path(asked).expanduser()
    ready = {folder.name: folder for folder in course.ready_tests}
    if re.fullmatch(r"[\w-]+", asked) and not any(path.glob("*.py")):
        if folded(asked) not in ready:
            raise ValueError(
                f"« {asked} » n'est ni un exercice ni un dossier d'exercices. Les contrôles "
                f"tout prêts sont : {', '.join(ready)}."
            )
        path = ready[folded(asked)]
    files = sorted(path.glob("[!.]*.py"), key=_numbered) if path.is_dir() else [path]
    if not files:
        raise ValueError(f"le dossier « {asked} » ne contient aucun fichier .py.")
    return [from_file(course, file) for file in files]


def _numbered(path: Path) -> str:
    """The name with its numbers padded, so that 10 sorts after 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name)


def from_course(course: Course, exercise: Exercise) -> Assignment:
    corrige = read_corrige(course, exercise.lesson)
    place = corrige.place_of(exercise.name)
    cell = corrige.cells[place]
    solution, starter = (
        code.rpartition("\nverifier(")[0].rstrip() for code in (cell.source, stub_of(cell))
    )
    statement = corrige.cells[place - 1].source
    return assigned(exercise)._replace(statement=statement, solution=solution, starter=starter)


def from_file(course: Course, path: Path) -> Assignment:
    found = teacher.read(path, course)
    if not found.solution:
        raise ValueError(f"« {path} » est la version scellée : donnez votre fichier d'origine.")
    exercise = found.exercise
    text = found.statement or f"Écrivez `{exercise.heading}`. {getdoc(exercise.reference)}"
    if exercise.forbidden:
        text += f"\n\n{forbidden.sentence(exercise.forbidden)}"
    return found._replace(
        seal=ascii(seal(exercise)),
        statement=f"### Exercice 1{NBSP}: `{exercise.name}`\n\n{text}",
        starter=found.starter or exercise.with_body(STUB),
    )


def for_a_test(assignment: Assignment) -> Assignment:
    """The assignment with secret cases, in its exercise and in the seal that marking will read."""
    exercise = _with_secrets(assignment.exercise)
    if assignment.seal:
        return assignment._replace(exercise=exercise, seal=ascii(seal(exercise)))
    return assignment._replace(exercise=exercise)


def _with_secrets(exercise: Exercise) -> Exercise:
    """Unless the exercise has secret cases already, all but a few become secret."""
    if exercise.secret:
        return exercise
    refusal = f"« {exercise.name} » ne peut pas être donné en contrôle :"
    cases = list(exercise.cases)
    if not exercise.has_one_answer or not is_literal(cases):
        why = "ses résultats sont libres ou tirés au hasard"
        why = why if is_literal(cases) else "ses essais reçoivent des fonctions ou des tableaux"
        raise ValueError(
            f"{refusal} {why}, et l'essayer demanderait de livrer aux élèves le code qui le "
            "vérifie. Donnez-le en devoir, sans --controle."
        )
    shown = [cases[rank] for rank in _examples(exercise)]
    secrets = others(cases, shown)
    if not shown or not secrets:
        raise ValueError(f"{refusal} il n'a qu'un essai. Ajoutez-en dans CAS_SECRETS.")
    return replace(exercise, cases=shown + secrets, secret=len(secrets))


def _examples(exercise: Exercise) -> list[int]:
    """A few ranks, spread over the smaller cases, with different results where there are some."""
    count = len(exercise.cases)
    wanted = min(_SHOWN, count // 2)
    ranks: list[int] = []
    for step in range(wanted):
        left = [k for k in range(step * count // (2 * wanted), count) if k not in ranks]
        new = (k for k in left if not any(_agree(exercise, k, other) for other in ranks))
        ranks.append(next(new, left[0]))
    return sorted(ranks)


def is_guessable(exercise: Exercise) -> bool:
    """Whether one constant answers every secret case."""
    ranks = range(len(exercise.cases) - exercise.secret, len(exercise.cases))
    return bool(ranks) and all(_agree(exercise, ranks[0], rank) for rank in ranks)


def _agree(exercise: Exercise, a: int, b: int) -> bool:
    first, second = expected(exercise, a), expected(exercise, b)
    effects = not exercise.in_place or same(first.after[0], second.after[0])
    return effects and same(first.value, second.value, exercise.unordered)


def without_help(exercise: Exercise, loans: Collection[str]) -> Exercise:
    """The exercise as the pupils of a test get it."""
    lent = {name: function for name, function in exercise.lent.items() if name in loans}
    barred = (*exercise.may_not_use, *later(exercise, loans))  # as marking will have it
    return replace(exercise, hints=(), mistakes=(), lent=lent, may_not_use=barred, exam=True)


def sealed_file(exercise: Exercise, hints: bool) -> dict[str, bytes]:
    """What lies beside the pupils' notebook: of the secret cases, only their number."""
    data = seal(
        replace(
            exercise,
            cases=exercise.cases[: len(exercise.cases) - exercise.secret],
            hints=exercise.hints if hints else (),
            secret=0,
            unseen=exercise.secret,
        )
    )
    text = (
        f"# Les essais de l'exercice {exercise.name}. Laissez ce fichier à côté du notebook.\n"
        f"FORMAT = {data['format']}\nSCELLE = {data!a}\n"
    )
    return {file_name(exercise.name): text.encode()}
