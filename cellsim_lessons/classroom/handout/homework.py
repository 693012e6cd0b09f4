"""Assembles a homework or a test, as one document, from the course's exercises and a teacher's."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from ...common.french import NBSP, folded, number, plural
from ...tutor.checker.sealed import file_name
from .. import lessons, sheets
from ..pupil_copy import tidy
from ..sheets import Question, Sheet
from . import recall
from .lesson import NAME_LINE, Handout, code_cell, label_lines, text_cell, with_starters
from .tasks import Task, for_exam, is_guessable, sealed_file, tasks_of, with_secrets

_OUT_OF = 20
_TITLE = re.compile(r"\A### (♣ )?Exercice \d+")
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\([^)]*\.ipynb[^)]*\)")
_MAX_TITLE = 60


def homework(title: str, asked: Sequence[str], hints: bool = True, exam: bool = False) -> Handout:
    """`asked` holds what `tasks_of` takes."""
    title = " ".join(title.split())
    stem = "-".join(re.findall(r"[a-z0-9]+", folded(title)))
    if not stem or len(title) > _MAX_TITLE:
        raise ValueError(f"le titre doit avoir de 1 à {_MAX_TITLE} caractères, dont une lettre.")
    if stem in (path.stem for path in lessons.notebooks()):
        raise ValueError(f"« {title} » est le nom d'une leçon : choisissez un autre titre.")
    tasks = chosen = [task for one in asked for task in tasks_of(one)]
    _refuse_clashes(tasks)
    if exam:
        tasks = [task._replace(exercise=with_secrets(task.exercise)) for task in tasks]
    sheet, given = _sheet(title, tasks), recall.given(tasks)
    if exam:
        sheet = _closed(sheet, given.loans)
    cells = [*_opening(sheet, tasks, given, exam), *_recall(tasks, given)]
    starters, questions = [], iter(sheet.questions)
    files: dict[str, bytes] = {}
    for rank, (task, item) in enumerate(zip(tasks, sheet.items, strict=True), 1):
        check = f"\n\n\nverifier({item.name})"
        if task.file or exam:
            check = f'{check[:-1]}, fichier="{file_name(item.name)}")'
            exercise = for_exam(task.exercise, given.loans) if exam else task.exercise
            files |= sealed_file(exercise, hints)
        starters.append(task.starter + check)
        head, _, rest = _LINK.sub(r"\1", task.statement).partition("\n")  # lessons may be absent
        head = _TITLE.sub(f"### {'♣ ' * item.bonus}Exercice {rank}", head)
        cells.append(text_cell(f"{head} ({_worth(item.points, item.bonus)})\n{rest}", "enonce"))
        cells.append(code_cell(task.solution + check, "exercice"))
        for own, question in zip(task.questions, questions, strict=False):
            cells += _question(question, own.answer)
    corrige = tidy(NotebookNode(new_notebook(), cells=cells))
    return Handout(
        stem,
        sheet,
        corrige,
        with_starters(corrige, starters),
        files,
        {
            f"{rank}-{task.exercise.name}.py": task.file.read_bytes()
            for rank, task in enumerate(tasks, 1)
            if task.file
        },
        [item.name for item in sheet.items] if exam else (),
        [*_notes(chosen, tasks)],
    )


def _refuse_clashes(tasks: Sequence[Task]) -> None:
    names = [task.exercise.name for task in tasks]
    lent = {name for task in tasks for name in task.exercise.lent}
    for name, task in zip(names, tasks, strict=True):
        if names.count(name) > 1:
            raise ValueError(f"l'exercice « {name} » est demandé deux fois.")
        if task.file and name in lent:
            raise ValueError(
                f"votre exercice « {name} » porte le nom d'une fonction du cours dont "
                "ce devoir a besoin : renommez-le."
            )


def _sheet(title: str, tasks: Sequence[Task]) -> Sheet:
    """With its points brought to a total of 20, so that what is printed is what is counted."""
    sheet = sheets.homework(title, [task.item for task in tasks])
    asked = [question for task in tasks for question in task.questions]
    weights = [item.points for item in sheet.items if not item.bonus] + [q.points for q in asked]
    shares, unit = iter(_shares(weights)), _OUT_OF / sum(weights)
    bonuses = (min(max(round(i.points * unit, 2), 0.01), _OUT_OF) for i in sheet.items if i.bonus)
    items = [item._replace(points=next(bonuses if item.bonus else shares)) for item in sheet.items]
    if light := [item.name for item in items if not item.points]:
        raise ValueError(f"« {light[0]} » vaudrait 0 point sur {_OUT_OF} : augmentez ses POINTS.")
    questions = map(Question, count(1), (question.text for question in asked), shares)
    return sheet._replace(items=tuple(items), questions=tuple(questions))


def _closed(sheet: Sheet, loans: Sequence[str]) -> Sheet:
    """A pupil can edit the notebook's list of exercises, so marking holds its own of the loans."""
    names = [item.name for item in sheet.items]
    items = [
        item._replace(loans=(*loans, *(name for name in item.exercise.lent if name in names)))
        for item in sheet.items
    ]
    return sheet._replace(items=tuple(items))


