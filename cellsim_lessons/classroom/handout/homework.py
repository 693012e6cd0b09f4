"""Assembles a homework sheet from the corrigés' own cells and from teachers' files."""

import ast
import copy
import re
from collections.abc import Sequence
from functools import cache
from inspect import getdoc
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ...catalogue import named
from ...checker import teacher
from ...checker.model import Exercise
from ...checker.sealed import FORMAT, seal
from ...checker.teacher import TeacherFile
from ...common.french import NBSP, folded, number
from .. import lessons, sheets
from ..marking.program import Program
from ..pupil_copy import STUB, pupil_copy, tags, tidy
from ..sheets import Item, Sheet

_LOAN = re.compile(r'(?m)^(\w+) = au_besoin\("\1"\).*\n?')
_TITLE = re.compile(r"\A### (♣ )?Exercice \d+")
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\([^)]*\.ipynb[^)]*\)")
_MAX_TITLE = 60


class Handout(NamedTuple):
    stem: str
    sheet: Sheet | None  # None without any exercise
    corrige: NotebookNode
    pupils: NotebookNode
    files: dict[str, bytes]  # what must lie beside the notebook


@cache
def read_corrige(lesson: str) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(lessons.CORRIGES / f"{lesson}.ipynb", as_version=4)
    return notebook


def homework(title: str, asked: Sequence[str], hints: bool) -> Handout:
    """`asked` holds names of the course's exercises, and paths of teachers' files."""
    title = " ".join(title.split())
    stem = "-".join(re.findall(r"[a-z0-9]+", folded(title)))
    if not stem or len(title) > _MAX_TITLE:
        raise ValueError(f"le titre doit avoir de 1 à {_MAX_TITLE} caractères, dont une lettre.")
    if stem in (path.stem for path in lessons.notebooks()):
        raise ValueError(f"« {title} » est le nom d'une leçon : choisissez un autre titre.")
    chosen = [*map(_resolve, asked)]
    exercises = [one.exercise if isinstance(one, TeacherFile) else one for one in chosen]
    _refuse_clashes(exercises)
    items = [
        sheets.item(exercise, "" if exercise.lesson else ascii(seal(exercise, hints)))
        for exercise in exercises
    ]
    sheet = sheets.homework(title, items)
    cells, stubs = _opening(sheet), {}
    known = {exercise.name for exercise in exercises}
    met = set()
    for rank, (one, item) in enumerate(zip(chosen, sheet.items, strict=True), 1):
        exercise = exercises[rank - 1]
        cells += _recall(exercise, known, exercise.lesson not in met)
        met.add(exercise.lesson)
        ritual = _own_cells(one) if isinstance(one, TeacherFile) else _course_cells(one)
        head, _, rest = ritual[0].source.partition("\n")
        head = _TITLE.sub(f"### {'♣ ' * item.bonus}Exercice {rank}", head)
        ritual[0].source = f"{head} ({_worth(item)})\n{rest}"
        if item.seal:
            stubs[len(cells) + 1] = f"{_stub(exercise)}\n\n\n{_check(exercise)}"
        cells += ritual
    for cell in cells:
        if cell.cell_type == "markdown":  # the other lessons may not be there
            cell.source = _LINK.sub(r"\1", cell.source)
    corrige = tidy(NotebookNode(new_notebook(), cells=cells))
    pupils = pupil_copy(corrige)
    for rank, stub in stubs.items():
        pupils.cells[rank].source = stub
    files = {sheets.sealed_name(item.name): _sealed_file(item) for item in items if item.seal}
    return Handout(stem, sheet, corrige, pupils, files)


def _resolve(asked: str) -> Exercise | TeacherFile:
    if not re.search(r"[./\\]", asked):
        return named(asked)
    file = teacher.read(asked, named)
    if not file.source:
        raise ValueError(f"« {asked} » est la version scellée : donnez votre fichier d'origine.")
    return file


