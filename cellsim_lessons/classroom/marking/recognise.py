"""Which sheet a copy answers, from its text alone."""

import re
from collections.abc import Sequence

from ...common.french import name_key
from ...course import exercises as catalogue
from ...tutor.notebook.reading import NotebookCell
from .. import sheets
from ..sheets import Label, Sheet

_MENTION = re.compile(
    r"""(?m)\b(?:def[ \t]+|verifier\(\s*["']?)(\w+)|^(\w+)[ \t]*=[ \t]*lambda\b"""
)


def recognise(cells: Sequence[NotebookCell], assigned: Sequence[Sheet]) -> tuple[Sheet, list[str]]:
    """The sheet, and the doubts that the teacher should hear. `assigned` is from manifests."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    mentioned = {called or bound for called, bound in _MENTION.findall(code)}
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    headings = set(map(name_key, re.findall(r"(?m)^# .*", text)))

    def score(sheet: Sheet) -> tuple[bool, float]:
        names = {item.name for item in sheet.items}
        overlap = len(names & mentioned) / len(names | mentioned)
        return name_key(sheet.heading) in headings, overlap * (3 if sheet in assigned else 1)

    doubts = []
    if label := sheets.find_label(code):
        namesakes = [sheet for sheet in assigned if sheet.name == label.name]
        # The teacher may have taken an exercise out of the manifest since.
        exact = [s for s in namesakes if set(sheets.label_of(s).entries) <= set(label.entries)]
        sheet = max(exact or namesakes or [_labelled(label)], key=score)
        if namesakes and not exact:
            doubts.append("la copie annonce d'autres exercices que le sujet")
    else:
        taken = {sheet.name for sheet in assigned}
        course = [sheet for sheet in sheets.course().values() if sheet.name not in taken]
        sheet = max([*assigned, *course], key=score)
        if not any(score(sheet)):
            raise ValueError("aucun exercice du cours ou du sujet dans ce notebook")
    if assigned and sheet not in assigned:
        doubts.append("hors du sujet distribué")
    if absent := [item.name for item in sheet.items if item.name not in mentioned]:
        doubts.append(f"aucune trace de {' ni de '.join(absent)}")
    return sheet, doubts


def _labelled(label: Label) -> Sheet:
    found = [catalogue.find(name) for name in label.entries]
    if not found or not all(found):
        raise ValueError(f"pour corriger « {label.name} », donnez son sujet.json avec --sujet")
    return sheets.homework(label.name, [sheets.item(exercise) for exercise in found if exercise])
