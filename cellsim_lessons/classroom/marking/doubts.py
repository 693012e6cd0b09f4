"""What a teacher should look at before trusting a mark. A doubt never changes it."""

import ast
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from ...common.french import folded
from ...course import exercises as catalogue
from ...tutor.notebook.reading import NotebookCell
from ...tutor.notebook.statements import read_cell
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


def about_a_zero(
    name: str, judged: Attempt | None, code: str, cells: Sequence[NotebookCell], script: Script
) -> Iterator[Doubt]:
    if approved := [cell.source for cell in cells if name in cell.approved]:
        yield Doubt(f"la copie affiche ✓ pour {name}, qui n'a pas le point", code or approved[-1])
    for cell in cells:
        if not cell.is_code and _holds_an_answer(cell.source, name):
            yield Doubt(f"{name} est écrite dans une cellule de texte", cell.source)
    for step in script.own:
        if isinstance(step.node, ast.FunctionDef) and not step.is_stub:
            other = step.node.name
            is_alike = SequenceMatcher(None, folded(other), name).ratio() >= _ALIKE
            is_helper = judged is not None and other in judged.reached
            if other != name and is_alike and not is_helper and not catalogue.find(other):
                yield Doubt(f"{other} est peut-être {name}, mal nommée", step.text)


def about_blocked(replay: Replay, judged: Sequence[Attempt]) -> Iterator[Doubt]:
    """A statement that was cut short or left out, if a function may have needed it."""
    data = {
        name
        for one in judged
        for name, step in one.reached.items()
        if name not in step.binds or isinstance(step.node, ast.Assign | ast.AnnAssign)
    }
    for step in sorted(replay.blocked | replay.slow, key=lambda step: (step.cell, step.rank)):
        if data & (step.binds | step.reads) or any(one.lacks_a_name for one in judged):
            opening = step.text.partition("\n")[0][:60]
            yield Doubt(f"instruction ignorée car elle bloque Python (« {opening} »)", step.text)


def _holds_an_answer(text: str, name: str) -> bool:
    """More than the empty function that a statement may quote."""
    for found in re.finditer(rf"(?m)^[ \t]*def\s+{name}\s*\(.*(\n[ \t].*|\n(?=\n))*", text):
        cell = read_cell(found[0].strip())
        if cell.error or not cell.steps[0].is_stub:
            return True
    return False
