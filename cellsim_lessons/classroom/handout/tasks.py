"""What a teacher asks for by name or by file, and how much of it the pupils get."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from inspect import getdoc
from pathlib import Path
from typing import NamedTuple

from ...common.french import NBSP, folded
from ...course.exercises import find, named
from ...tutor.checker import teacher
from ...tutor.checker.judge import expected
from ...tutor.checker.model import Exercise
from ...tutor.checker.sealed import file_name, seal
from ...tutor.checker.teacher import Question, is_literal
from ...tutor.checker.values import same
from ...tutor.notebook.statements import read_cell
from .. import sheets
from ..pupil_copy import STUB, pupil_copy, tags
from .lesson import read_corrige

READY = (
    Path(__file__).parents[2] / "course" / "controles"
)  # a folder of exercise files for each ready test
_SHOWN = 3  # cases, where a test must choose them itself


class Task(NamedTuple):
    exercise: Exercise  # whole, with its secret cases
    statement: str  # Markdown, under the heading « ### Exercice N : … »
    solution: str
    starter: str
    questions: Sequence[Question] = ()
    file: Path | None = None  # the teacher's

    @property
    def item(self) -> sheets.Item:
        return sheets.item(self.exercise, ascii(seal(self.exercise)) if self.file else "")


def tasks_of(asked: str) -> Iterator[Task]:
    """`asked` is an exercise of the course, a ready test, a teacher's file or a folder of them."""
    if re.fullmatch(r"\w+", asked) and not (Path(asked).is_dir() and not find(asked)):
        yield from_course(named(asked))
        return
    path = Path(asked).expanduser()
    ready = {folder.name: folder for folder in sorted(READY.iterdir())}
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
    yield from map(from_file, files)


def _numbered(path: Path) -> str:
    """So that 10 comes after 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.name)


def from_course(exercise: Exercise) -> Task:
    corrige = read_corrige(exercise.lesson)
    place = next(
        k
        for k, cell in enumerate(corrige.cells)
        if "exercice" in tags(cell) and cell.source.startswith(f"def {exercise.name}(")
    )
    solution, starter = (
        notebook.cells[place].source.rpartition("\nverifier(")[0].rstrip()
        for notebook in (corrige, pupil_copy(corrige))
    )
    return Task(exercise, corrige.cells[place - 1].source, solution, starter)


def from_file(path: Path) -> Task:
    file = teacher.read(path, named)
    if not file.source:
        raise ValueError(f"« {path} » est la version scellée : donnez votre fichier d'origine.")
    exercise = file.exercise
    text = file.statement or f"Écrivez `{exercise.heading}`. {getdoc(exercise.reference)}"
    return Task(
        exercise,
        f"### Exercice 1{NBSP}: `{exercise.name}`\n\n{text}",
        _solution(file.source, exercise),
        file.starter or exercise.with_body(STUB),
        file.questions,
        file.path,
    )


def _solution(source: str, exercise: Exercise) -> str:
    """The function, and the statements of its file that bind or fill what it uses."""
    steps = [s for s in read_cell(source).steps if not s.reads & {"CAS", "CAS_SECRETS"}]
    data = {name for step in steps if isinstance(step.node, ast.Assign) for name in step.binds}
    fillers = [s for s in steps if isinstance(s.node, ast.For) or not s.binds]
    needed = [s for s in steps if isinstance(s.node, ast.ImportFrom) and not s.binds]  # import *
    names = {exercise.name}
    while more := [
        step
        for step in steps
        if step not in needed
        if step.binds & names or (step in fillers and step.reads & names & data)
    ]:
        needed += more
        names |= {name for step in more for name in step.reads} - {*exercise.lent}
    return "\n\n\n".join(dict.fromkeys(step.text for step in steps if step in needed))


def with_secrets(exercise: Exercise) -> Exercise:
    """For a test: unless it has secret cases already, all but a few become so."""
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
    secrets = [case for case in cases if case not in shown]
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


def for_exam(exercise: Exercise, loans: Collection[str]) -> Exercise:
    lent = {name: function for name, function in exercise.lent.items() if name in loans}
    return replace(exercise, hints=(), mistakes=(), lent=lent, exam=True)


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
