"""How long a beginner takes over a lesson, by the estimate that docs/lecons.md states."""

from cellsim_lessons.classroom.pupil_copy import solution, tags


def minutes(cell):
    if "exercice" in tags(cell):
        function = solution(cell.source)
        return 4 + function.end_lineno - function.body[0].end_lineno
    if "reponse" in tags(cell):
        return 3
    return len(cell.source.split()) / 90 if cell.cell_type == "markdown" else 0.75


def sittings(notebook):
    """The minutes before the stopping point, after it, and in the parts marked ♣."""
    parts, part, optional = [0, 0, 0], 0, False
    for cell in notebook.cells:
        if "pause" in tags(cell):
            part = 1
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            optional = "♣" in cell.source.partition("\n")[0]
        parts[2 if optional else part] += minutes(cell)
    return [5 * round(part / 5) for part in parts]
