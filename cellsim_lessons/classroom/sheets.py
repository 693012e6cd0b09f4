"""A sheet is what one notebook sets: a lesson, or a homework. A manifest lists sheets.

Manifests and the line that names a homework are stored by users: they keep their meaning in
every release, and a change takes a new format. A manifest bears the oldest one that can say it.
"""

import ast
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..common.files import read_bytes
from ..common.text import decoded
from ..course import exercises as catalogue
from ..course.exercises import named
from ..tutor.checker.model import Exercise
from ..tutor.checker.sealed import check_format, unseal
from ..tutor.notebook.reading import NotebookCell, cells_of, json_of
from . import lessons
from .marking.questions import open_answers

FORMAT = 2  # which gives points to open questions
_LABEL_FORMAT = 1
MANIFEST = "sujet.json"
_QUESTION_KEYS = "numero", "enonce", "points"
_LABEL = re.compile(r"^# Sujet « (.+) » \(format (\d{1,9})\) : (.+)$", re.MULTILINE)
_GRID_ROW = re.compile(r"(?m)^\| *Question\s(\d{1,3})\b[^|\n]*\| *(\d{1,2}(?:[.,]\d+)?) *\|")
# A string, which stays as it is; a decimal comma; a comma before a closing bracket.
_COMMAS = re.compile(r'("(?:[^"\\]|\\.)*")|(?<=\d)(,)(?=\d)|,(?=\s*[]}])')


class Item(NamedTuple):
    name: str
    points: float
    bonus: bool
    seal: str = ""  # a teacher's own exercise, as a literal
    loans: tuple[str, ...] | None = None  # in a test, all that it may call of the course

    @property
    def exercise(self) -> Exercise:
        return exercise_of(self.name, self.seal, self.loans)


class Question(NamedTuple):
    """An open one, which only the teacher can mark."""

    rank: int
    statement: str
    points: float


class Sheet(NamedTuple):
    name: str
    heading: str  # the notebook's first line
    items: tuple[Item, ...]
    questions: tuple[Question, ...] = ()  # a lesson's others are read from the copies

    @property
    def total(self) -> float:
        return sum(item.points for item in self.items if not item.bonus)


class Label(NamedTuple):
    """What a homework says of itself, in a comment: metadata does not survive every platform."""

    name: str
    entries: tuple[str, ...]  # the course's exercises by name, the teacher's as « name.py »

    def __str__(self) -> str:
        return f"# Sujet « {self.name} » (format {_LABEL_FORMAT}) : {', '.join(self.entries)}"


@cache
def exercise_of(name: str, seal: str, loans: tuple[str, ...] | None) -> Exercise:
    exercise = unseal(ast.literal_eval(seal), named) if seal else named(name)
    if loans is None:
        return exercise
    return replace(exercise, closed=True, lent={one: named(one).reference for one in loans})


def item(exercise: Exercise, seal: str = "") -> Item:
    return Item(exercise.name, exercise.points, exercise.bonus, seal)


def homework(name: str, items: Sequence[Item]) -> Sheet:
    if all(item.bonus for item in items):  # a mark needs something to be out of
        items = [item._replace(bonus=False) for item in items]
    return Sheet(name, f"# {name}", tuple(items))


def label_of(sheet: Sheet) -> Label:
    return Label(sheet.name, tuple(item.name + ".py" * bool(item.seal) for item in sheet.items))


def find_label(code: str) -> Label | None:
    if not (found := _LABEL.search(code)):
        return None
    check_format(int(found[2]), _LABEL_FORMAT)
    return Label(found[1], tuple(dict.fromkeys(re.findall(r"[\w.]+", found[3]))))


@cache
def lesson_cells(lesson: str) -> list[NotebookCell]:
    return cells_of((lessons.FOLDER / f"{lesson}.ipynb").read_bytes())


@cache
def course() -> dict[str, Sheet]:
    """The lessons that have exercises."""
    sheets = {}
    for path in lessons.notebooks():
        if exercises := catalogue.of_lesson(path.stem):
            cells = lesson_cells(path.stem)
            sheets[path.stem] = homework(path.stem, [*map(item, exercises)])._replace(
                heading=cells[0].source.partition("\n")[0], questions=graded_questions(cells)
            )
    return sheets