def _refuse_clashes(exercises: Sequence[Exercise]) -> None:
    names = [exercise.name for exercise in exercises]
    lent = {name for exercise in exercises for name in exercise.lent}
    for exercise in exercises:
        if names.count(exercise.name) > 1:
            raise ValueError(f"l'exercice « {exercise.name} » est demandé deux fois.")
        if not exercise.lesson and exercise.name in lent:
            raise ValueError(
                f"votre exercice « {exercise.name} » porte le nom d'une fonction du cours dont "
                "ce devoir a besoin : renommez-le."
            )


def _cell(tag: str, source: str, is_code: bool = True) -> NotebookNode:
    new = new_code_cell if is_code else new_markdown_cell
    cell: NotebookNode = new(source, metadata={"tags": [tag]})
    return cell


def _worth(item: Item) -> str:
    return f"{number(item.points)}{NBSP}point{'s' * (item.points >= 2)}{' en bonus' * item.bonus}"


def _opening(sheet: Sheet) -> list[NotebookNode]:
    advice = (
        "Écrivez votre nom, puis exécutez les cellules dans l'ordre avec Maj + Entrée. Un exercice "
        "rapporte ses points quand `verifier` le dit juste. Enregistrez avant de rendre le fichier."
    )
    return [
        new_markdown_cell(f"{sheet.heading}\n\n{advice}"),
        _cell("nom", 'NOM = ""  # Votre prénom et votre nom, entre les guillemets'),
        _cell(
            "preparation",
            f"{sheets.label_of(sheet)}\n# Gardez la ligne ci-dessus : elle sert à la correction.\n"
            "from cellsim_lessons import afficher, au_besoin, indice, verifier",
        ),
    ]


def _recall(exercise: Exercise, known: set[str], is_first: bool) -> list[NotebookNode]:
    """What its lesson gives, then the loans that are not in `known` yet, which gains them."""
    cells = []
    if exercise.lesson and is_first:
        for cell in copy.deepcopy(read_corrige(exercise.lesson).cells):
            if {"preparation", "rappel"} & set(tags(cell)):
                cell.source = _LOAN.sub("", cell.source).strip()
                cells += [cell] if cell.source else []
    loans = [f'{name} = au_besoin("{name}")' for name in exercise.lent if name not in known]
    known.update(exercise.lent)
    if loans:
        text = "Le cours vous prête ces fonctions, que vous pouvez appeler dans les vôtres."
        cells += [_cell("rappel", text, is_code=False), _cell("rappel", "\n".join(loans))]
    return cells


def _course_cells(exercise: Exercise) -> list[NotebookNode]:
    """Its statement, then its solution with its check."""
    cells = read_corrige(exercise.lesson).cells
    place = next(
        k
        for k, cell in enumerate(cells)
        if "exercice" in tags(cell) and cell.source.startswith(f"def {exercise.name}(")
    )
    return list(copy.deepcopy(cells[place - 1 : place + 1]))


def _own_cells(file: TeacherFile) -> list[NotebookNode]:
    exercise = file.exercise
    statement = file.statement or f"Écrivez `{exercise.heading}`. {getdoc(exercise.reference)}"
    needed = Program([file.source]).readings(exercise.name, exercise.lent)[-1]
    solution = "\n\n\n".join(dict.fromkeys(statement.text for statement in needed))
    return [
        _cell("enonce", f"### Exercice 1{NBSP}: `{exercise.name}`\n\n{statement}", is_code=False),
        new_code_cell(f"{solution}\n\n\n{_check(exercise)}"),
    ]


def _check(exercise: Exercise) -> str:
    return f'verifier({exercise.name}, fichier="{sheets.sealed_name(exercise.name)}")'


def _stub(exercise: Exercise) -> str:
    function = ast.parse(f"def {exercise.heading}: pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    summary = (getdoc(exercise.reference) or "").replace("\n", "\n    ")
    function.body = [ast.Expr(ast.Constant(summary))]
    return f"{ast.unparse(function)}\n    {STUB}"


def _sealed_file(item: Item) -> bytes:
    return (
        f"# Les essais de l'exercice {item.name}. Laissez ce fichier à côté du notebook.\n"
        f"FORMAT = {FORMAT}\nSCELLE = {item.seal}\n"
    ).encode()
