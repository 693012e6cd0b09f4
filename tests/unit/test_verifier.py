"""`verifier`, `indice` and `au_besoin`, as a pupil calls them."""

import random
import re

import nbformat
import pytest
from nbclient import NotebookClient
from pupil import run

RIGHT = """
def ressemblance(grille, i, j, couleur):
    v = [grille[a][b] for a, b in voisines(grille, i, j) if grille[a][b]]
    return v.count(couleur) / len(v) if v else 0
"""
HAPPY = "def est_heureux(g, i, j, s):\n    return ressemblance(g, i, j, g[i][j]) >= s"
WRONG = "def ressemblance(grille, i, j, couleur):\n    return 0.25"


def notebook(*cells):
    names = run("from cellsim_lessons import afficher, au_besoin, indice, verifier")
    for cell in cells:
        run(cell, names)
    return names


def checked(*cells, name="ressemblance"):
    return notebook(*cells, f"result = verifier({name})")["result"]


def ending_with(line):
    return RIGHT.replace("return v.count(couleur) / len(v) if v else 0", line)


@pytest.mark.parametrize(
    "body", ["...", "pass", '"""Doc."""\n    ...', "raise NotImplementedError"]
)
def test_a_stub_is_not_written_yet(body):
    result = checked(f"def ressemblance(grille, i, j, couleur):\n    {body}")
    assert not result.reussi
    assert "pas encore écrite" in str(result)


def test_the_smallest_failing_case_is_shown_and_can_be_pasted():
    result = checked(ending_with("return v.count(couleur) / len(v)"))
    assert "divise par zéro" in str(result)
    assert "Ligne 3, dans ressemblance" in str(result)
    assert "ressemblance([[1, 0], [0, 0]], 0, 0, 1)" in str(result)
    assert "<table" in result._repr_html_()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("print(v.count(couleur) / max(len(v), 1))", "affiche au lieu de renvoyer"),
        ("part = v.count(couleur) / max(len(v), 1)", "ne renvoie rien."),
        ("if v: return v.count(couleur) / len(v)", "ne renvoie rien dans certains cas"),
        ("return 100 * v.count(couleur) / max(len(v), 1)", "pourcentage"),
        ("return round(v.count(couleur) / max(len(v), 1), 2)", "arrondit"),
        ("return str(v.count(couleur) / max(len(v), 1))", "un texte"),
        ("grille[i][j] = 0; return v.count(couleur) / max(len(v), 1)", "modifie son argument"),
        ("return 0.25 + 0 * couleur", "toujours la même valeur"),
        ("return 0.25", "dépendre de couleur"),
        ("return v.count(couleur) / 8", "divise par 8"),
        ("return v.count(couleur) / (len(v) - v.count(couleur))", "l'autre couleur"),
    ],
)
def test_a_mistake_is_named(line, words):
    assert words in str(checked(ending_with(line)))


def test_a_mistake_is_named_in_code_that_also_crashes_elsewhere():
    result = checked("""
        def ressemblance(grille, i, j, couleur):
            v = [grille[i + a][j + b] for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
            return v.count(couleur) / (8 - v.count(0))
    """)
    assert re.search("sort de la grille|index -1", str(result))


def test_an_unknown_mistake_gets_no_name():
    assert ": elle" not in str(checked(ending_with("return v.count(couleur) / (len(v) + 0.5)")))


def test_wrong_parameters_are_named():
    assert "def ressemblance(grille, i, j, couleur):" in str(
        checked("def ressemblance(g): return 1")
    )


def test_an_endless_loop_is_stopped_and_its_line_named():
    result = str(checked(ending_with("while v:\n        i += 1")))
    assert "ne s'arrête pas" in result
    assert "Ligne 3, dans ressemblance :  while v:" in result


def test_one_mistake_costs_one_exercise():
    assert checked(WRONG, HAPPY, name="est_heureux").reussi


def test_a_liberty_taken_in_an_earlier_exercise_is_allowed():
    earlier = """
        def voisines(g, i, j):
            cases = {(a, b) for a in range(len(g)) for b in range(len(g[0]))}
            return {(a, b) for a, b in cases if max(abs(a - i), abs(b - j)) == 1}
    """
    assert checked(
        earlier, RIGHT.replace("voisines(grille, i, j)", "voisines(grille, i, j) - set()")
    )


def test_a_check_changes_nothing_in_the_notebook():
    names = notebook(WRONG, HAPPY)
    before, chance = dict(names), random.getstate()
    run("verifier(ressemblance); verifier(est_heureux)", names)
    assert names == before
    assert random.getstate() == chance


