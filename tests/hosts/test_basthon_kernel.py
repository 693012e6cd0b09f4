"""The checker and the guard in Basthon's real kernel, on Pyodide under Node."""

import pytest
from copies import marked, solved
from hosts import RESTART, code_of, in_basthon, text
from paths import ROOT

from cellsim_lessons.__main__ import main

WRONG = "def couleur_a_droite(grille, i, j):\n    return grille[i][j - 1]\n\n\n"
CHECK = "verifier(couleur_a_droite)"
# A busy machine must not change what the search finds, nor which limit is met first.
PATIENT = """
from cellsim_lessons.common import limits
limits.SECONDS_PER_SEARCH, limits.MEMORY_PER_CALL = 100, 100_000_000
"""
LOOPS = {
    "a plain loop": ("n = 0\nwhile True:\n    n += 1", "Ligne 2 : while True:"),
    "a function": (
        "def f(i):\n    while i < 3:\n        for k in range(9):\n            pass\nf(0)",
        "Ligne 2, dans f : while i < 3:",
    ),
    "a bare except": ("while True:\n    try: 1 / 0\n    except: pass", "Ligne 1"),
    "a recursion": ("def g(n): return n and g(n - 1) + g(n - 1)\ng(99)", "Ligne 1, dans g"),
    "a pause": ("import time\nwhile True: time.sleep(0.2)", "Ligne 2"),
    "a comprehension": ("[0 for _ in range(2 * 10**9) if False]", "Ligne 1"),
}
PAUSES = "start = time.monotonic()\nwhile True:\n    for k in range(3): pass\n    time.sleep({})"
CELLS = {
    "first": "from cellsim_lessons import bilan, indice, pas_a_pas, verifier\n[1][3]",
    "patient": PATIENT,
    "wrong": WRONG + CHECK,
    "hint": "indice(couleur_a_droite)",
    "steps": "pas_a_pas(couleur_a_droite)",
    "stale": "couleur_a_droite([[1, 2]], 0, 0)",
    "syntax": "if True\n    pass",
    "misuse": "verifier(3)",
    "endless": "def couleur_a_droite(g, i, j):\n    while True:\n        pass\n" + CHECK,
    "right": "v = 0\n" + WRONG.replace("- 1", "+ 1") + "v = " + CHECK,
    "again": "v",
    "report": "bilan()",
    "library": (
        "import random, statistics\nfrom cellsim_lessons.tutor.guard import Guarded\n"
        "len(Guarded(lambda: statistics.mean(random.sample(range(9), 3))).functions)"
    ),
    "greedy call": (
        "def greedy():\n    a = []\n    while True: a.append([0] * 10**5)\nGuarded(greedy, 100)()"
    ),
    "greedy cell": "greedy()",
    "hurry": "DUREE_MAX, limits.MEMORY_PER_CALL = 0.5, 400_000_000",
    **{name: cell for name, (cell, _) in LOOPS.items()},
    "flood": "while True: print('a')",
    "a long call": "DUREE_MAX = 2\nfor pause in (3, 0, 0): list(map(time.sleep, [pause]))",
    "short pauses": PAUSES.format(0.1),
    "after short pauses": "round(time.monotonic() - start)",
    "long pauses": PAUSES.format(2.5),
    "after long pauses": "round(time.monotonic() - start)",
    "assert": "n = iter([2, 3])\nassert next(n) == 3",
    "restart": RESTART,
    "restarted": "from cellsim_lessons import verifier\nverifier('couleur_a_droite')",
    "error after": "1 / 0",
    "tests after": (
        "from cellsim_lessons import bilan_des_tests\n"
        'def f():\n    """\n    >>> f()\n    1\n    """\n    print(1)\n'
        'assert callable(f)\nbilan_des_tests("f", exemples=True)'
    ),
    "loop after": "DUREE_MAX = 0.2\nwhile True: pass",
}


@pytest.fixture(scope="module")
def shown(whole_course):
    return dict(zip(CELLS, in_basthon(whole_course, list(CELLS.values())), strict=True))


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("wrong", "regarde la case de gauche"),
        ("wrong", "Ligne 2"),
        ("hint", "Indice 1"),
        ("steps", "Étape 2, ligne 2"),
        ("endless", "ne s'arrête pas"),
        ("right", "est juste"),
        ("again", "est juste"),
        ("report", "1 exercice juste sur 1"),
        ("restarted", "n'est pas encore écrite"),
        ("tests after", "les tests de cette cellule réussissent"),
    ],
)
def test_each_answer_shows_once_and_as_html(shown, cell, words):
    (output,) = shown[cell]
    assert words in text([output])
    assert "cellsim-" in output["text/html"]


def test_a_wrong_verdict_holds_its_hints(shown):
    assert "change-t-on de ligne ou de colonne" in shown["wrong"][0]["text/html"]


def test_a_cell_that_calls_a_wrong_function_is_warned(shown):
    assert "son résultat peut être faux" in text(shown["stale"])


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("first", "index dépasse"),
        ("syntax", "« : »"),
        ("error after", "Division par zéro"),
        ("assert", "next(n) vaut 2, au lieu de 3"),
    ],
)
def test_an_error_is_explained_once_in_french(shown, cell, words):
    explanation, error = shown[cell]
    assert words in explanation["text/plain"]
    assert "Error" in error["error"]


