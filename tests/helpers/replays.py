"""Copies as short lists of cells, marked without the gradebook; and seeded ones, by the dozen."""

import json
import random
import subprocess
from contextlib import contextmanager
from unittest.mock import patch

from copies import code

from cellsim_lessons.classroom import sheets
from cellsim_lessons.classroom.marking.marker import Marker
from cellsim_lessons.classroom.marking.recognise import recognise
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.assignment import assigned
from cellsim_lessons.tutor.notebook.reading import read_notebook

IMPORT = "from cellsim_lessons import afficher, au_besoin, verifier"
NINE = "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]"
DIRS = "DIRS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]"
WITH_DIRS = (
    "def voisines(g, i, j):\n"
    "    return [(i + a, j + b) for a, b in DIRS if 0 <= i + a < len(g) and 0 <= j + b < len(g[0])]"
)
RIGHT = (
    "def voisines(g, i, j):\n"
    "    cases = [(a, b) for a in range(len(g)) for b in range(len(g[0]))]\n"
    "    return [(a, b) for a, b in cases if max(abs(a - i), abs(b - j)) == 1]"
)
WRONG = RIGHT.replace("== 1", "<= 1")
CHECK = "verifier(voisines)"
MARKING = "cellsim_lessons.classroom.marking"


def notebook(cells):
    """A cell is its code, or else its JSON."""
    return json.dumps({"cells": [code(c) if isinstance(c, str) else c for c in cells]}).encode()


def text(source, kind="markdown", **more):
    return {"cell_type": kind, "source": source, "metadata": {}, **more}


def mark(content, *names, file="copie.ipynb"):
    """On the exercises named, or on the sheet that the copy answers."""
    cells = read_notebook(notebook(content) if isinstance(content, list) else bytes(content), file)
    items = [assigned(COURSE.named(name)) for name in names]
    with Marker(COURSE) as marker:
        return marker.mark(
            sheets.homework("essai", items) if items else recognise(COURSE, cells, [])[0], cells
        )


@contextmanager
def children_with(change):
    """Marking has no switch for its guards, so the child is started through a line of ours."""
    start = subprocess.Popen
    program = (
        f"import sys, {MARKING}.child as child; from {MARKING}.confinement import landlock; "
        f"{change}; child.main(*sys.argv[1:])"
    )

    def changed(command, **options):
        python, *flags, _, module, course, limits = command
        assert module == f"{MARKING}.child"
        return start([python, *flags, "-c", program, course, limits], **options)

    with patch.object(subprocess, "Popen", changed):
        yield


def points(copy):
    return "".join(str(int(exercise.passed)) for exercise in copy.exercises)


def doubts(copy):
    return [doubt for part in (*copy.exercises, copy) for doubt in part.doubts]


# Each part of a seeded copy, in ways that are right and ways that are not.
_DATA = [
    [DIRS],
    [f"  {DIRS}"],
    [f"%time {DIRS}"],
    [f"%%capture\n{DIRS}"],
    [f"DIRS = {NINE}"],
    [f"DIRS = {NINE}", "centre = DIRS.pop(4)"],
    [f"DIRS = {NINE}", "centre = DIRS.pop(3)"],
    [f"DIRS = {NINE}", "autre = DIRS", "del autre[4]"],
    [f"DIRS = {NINE}", "autre = DIRS[:]", "del autre[4]"],
    ["DIRS = []", f"ajouts = [DIRS.append(d) for d in {NINE} if any(d)]"],
    ["def poser():\n    global DIRS\n    " + DIRS, "fait = poser()"],
    [DIRS.removeprefix("DIRS = "), "DIRS = _"],
    [f"exec({DIRS!r})"],
    [DIRS, "if len(DIRS) > 7:\n    DIRS = DIRS[1:]"],
    [DIRS, "if len(DIRS) > 8:\n    DIRS = DIRS[1:]"],
]
_NEIGHBOURS = [
    [WITH_DIRS],
    [WITH_DIRS],
    [WITH_DIRS.replace("voisines", "autour"), "voisines = lambda g, i, j: autour(g, i, j)"],
    [WITH_DIRS.replace("j):", "j, DIRS=DIRS):")],
    [WITH_DIRS.replace("0 <= j", "0 < j")],
    ["from __future__ import annotations", WITH_DIRS.replace("(g, i", "(g: Grille, i")],
    [RIGHT],
    [WRONG],
]
_SHARE = (
    "def ressemblance(g, i, j, couleur):\n"
    "    vus = [g[a][b] for a, b in voisines(g, i, j) if g[a][b]]\n"
    "    return sum(v == couleur for v in vus) / len(vus) if vus else 1"
)
_SHARES = [[_SHARE], [_SHARE], [_SHARE.replace("else 1", "else 0")]]
_NOISE = [
    *("sum = 0", "max = 3\ndel max", "len?", "from math import *", "from numpy import *"),
    *("DIRS = [(0, 1)]", "dernier = DIRS.pop()", "DIRS.reverse()", "print('→', DIRS)"),
    *("1 / 0", "n = input()", "print(", "voisines = voisines([[0]], 0, 0)"),
    *(
        "voisines = au_besoin(voisines)",
        f"if False:\n    {WRONG.replace(chr(10), chr(10) + '    ')}",
    ),
    *(f"{WRONG}\n\n{CHECK}", f"{RIGHT}\n\n{CHECK}", CHECK),
]
SEEDED = ("voisines", "ressemblance")


def seeded_copy(seed):
    draw = random.Random(seed)
    cells = [*draw.choice(_DATA), *draw.choice(_NEIGHBOURS), CHECK]
    cells += [*draw.choice(_SHARES), "verifier('ressemblance')"]
    for noise in draw.sample(_NOISE, draw.randrange(4)):
        cells.insert(draw.randrange(len(cells) + 1), noise)
    if draw.random() < 0.2:
        cells.append(cells.pop(draw.randrange(len(cells))))
    if draw.random() < 0.3:
        k = draw.randrange(len(cells) - 1)
        cells[k : k + 2] = ["\n".join(cells[k : k + 2])]
    return [IMPORT, *cells]