def test_a_drawing_left_in_a_function_is_not_drawn_at_each_try():
    assert checked(RIGHT.replace("    v =", "    afficher('pas une grille')\n    v =")).reussi


def test_au_besoin_keeps_a_right_function():
    names = notebook('voisines = au_besoin("voisines")', RIGHT, "kept = au_besoin(ressemblance)")
    assert names["kept"] is names["ressemblance"]


def test_au_besoin_lends_the_kits_version_and_says_so(capsys):
    names = notebook(WRONG, "ressemblance = au_besoin(ressemblance)")
    assert names["ressemblance"]([[1, 1], [2, 0]], 0, 0, 1) == 0.5
    assert "version du cours" in capsys.readouterr().out


def test_au_besoin_warns_of_a_wrong_helper(capsys):
    notebook(WRONG, HAPPY, "au_besoin(est_heureux)")
    assert "appelle ressemblance" in capsys.readouterr().out


@pytest.mark.parametrize(
    "cells",
    [
        [WRONG, "ressemblance = au_besoin(ressemblance)"],
        [WRONG, *["ressemblance = au_besoin(ressemblance)"] * 2],
        ['ressemblance = au_besoin("ressemblance")'],
        ['kit = au_besoin("ressemblance")', "def ressemblance(*a): return kit(*a)"],
        ['ressemblance = lambda *a, kit=au_besoin("ressemblance"): kit(*a)'],
        ["def ressemblance(*a): return au_besoin('ressemblance')(*a)"],
        ["from cellsim_lessons.course.exercises.lesson_02 import ressemblance"],
        [
            "from cellsim_lessons.course.exercises import lesson_02",
            "def ressemblance(*a): return lesson_02.ressemblance(*a)",
        ],
    ],
)
def test_the_kits_version_is_never_credited(cells):
    assert not checked(*cells).reussi


def test_hints_come_one_at_a_time():
    names = notebook("hints = [str(indice('cases_convenables')) for _ in range(5)]")
    assert [len(re.findall(r"(?m)^\d\. ", hint)) for hint in names["hints"]] == [1, 2, 3, 4, 4]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("verifier(0.5)", "sans parenthèses"),
        ("def resemblance(): pass\nverifier(resemblance)", "« ressemblance »"),
    ],
)
def test_a_bad_call_is_refused_in_french(cell, words):
    with pytest.raises(ValueError, match=words):
        notebook(cell)


def test_a_pupils_text_stays_text():
    html = checked(
        ending_with("print('<img>'); raise OSError('<img> `<img>`')  # <img>")
    )._repr_html_()
    assert "<img>" not in html
    assert "&lt;img&gt;" in html


def test_under_test_a_failed_check_raises(monkeypatch):
    monkeypatch.setenv("CELLSIM_STRICT", "1")
    with pytest.raises(AssertionError, match="pas encore juste"):
        checked(WRONG)


def test_in_a_kernel_a_syntax_error_is_explained_and_the_lesson_goes_on():
    cells = [
        "from cellsim_lessons import au_besoin, verifier",
        "def voisines(grille, i, j)\n    return []",
        "verifier(voisines)",
        "voisines = au_besoin(voisines)\nvoisines([[1, 2]], 0, 0)",
        "\n\ndef couleur_a_droite(g, i, j):\n    return g[i][j] / 0\n\nverifier(couleur_a_droite)",
    ]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(book, allow_errors=True).execute()
    shown = [[out.data["text/plain"] for out in c.outputs if "data" in out] for c in book.cells]
    assert "Il manque « : »" in shown[1][0]
    assert ["Il manque « : »" in text for text in shown[2]] == [True]
    assert shown[3][-1] == "[(0, 1)]"
    assert "Ligne 4" in shown[4][0]  # the cell's empty lines count


def test_a_list_of_grids_is_drawn_side_by_side():
    answer = "def positions_suivantes(position):\n    return [position, position]"
    feedback = checked(answer, name="positions_suivantes")
    assert re.search(r"Obtenu :\n +1  2  3 +\| +1  2  3\n", str(feedback))
    assert feedback._repr_html_().count("<table") == 1 + 4 + 2


def test_draws_that_are_wrong_as_a_whole_are_shown():
    answer = "def creer_ville(taille, vide, rouge):\n    return [[0, 1], [2, 2]]"
    feedback = checked(answer, name="creer_ville")
    assert "toujours la même ville" in str(feedback)
    assert feedback._repr_html_().count("<table") == 6


def test_an_attribute_is_not_a_call_to_the_exercise_of_that_name():
    result = checked("def est_heureux(g, i, j, s):\n    return g.ressemblance", name="est_heureux")
    assert "version du cours" not in str(result)