def test_the_kits_own_errors_have_no_traceback(shown):
    assert text(shown["misuse"]).startswith("ValueError : Il faut une fonction")


def test_the_standard_library_is_not_taken_for_the_pupils_code(shown):
    assert text(shown["library"]) == "1"


@pytest.mark.parametrize("cell", ["greedy call", "greedy cell"])
def test_the_memory_is_watched(shown, cell):
    assert "remplissait la mémoire" in text(shown[cell])


@pytest.mark.parametrize("loop", LOOPS)
def test_an_endless_cell_is_stopped_at_its_loop(shown, loop):
    assert text(shown[loop]).startswith("La cellule a été arrêtée après 0,5 s")
    assert LOOPS[loop][1] in text(shown[loop])


def test_a_flood_is_capped_and_stopped(shown):
    assert text(shown["flood"]).count("a\n") < 1010
    assert "La cellule a été arrêtée" in text(shown["flood"])


def test_one_long_call_is_no_endless_loop(shown):
    assert shown["a long call"] == []


@pytest.mark.parametrize("cell", ["short pauses", "long pauses"])
def test_a_loop_that_sleeps_is_stopped_when_the_message_says(shown, cell):
    assert "arrêtée après 2 s" in text(shown[cell])
    assert int(text(shown[f"after {cell}"])) <= 6


def test_the_watch_outlives_a_restart(shown):
    assert "La cellule a été arrêtée" in text(shown["loop after"])


def test_a_lesson_goes_on_past_exercises_that_python_could_not_define(whole_course):
    cells = [
        'from cellsim_lessons import au_besoin, bilan, verifier\nau_besoin("tour")\n'
        'tirer_agent = au_besoin("tirer_agent")',
        "def dans_la_grille(g, i, j)\n    return True",
        "DUREE_MAX = 0.2\nwhile True: pass\ndef voisines(g, i, j): ...",
        "dans_la_grille = au_besoin(dans_la_grille)\nvoisines = au_besoin(voisines)\n"
        "voisines([[1, 2]], 0, 0)",
        "bilan()",
    ]
    [recall], _, _, (loans, result), report = in_basthon(whole_course, cells)
    assert "ces 2 fonctions" in text([recall])
    assert text([loans]).count("s'arrête sur une erreur") == 2
    assert text([result]) == "[(0, 1)]"
    assert "Il manque « : »" in text(report)
    assert "La cellule a été arrêtée" in text(report)


SPOILT = {
    "no _sbrk": "sys.modules['pyodide_js'] = SimpleNamespace(loadPackagesFromImports=load)",
    "no console": "del kernel._console",
    "a console that raises": "kernel._console = type('C', (), {'__getattr__': lambda *a: 1 / 0})()",
    "hooks that raise": "from cellsim_lessons.tutor import cells\ncells.before = cells.after = 0",
}


@pytest.mark.parametrize("spoilt", SPOILT)
def test_a_patch_that_fails_costs_no_verdict(whole_course, spoilt):
    cells = [
        "import sys, time\nfrom types import SimpleNamespace\nfrom basthon import kernel\n"
        f"from pyodide_js import loadPackagesFromImports as load\n{SPOILT[spoilt]}",
        "from cellsim_lessons import verifier\nfor _ in range(5): time.sleep(0.02)",
        # It takes long enough for the guard to look at the memory.
        "def couleur_a_droite(g, i, j):\n    for _ in range(2): sum(range(300_000))\n"
        f"    return g[i][j + 1]\n{CHECK}",
        "1 / 0",
    ]
    *quiet, verdict, error = in_basthon(whole_course, cells)
    assert quiet == [[], []]
    assert "est juste" in verdict[0]["text/html"]
    assert "ZeroDivisionError" in error[-1]["error"]


def test_lesson_02_and_a_teachers_exercise_are_done_here_then_marked(tmp_path):
    own = str(ROOT / "docs/exemples/frontieres.py")
    options = ["--lecons", "02", "--exercices", own, "--sans-figures"]
    assert main(["distribuer", str(tmp_path), *options]) == 0
    module = tmp_path / "sans-installation/cellsim_lessons.py"
    # Its pictures need NumPy, so they are left to test_basthon_libraries.py.
    cells = ["from cellsim_lessons import verifier\nVIDE, ROUGE, VERT = 0, 1, 2"]
    for name in ("02-les-voisins", "devoir-maison"):
        code = code_of(tmp_path / f"corriges/{name}.ipynb")
        cells += [cell for cell in code if "\nverifier(" in cell]
    verdicts = [text(outputs) for outputs in in_basthon(module, cells)[1:]]
    assert len(verdicts) == 6
    assert [verdict for verdict in verdicts if not verdict.startswith("✓")] == []
    # As Capytale exports them, with neither tags nor ids, and the module left in by a pupil.
    files = {
        "DURAND_Léa/notebook.ipynb": solved().stripped(),
        "DURAND_Léa/cellsim_lessons.py": module.read_bytes(),
    }
    (row,) = marked(tmp_path, files, "--sujet", tmp_path / "sujet.json").values()
    assert row["Note"] == "20"
