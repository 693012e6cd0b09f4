"""`sujet.json`, which lists the sheets of a handout.

Teachers keep it: its keys keep their meaning in every release, and a change takes a new FORMAT. A
manifest bears the oldest format that marks it right: a reader passes over a key that it lacks.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..common.files import read_bytes
from ..common.text import decoded
from ..tutor.assignment import Assignment, Question
from ..tutor.checker import forbidden
from ..tutor.checker.model import Exercise
from ..tutor.checker.sealed import check_format, unseal
from ..tutor.course import Course
from ..tutor.notebook.reading import json_of
from .graded_cell import GradedCell, graded_cell, tests_of
from .sheets import Sheet, homework

FORMAT = 3  # 2 gives points to open questions; 3 has a teacher's tests, and forbidden words
MANIFEST = "sujet.json"
# A string, which stays as it is; a decimal comma; a comma before a closing bracket.
_COMMAS = re.compile(r'("(?:[^"\\]|\\.)*")|(?<=\d)(,)(?=\d)|,(?=\s*[]}])')


def manifest(sheets: Iterable[Sheet], is_test: bool = False) -> bytes:
    listed: list[dict[str, object]] = []
    version = 1
    for sheet in sheets:
        entries = [entry_of(assignment) for assignment in sheet.assignments]
        listed.append({"nom": sheet.name, "titre": sheet.heading, "exercices": entries})
        if sheet.questions:
            listed[-1]["questions"] = [
                {
                    "numero": one.rank,
                    "enonce": one.statement,
                    "points": one.points,
                    "reponse": one.answer,
                }
                for one in sheet.questions
            ]
        if sheet.cells:
            listed[-1]["cellules"] = sheet.cells
        if any(one.points for one in sheet.questions):
            version = max(version, 2)
        if sheet.graded or any(one.exercise.forbidden for one in sheet.checked):
            version = 3
    content: dict[str, object] = {"format": version, "sujets": listed}
    if is_test:
        content["controle"] = True
    return f"{json.dumps(content, ensure_ascii=False, indent=2)}\n".encode()


def entry_of(assignment: Assignment | GradedCell) -> dict[str, Any]:
    entry = {"nom": assignment.name, "points": assignment.points, "bonus": assignment.bonus}
    if isinstance(assignment, GradedCell):
        return entry | {"tests": tests_of(assignment)}
    if assignment.exercise.forbidden:
        entry["interdits"] = list(assignment.exercise.forbidden)
    if assignment.loans is not None:
        entry["prets"] = list(assignment.loans)
    if assignment.seal:
        entry["scelle"] = assignment.seal
        entry["debut"] = assignment.starter
    return entry


def read_manifest(course: Course, path: Path) -> list[Sheet]:
    """`path` is the manifest, or the handout's folder."""
    with _opened(path / MANIFEST if path.is_dir() else path) as data:
        return [sheet_of(course, entry) for entry in data["sujets"]]


def is_of_a_test(path: Path) -> bool:
    """Release 1.1.0 did not say so, but listed the loans of a test's exercises, and of no other."""
    with _opened(path) as data:
        entries = [entry for sheet in data["sujets"] for entry in sheet["exercices"]]
        return bool(data.get("controle")) or any("prets" in entry for entry in entries)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    """Gives a manifest's data, and puts in French whatever goes wrong while it is read."""
    content = read_bytes(path)
    try:
        data = _edited_json(content)
        check_format(data["format"], FORMAT)
        yield data
        return
    except ValueError as error:
        problem = str(error)
    except (LookupError, TypeError, SyntaxError):
        problem = f"Il faut le fichier {MANIFEST} écrit par « cellsim distribuer », intact."
    raise ValueError(f"le sujet « {path} » est inutilisable. {problem[0].upper()}{problem[1:]}")


def _edited_json(content: bytes) -> Any:
    """Teachers edit the scale by hand: `1,5` is a number, and a slip is shown with its line."""
    text = _COMMAS.sub(lambda found: found[1] or ("." if found[2] else ""), decoded(content))
    try:
        return json_of(text)
    except ValueError as error:
        slip = error.__cause__
        if not isinstance(slip, json.JSONDecodeError) or slip.doc[0] + slip.doc[-1] != "{}":
            raise
        lines = slip.doc.split("\n")[max(slip.lineno - 2, 0) : slip.lineno]
        raise ValueError(
            f"Il y a une faute de frappe ligne {slip.lineno}, ou juste avant : "
            f"« {' '.join(line.strip()[:80] for line in lines)} ». Vérifiez les virgules, les "
            "guillemets et les accolades ; un bonus s'écrit true ou false."
        ) from None


def sheet_of(course: Course, data: Any) -> Sheet:
    assignments: list[Assignment | GradedCell] = []
    for entry in data["exercices"]:
        _check_worth(entry)
        found = graded_cell(entry) if "tests" in entry else assignment_of(course, entry)
        if found.name != entry["nom"] or any(found.name == one.name for one in assignments):
            raise ValueError(f"L'exercice « {entry['nom']} » est en double, ou mal nommé.")
        assignments.append(found)
    questions = _questions(data.get("questions", ()))
    if not assignments and not any(question.points for question in questions):
        raise ValueError(f"« {data['nom']} » n'a aucun exercice.")
    cells = tuple((str(a), str(b), tuple(map(str, c))) for a, b, c in data.get("cellules", ()))
    sheet = homework(str(data["nom"]), assignments)
    return sheet._replace(heading=str(data["titre"]), questions=questions, cells=cells)


def _check_worth(entry: Any) -> None:
    name, points = entry["nom"], entry["points"]
    if type(points) not in (int, float) or not 0 < points <= 100:
        raise ValueError(
            f"Les points de « {name} » doivent être un nombre sans guillemets, "
            "plus grand que 0 et d'au plus 100."
        )
    if type(entry["bonus"]) is not bool:
        raise ValueError(f"Le bonus de « {name} » doit être true ou false.")


def assignment_of(course: Course, entry: Any) -> Assignment:
    seal, starter = entry.get("scelle", ""), str(entry.get("debut", ""))
    loans = tuple(map(str, entry["prets"])) if "prets" in entry else None
    words = forbidden.checked(entry.get("interdits", ()))
    exercise = _exercise(course, entry["nom"], seal, loans, words)
    return Assignment(exercise, entry["points"], entry["bonus"], seal, loans, starter)


@cache  # exercises are compared by identity
def _exercise(
    course: Course, name: str, seal: str, loans: tuple[str, ...] | None, words: tuple[str, ...]
) -> Exercise:
    exercise = unseal(ast.literal_eval(seal), course) if seal else course.named(name)
    if words:
        exercise = replace(exercise, forbidden=words)
    if loans is None:
        return exercise
    return replace(exercise, closed=True, lent={one: course.named(one).reference for one in loans})


def _questions(entries: Iterable[Any]) -> tuple[Question, ...]:
    questions = [
        Question(e["numero"], e["enonce"], str(e.get("reponse", "")), e["points"]) for e in entries
    ]
    ranks = [question.rank for question in questions]
    for rank, statement, _, points in questions:
        if type(points) not in (int, float) or not 0 <= points <= 100:
            raise ValueError(
                f"Les points de la question {rank} doivent être un nombre sans guillemets, "
                "de 0 à 100."
            )
        if type(rank) is not int or ranks.count(rank) > 1 or not isinstance(statement, str):
            raise ValueError(f"La question {rank} est en double, ou mal écrite.")
    return tuple(questions)