def _shares(weights: Sequence[float]) -> list[float]:
    """To the hundredth. What rounding down leaves over goes to those that it wronged most."""
    exact = [round(100 * _OUT_OF * weight / sum(weights), 6) for weight in weights]
    shares = [*map(int, exact)]
    for k in sorted(range(len(exact)), key=lambda k: -(exact[k] % 1))[
        : 100 * _OUT_OF - sum(shares)
    ]:
        shares[k] += 1
    return [share / 100 if share % 100 else share // 100 for share in shares]


def _worth(points: float, bonus: bool = False) -> str:
    return f"{number(points)}{NBSP}point{'s' * (points >= 2)}{' en bonus' * bonus}"


def _opening(
    sheet: Sheet, tasks: Sequence[Task], given: recall.Given, exam: bool
) -> Iterator[NotebookNode]:
    rule = "Un exercice rapporte ses points quand `verifier` le dit juste."
    if any(task.exercise.secret for task in tasks):
        rule = (
            "Un exercice rapporte ses points s'il réussit les essais de `verifier`, et d'autres, "
            "gardés pour la correction : relisez l'énoncé, et faites vos propres essais."
        )
    if exam and any(other.exercise.name in t.exercise.lent for t in tasks for other in tasks):
        rule += (
            " Vous pouvez appeler la fonction d'un exercice précédent : à la correction, elle "
            "sera remplacée par une version juste."
        )
    yield text_cell(
        f"{sheet.heading}\n\nÉcrivez votre nom, puis exécutez les cellules dans l'ordre avec "
        f"Maj + Entrée. {rule} Le sujet est noté sur {_OUT_OF}. Enregistrez avant de rendre le "
        "fichier."
    )
    yield code_cell(NAME_LINE, "nom")
    imports = {module: names for module, names in sorted(given.imports.items()) if names}
    kit = imports.pop("cellsim_lessons", set()) | {"afficher", "verifier"}
    kit |= {"au_besoin"} if given.loans or not exam else set()
    lines = [label_lines(sheet), *(f"import {name}" for name in sorted(imports.pop("", ())))]
    for module, names in (*imports.items(), ("cellsim_lessons", kit)):
        lines.append(f"from {module} import {', '.join(sorted(names))}")
    if exam:
        listed = ", ".join(f'"{item.name}"' for item in sheet.items)
        lines.append(f"\nCONTROLE = [{listed}]  # Les fonctions à écrire")
    yield code_cell("\n".join(lines), "preparation")


def _recall(tasks: Sequence[Task], given: recall.Given) -> Iterator[NotebookNode]:
    loans = "\n".join(f'{name} = au_besoin("{name}")' for name in given.loans)
    code = "\n\n\n".join(filter(None, [*given.code, loans]))
    parts = [recall.notions(tasks), "Vous pouvez vous servir de ce qui suit." * bool(code)]
    if any(parts):
        yield text_cell("\n\n".join(["## Rappel", *filter(None, parts)]), "rappel")
    if code:
        yield code_cell(code, "rappel")
    if any(parts):
        yield text_cell("## Exercices")


def _question(question: Question, answer: str) -> list[NotebookNode]:
    worth = f" ({_worth(question.points)})" * bool(question.points)
    return [
        text_cell(f"**Question {question.rank}.** {question.statement}{worth}", "fiche"),
        text_cell(f"**Réponse {question.rank}.** {answer}", "reponse"),
    ]


def _notes(chosen: Sequence[Task], tasks: Sequence[Task]) -> Iterator[str]:
    for before, task in zip(chosen, tasks, strict=True):
        exercise = task.exercise
        if task.file and exercise.secret > before.exercise.secret:
            shown = plural(len(exercise.cases) - exercise.secret, "essai")
            yield f"{exercise.name} n'a pas de CAS_SECRETS : l'élève ne reçoit que {shown} de CAS."
        if is_guessable(exercise):
            yield (
                f"les essais secrets de {exercise.name} ont tous le même résultat, qu'un élève "
                "peut deviner : variez-les."
            )
