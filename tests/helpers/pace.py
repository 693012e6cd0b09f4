"""How long a beginner takes over a lesson, by the estimate that docs/lecons.md states."""

from cellsim_lessons.classroom.pupil_copy import solution


def minutes(cell):
    if "exercice" in cell.tags:
        function = solution(cell)
        return 4 + function.end_lineno - function.body[0].end_lineno
    if "reponse" in cell.tags:
        return 3
    return len(cell.source.split()) / 90 if cell.kind == "markdown" else 0.75


def sittings(notebook):
    """The minutes before the stopping point, after it, and in the parts marked ♣."""
    parts, part, optional = [0, 0, 0], 0, False
    for cell in notebook.cells:
        if "pause" in cell.tags:
            part = 1
        if cell.kind == "markdown" and cell.source.startswith("## "):
            optional = "♣" in cell.source.partition("\n")[0]
        parts[2 if optional else part] += minutes(cell)
    return [5 * round(part / 5) for part in parts]
