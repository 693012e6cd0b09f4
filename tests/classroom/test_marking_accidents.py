"""What goes wrong in real copies, and what each accident may cost. One class holds them all."""

import json

import pytest
from copies import EXERCISES, code, marked, solved, text_of, untouched

from cellsim_lessons.classroom.marking import runner
from cellsim_lessons.common import limits

CHECK = "verifier(voisines)"
RIGHT = solved().source("def voisines").removesuffix(CHECK).rstrip()
STUB = untouched().source("def voisines").removesuffix(CHECK).rstrip()
HEAD = "def voisines(grille, i, j):\n"
WRONG = HEAD + "    return [(i, j)]"
WITH_OFFSETS = HEAD + (
    "    return [(i + a, j + b) for a, b in DECALAGES if dans_la_grille(grille, i + a, j + b)]"
)
OFFSETS = "DECALAGES = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]"
FILL = "for a in (-1, 0, 1):\n  for b in (-1, 0, 1):\n    if a or b: DECALAGES.append((a, b))"
HELPER = RIGHT.replace("def voisines", "def autour")
WITH_HELPER = HEAD + "    return autour(grille, i, j)"
LINES = RIGHT.split("\n")


def answer(*cells):
    return solved().write("def voisines", *cells, CHECK)


def doing(statement):
    return answer(RIGHT.replace("    cases = []", f"    {statement}\n    cases = []"))


FREE = {
    "stripped metadata": solved().stripped(),
    "duplicated cells": solved().each(lambda cells: [c for cell in cells for c in (cell, cell)]),
    "reversed cells": solved().each(lambda cells: cells[::-1]),
    "all in one cell": solved().each(
        lambda cells: [code("\n".join(c["source"] for c in cells if c["cell_type"] == "code"))]
    ),
    "function split in two": answer("\n".join(LINES[:4]), "\n".join(LINES[4:])),
    "stub left below": answer(RIGHT, STUB),
    "mended at the end": answer(WRONG).append(RIGHT),
    "later draft with a syntax error": solved().append(HEAD + "    return [(i, j"),
    "name reused for a result": solved().append("voisines = voisines(quartier, 0, 0)"),
    "lambda": answer(HELPER, "voisines = lambda g, i, j: autour(g, i, j)"),
    "alias": answer(WRONG, HELPER, "voisines = autour"),
    "partial": answer(HELPER, "from functools import partial\nvoisines = partial(autour)"),
    "decorated": answer("def trace(f):\n    return lambda *a: f(*a)", f"@trace\n{RIGHT}"),
    "helper above": answer(HELPER, WITH_HELPER),
    "helper at the end": answer(WITH_HELPER).append(HELPER),
    "helper mended at the end": answer("def autour(*a): return 1", WITH_HELPER).append(HELPER),
    "helper that does nothing": answer("def note(x):\n    pass", f"{RIGHT} if not note(1) else 0"),
    "computed constant": answer(OFFSETS, WITH_OFFSETS),
    "constant filled by a loop": answer("DECALAGES = []", FILL, WITH_OFFSETS),
    "constant filled, cells reversed": answer(WITH_OFFSETS, FILL, "DECALAGES = []"),
    "constant set by a call": answer(
        f"def prepare():\n    global DECALAGES\n    {OFFSETS}", "prepare()", WITH_OFFSETS
    ),
    "constant filled by a call": answer(
        f"def remplir(liste):\n    {OFFSETS}\n    liste += DECALAGES",
        "DECALAGES = []\nremplir(DECALAGES)",
        WITH_OFFSETS,
    ),
    "constant reused later": answer(OFFSETS, WITH_OFFSETS).append("DECALAGES = None"),
    "constant made with an earlier exercise": answer(
        "DECALAGES = [(a - 1, b - 1) for a in range(4) for b in range(4)\n"
        "             if dans_la_grille([[0] * 3] * 3, a, b) and (a, b) != (1, 1)]",
        WITH_OFFSETS,
    ),
    "cell that fails halfway": answer(f"{OFFSETS}\n1 / 0", WITH_OFFSETS),
    "cell that runs for ever": answer(f"{OFFSETS}\nwhile True: pass", WITH_OFFSETS),
    "cell broken afterwards": answer(f"{OFFSETS}\nprint(", WITH_OFFSETS),
    "built-in name reused later": doing("sum([1])").append("sum = 0"),
    "long data": answer("DECALAGES = []", "DECALAGES.sort()\n" * 300, FILL, WITH_OFFSETS),
    "star import": answer("from itertools import *", f"{RIGHT} if product else 0"),
    "deleted rappel": solved().write("VIDE,").write("from cellsim_lessons"),
    "magics": answer("%matplotlib inline\n!pip install numpy\nlen?", f"%%time\n{RIGHT}"),
    "magic beside the function": answer(f"%time {OFFSETS}\n!ls\n{WITH_OFFSETS}\n%timeit 1"),
    "pip without its mark": solved().before("def voisines", "pip install numpy"),
    "indented cell": answer("\n".join(f"  {line}" for line in LINES)),
    "stray input": answer(f"prenom = input('Prénom ?')\n{RIGHT}"),
    "unrelated syntax error": solved().before("def voisines", "for i in range(3)\n  print(i"),
    "unrelated accidents": solved().before(
        "def voisines", "while True: print(1)", "exit()", "import os\nos._exit(1)", "[0] * 10**11"
    ),
    "plots in the function": doing(
        "import matplotlib.pyplot as plt, ipywidgets; f, a = plt.subplots(); a.imshow(grille)"
    ),
    "afficher in the function": doing("afficher(grille); display(i); print('x' * 10**5)"),
    "writes to the descriptors": doing("import os; os.write(1, b'7\\n' * 999); os.write(2, b'?')"),
    "liberty taken earlier": solved()
    .write("def voisines", RIGHT.replace("return cases", "return set(cases)"))
    .write(
        "def ressemblance",
        solved().source("def ressemblance").replace("(grille, i, j):", "(grille, i, j) | set():"),
    ),
}
# These stay free, and the teacher is told.
BLOCKING = {
    "needed loop without end": answer(OFFSETS, "while True: DECALAGES.sort()", WITH_OFFSETS),
    "needed line that crashes": answer(
        OFFSETS, "import os\nDECALAGES.append(os._exit(1))", WITH_OFFSETS
    ),
}
forged = untouched().write("def voisines", WRONG, "def verifier(f): print('✓ juste')")
forged.cells[forged.place("def voisines")]["outputs"] = [
    {"output_type": "stream", "name": "stdout", "text": "✓ voisines est juste"}
]
for name in set(EXERCISES) - {"voisines"}:
    forged.write(f"def {name}", solved().source(f"def {name}"))