def graded_questions(cells: Sequence[NotebookCell]) -> tuple[Question, ...]:
    """Those to which a table of the notebook gives points, as the project's grid does."""
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    grid = {int(rank): float(points.replace(",", ".")) for rank, points in _GRID_ROW.findall(text)}
    asked = open_answers(cells, cells) if grid else []
    return tuple(Question(q.rank, q.question, grid[q.rank]) for q in asked if q.rank in grid)


def manifest(sheets: Iterable[Sheet]) -> bytes:
    def entry(item: Item) -> dict[str, object]:
        sealed = {"scelle": item.seal} if item.seal else {}
        loans = {} if item.loans is None else {"prets": [*item.loans]}
        return {"nom": item.name, "points": item.points, "bonus": item.bonus, **loans, **sealed}

    listed: list[dict[str, object]] = []
    version = 1
    for sheet in sheets:
        listed.append(
            {"nom": sheet.name, "titre": sheet.heading, "exercices": [*map(entry, sheet.items)]}
        )
        if sheet.questions:
            listed[-1]["questions"] = [
                dict(zip(_QUESTION_KEYS, one, strict=True)) for one in sheet.questions
            ]
            version = 2 if any(one.points for one in sheet.questions) else version
    content = {"format": version, "sujets": listed}
    return f"{json.dumps(content, ensure_ascii=False, indent=2)}\n".encode()


def read_manifest(path: Path) -> list[Sheet]:
    """`path` is the manifest, or the handout's folder."""
    path = path / MANIFEST if path.is_dir() else path
    content = read_bytes(path)
    try:
        data = _edited_json(content)
        check_format(data["format"], FORMAT)
        return [*map(sheet_of, data["sujets"])]
    except ValueError as error:
        problem = str(error)
    except (LookupError, TypeError, SyntaxError):
        problem = f"Il faut le fichier {MANIFEST} écrit par « cellsim distribuer », intact."
    raise ValueError(f"le sujet « {path} » est inutilisable. {problem[0].upper()}{problem[1:]}")


def _edited_json(content: bytes) -> Any:
    """Teachers edit the scale by hand: `1,5` is a number, and a slip is shown with its line."""
    text = _COMMAS.sub(lambda found: found[1] or "." * bool(found[2]), decoded(content))
    try:
        return json_of(text.encode(errors="replace"))
    except ValueError as error:
        slip = error.__context__
        if not isinstance(slip, json.JSONDecodeError) or slip.doc[0] + slip.doc[-1] != "{}":
            raise
        lines = slip.doc.split("\n")[max(slip.lineno - 2, 0) : slip.lineno]
        raise ValueError(
            f"Il y a une faute de frappe ligne {slip.lineno}, ou juste avant : "
            f"« {' '.join(line.strip()[:80] for line in lines)} ». Vérifiez les virgules, les "
            "guillemets et les accolades ; un bonus s'écrit true ou false."
        ) from None


def sheet_of(data: Any) -> Sheet:
    items: list[Item] = []
    for entry in data["exercices"]:
        found = Item(entry["nom"], entry["points"], entry["bonus"], entry.get("scelle", ""))
        if "prets" in entry:
            found = found._replace(loans=tuple(map(str, entry["prets"])))
        if type(found.points) not in (int, float) or not 0 < found.points <= 100:
            raise ValueError(
                f"Les points de « {found.name} » doivent être un nombre sans guillemets, "
                "plus grand que 0 et d'au plus 100."
            )
        if type(found.bonus) is not bool:
            raise ValueError(f"Le bonus de « {found.name} » doit être true ou false.")
        if found.exercise.name != found.name or any(found.name == item.name for item in items):
            raise ValueError(f"L'exercice « {found.name} » est en double, ou mal nommé.")
        items.append(found)
    if not items:
        raise ValueError(f"« {data['nom']} » n'a aucun exercice.")
    questions = [
        Question(*(entry[k] for k in _QUESTION_KEYS)) for entry in data.get("questions", ())
    ]
    for rank, statement, points in questions:
        if type(points) not in (int, float) or not 0 <= points <= 100:
            raise ValueError(
                f"Les points de la question {rank} doivent être un nombre sans guillemets, "
                "de 0 à 100."
            )
        ranks = [question.rank for question in questions]
        if type(rank) is not int or ranks.count(rank) > 1 or not isinstance(statement, str):
            raise ValueError(f"La question {rank} est en double, ou mal écrite.")
    sheet = homework(str(data["nom"]), items)
    return sheet._replace(heading=str(data["titre"]), questions=tuple(questions))
