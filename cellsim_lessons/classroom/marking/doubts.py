"""What a teacher should look at before trusting a mark. A doubt never changes it."""

import ast
import json
import re
from collections.abc import Container, Iterator, Sequence
from difflib import SequenceMatcher

from ...common.errors import TOO_SLOW, PupilError
from ...common.french import folded
from ...tutor.checker.check import Verdict
from ...tutor.checker.feedback import PASSED
from ...tutor.notebook.document import Notebook, NotebookCell
from ...tutor.notebook.statements import read_code
from .. import old_files
from .confinement.refusals import ACTS, Refusal
from .replay import Attempt, Replay
from .results import Doubt
from .script import Script

_ALIKE = 0.8


def about_versions(name: str, replay: Replay, judged: Attempt, script: Script) -> Iterator[Doubt]:
    attempts = [one for found in replay.attempts for one in found[name]]
    right = [one for one in attempts if one.verdict.passed]
    if right:
        last = [found[name][-1] for found in replay.attempts if found[name]][-1].origin
        if all(one.origin != last for one in right):
            noted = "juste" if judged.earns else "fausse"
            yield Doubt(
                f"une version juste de {name} est remplacée par une fausse (la {noted} est notée)",
                f"{right[0].origin.text}\n\n# Remplacée par :\n{last.text}",
            )
        elif not judged.earns:
            reason = f"{name} était juste avant qu'une autre cellule change ce qu'elle utilise"
            yield Doubt(reason, last.text)
    for cell in script.mended:
        if judged.earns and judged.origin in cell.spare:
            yield Doubt(f"{name} est juste, dans une cellule que Python refuse", cell.source)


def about_time(verdict: Verdict, code: str) -> Iterator[Doubt]:
    """The one limit that differs from one computer to the next has had a say."""
    name, error = verdict.exercise.name, verdict.fault.call.error if verdict.fault else None
    if slow := about_slowness(name, error, code):
        yield from slow
    elif verdict.finding.is_late:
        yield Doubt(f"le temps a manqué pour savoir si {name} est presque juste", code)


def about_slowness(name: str, error: PupilError | None, code: str) -> list[Doubt]:
    if error and error.kind == TOO_SLOW:
        return [Doubt(f"{name} est arrêtée par la limite de temps, et peut être juste", code)]
    return []


def about_a_zero(
    name: str, code: str, copy: Notebook, script: Script, helpers: Container[str]
) -> Iterator[Doubt]:
    if approved := [cell.source for cell in copy.cells if _shows_a_pass(cell, name)]:
        yield Doubt(f"la copie affiche ✓ pour {name}, qui n'a pas le point", code or approved[-1])
    for cell in copy.cells:
        if not cell.is_code and _holds_an_answer(cell.source, name, script):
            yield Doubt(f"{name} est écrite dans une cellule de texte", cell.source)
    for statement in script.own:
        if isinstance(statement.node, ast.FunctionDef | ast.ClassDef) and not statement.is_stub:
            other = statement.node.name
            is_alike = SequenceMatcher(None, folded(other), folded(name)).ratio() >= _ALIKE
            is_known = other in helpers or other in script.names or script.course.find(other)
            if is_alike and not is_known:
                yield Doubt(f"{other} est peut-être {name}, mal nommée", statement.text)


def about_blocked(replay: Replay, judged: Sequence[Attempt]) -> Iterator[Doubt]:
    """A doubt for each statement that was cut short or left out, if a function may need it."""
    data = {
        name
        for one in judged
        for name, statement in one.reached.items()
        if name not in statement.binds or isinstance(statement.node, ast.Assign | ast.AnnAssign)
    }
    for statement in sorted(
        replay.blocked | replay.slow, key=lambda statement: (statement.cell, statement.rank)
    ):
        if data & (statement.binds | statement.reads) or any(one.lacks_a_name for one in judged):
            opening = statement.text.partition("\n")[0][:60]
            yield Doubt(
                f"instruction ignorée car elle bloque Python (« {opening} »)", statement.text
            )


def about_refusals(refusals: Sequence[Refusal]) -> Iterator[Doubt]:
    """One for each kind of act, with the lines that tried it and what they aimed at."""
    for act, words in ACTS.items():
        tried = [f"{one.line}  # {one.target}".strip() for one in refusals if one.act == act]
        if tried:
            code = "\n".join(map(_printable, dict.fromkeys(tried)))
            yield Doubt(f"action refusée ({words})", code)


def about_a_refused_function(verdict: Verdict, code: str) -> Iterator[Doubt]:
    """Unlike a refusal in a stray cell, this one has cost points."""
    error = verdict.fault and verdict.fault.call.error
    if error and error.kind == "PermissionError":
        name = verdict.exercise.name
        yield Doubt(f"{name} perd ses points sur une action refusée, et peut être juste", code)


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def _shows_a_pass(cell: NotebookCell, name: str) -> bool:
    outputs = json.dumps(cell.outputs, ensure_ascii=False)
    return PASSED.format(name) in outputs or old_files.shows_a_pass(outputs, name)


def _holds_an_answer(text: str, name: str, script: Script) -> bool:
    """Whether a text has more than the empty function that a statement may quote."""
    for found in re.finditer(rf"(?m)^[ \t]*def\s+{name}\s*\(.*(\n[ \t].*|\n(?=\n))*", text):
        cell = read_code(found[0].strip())
        if cell.error or not script.is_unwritten(cell.statements[0]):
            return True
    return False