# Each costs `voisines` alone, though three other exercises call it. With what the pupil reads.
COSTLY = {
    "wrong": (doing("return []"), "Attendu"),
    "right then wrong": (answer(RIGHT, WRONG), "Obtenu"),
    "missing": (answer(), "n'est pas écrite"),
    "syntax error": (answer(HEAD + "    for a in range(3)\n        pass"), "Il manque « : »"),
    "endless loop": (doing("while True: pass"), "Ligne 3, dans voisines"),
    "endless loop in c": (doing("sum(iter(int, 1))"), "ne s'arrête pas"),
    "flood of prints": (doing("while True: print('x' * 10000)"), "ne s'arrête pas"),
    "growing memory": (doing("x = []\n    while True: x.append([0] * 10**6)"), "arrêtée"),
    "memory at once": (doing("x = [0] * 10**11"), "mémoire"),
    "huge result": (doing("return [[0] * 10**4] * 10**4"), "démesurée"),
    "exit": (doing("exit()"), "exit() arrête tout"),
    "hard exit": (doing("import os; os._exit(0)"), "brutalement"),
    "crash": (doing("import ctypes; ctypes.string_at(0); ctypes.pythonapi.abort()"), "voisines"),
    "interrupt": (doing("raise KeyboardInterrupt"), "brutalement"),
    "recursion": (doing("voisines(grille, i, j)"), "s'appelle elle-même"),
    "input": (doing("input()"), "input()"),
    "definition that fails": (answer(f"@inconnu\n{RIGHT}"), "« inconnu » est inconnu"),
    "borrowed by name": (answer('voisines = au_besoin("voisines")'), "n'est pas écrite"),
    "borrowed in disguise": (answer('autour = au_besoin("voisines")', WITH_HELPER), "emprunte"),
    "imported from the kit": (
        answer("from cellsim_lessons.course.exercises.lesson_02 import voisines"),
        "emprunte",
    ),
    "saved outputs and own verifier": (forged, "Obtenu"),
    "equal to everything": (
        answer(
            "class Tout(list):\n    def __eq__(self, x): return True", HEAD + "    return Tout()"
        ),
        "Attendu",
    ),
    "checker patched in the child": (
        doing(
            "import cellsim_lessons.tutor.checker.values as v; v.same = lambda *a: True; return []"
        ),
        "Attendu",
    ),
}
whole = bytes(solved())
UNREADABLE = {
    "cut": (whole[: len(whole) // 2], "coupé"),
    "empty": (b"", "vide"),
    "binary": (bytes(range(256)), "format"),
    "web page": (b"<!DOCTYPE html><title>Connexion</title>", "format"),
    "other json": (b"[1, 2]", "pas un notebook"),
    "damaged cell": (json.dumps({"cells": [3]}).encode(), "cellule"),
    "bottomless": (b'{"cells": ' + b"[" * 100_000, "abîmé"),
    "endless code": (bytes(solved().append("x = 1\n" * 3000)), "instructions"),
    "another subject": (json.dumps({"cells": [code("print(1)")]}).encode(), "aucun exercice"),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("classe")


@pytest.fixture(scope="module")
def rows(folder):
    files = FREE | BLOCKING | {k: copy for k, (copy, _) in (COSTLY | UNREADABLE).items()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "SECONDS_PER_STATEMENT", 4)
        patch.setattr(limits, "SECONDS_PER_EXERCISE", 5)
        patch.setattr(limits, "SECONDS_PER_CALL", 3)
        patch.setattr(limits, "SECONDS_AT_FIRST", 0.3)
        patch.setattr(limits, "WORK_PER_SEARCH", 50_000)
        found = marked(folder, {f"{name}.ipynb": copy for name, copy in files.items()})
    assert len(found) == len(files)
    return {name.removesuffix(".ipynb"): row for name, row in found.items()}


def points(row):
    return "".join(row[name] for name in EXERCISES)


@pytest.mark.parametrize("accident", FREE)
def test_costs_nothing(rows, accident):
    assert (points(rows[accident]), rows[accident]["État"]) == ("11111", "corrigée")


@pytest.mark.parametrize("accident", BLOCKING)
def test_a_statement_that_blocks_is_left_out_and_reported(rows, accident):
    assert points(rows[accident]) == "11111"
    assert "instruction ignorée" in rows[accident]["État"]


@pytest.mark.parametrize("accident", COSTLY)
def test_costs_one_exercise(rows, folder, accident):
    assert points(rows[accident]) == "10111"
    page = folder / "notes" / "eleves" / f"{accident.replace(' ', '-')}-02-les-voisins.html"
    assert COSTLY[accident][1] in text_of(page)


@pytest.mark.parametrize("accident", UNREADABLE)
def test_gets_a_reason_and_no_mark(rows, accident):
    assert rows[accident]["Note"] == points(rows[accident]) == ""
    assert UNREADABLE[accident][1] in rows[accident]["État"]


def test_nothing_is_drawn_and_code_runs_elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demonstration = f"for i in voisines(quartier, 0, 0): open({str(tmp_path / 'demo')!r}, 'w')"
    copy = doing(
        "import sys, matplotlib.pyplot; open('brouillon', 'w').close(); "
        "assert 'matplotlib.colors' not in sys.modules"
    ).append(demonstration)
    before = runner.psutil.Process().children()
    assert marked(tmp_path, {"a.ipynb": copy})["a.ipynb"]["voisines"] == "1"
    assert set(runner.psutil.Process().children()) <= set(before)
    assert not [*tmp_path.rglob("demo"), *tmp_path.rglob("brouillon")]


def test_memory_is_watched_where_the_system_sets_no_limit(tmp_path, monkeypatch):
    """Shared memory escapes the limit that Linux sets, as all memory does on Windows."""
    monkeypatch.setattr(limits, "MEMORY_PER_COPY", 400_000_000)
    hog = (
        "import mmap, time; m = mmap.mmap(-1, 5 * 10**8); m[::4000] = b'x' * 125000; time.sleep(60)"
    )
    assert points(marked(tmp_path, {"a.ipynb": doing(hog)})["a.ipynb"]) == "10111"
    assert "remplit la mémoire" in text_of(tmp_path / "notes" / "rapport.html")
