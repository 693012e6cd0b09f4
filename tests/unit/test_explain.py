"""What a pupil is told about an exception, beyond the table of test_guard.py."""

import sys

import pytest
from pupil import run

from cellsim_lessons import verifier
from cellsim_lessons.common.errors import PupilError
from cellsim_lessons.tutor.guard import Guarded
from cellsim_lessons.tutor.guard.explain import explained

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")
START = """
import random
import numpy as np
def f():
    grille, tableau, vide = [[1, 0], [0, 2], [2, 2]], np.zeros((3, 2), dtype=int), []
    i, j, zero, case, comptes = 3, 2, 0, (1, 2), {(0, 0): 1}
"""


def failure(*lines):
    with pytest.raises(PupilError) as caught:
        Guarded(run(START + "".join(f"    {line}\n" for line in lines))["f"], 10)()
    return caught.value


def unreadable(source):
    with pytest.raises(SyntaxError) as caught:
        run(source)
    return explained(caught.value).explanation


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("grille[i][0]", "`i` vaut 3, et `grille` a 3 lignes."),
        ("é = 'é' + str(grille[0][j])", "`j` vaut 2, et `grille[0]` a 2 éléments."),
        ("grille[j + 1][j]", "`j + 1` vaut 3, et `grille` a 3 lignes."),
        ("grille[j][len(grille)] += 1", "`len(grille)` vaut 3, et `grille[j]` a 2 éléments."),
        ("vide[0] = 1", "`vide` est vide."),
        ("tableau[zero, j]", "`zero` vaut 0, `j` vaut 2, et `tableau` a 3 lignes et 2 colonnes."),
        ("tableau[4 / 2]", "`4 / 2` vaut `2.0`, et `tableau` a 3 lignes et 2 colonnes."),
        ("i / (j - 2)", "`j - 2` vaut 0."),
        ("i /= len(vide)", "`len(vide)` vaut 0."),
        ("comptes[case]", "`case` vaut `(1, 2)`, et `comptes` vaut `{(0, 0): 1}`."),
        ("case < i", "`case` vaut `(1, 2)`, et `i` vaut 3."),
        ("grille[0][1][0]", "`grille[0][1]` vaut 0."),
        ("a, b, c = case", "`case` vaut `(1, 2)`."),
        ("for k in i: pass", "`i` vaut 3."),
        ("random.choice(vide)", "`vide` vaut `[]`."),
        ("case(0)", "`case` vaut `(1, 2)`."),
        ("assert i == j", "`i` vaut 3, et `j` vaut 2."),
        ("1 / 0", ""),
    ],
)
def test_the_values_involved_are_given(line, values):
    assert failure(line).values == values


def test_a_comprehensions_variable_is_never_taken_for_its_namesake():
    known = "`zero` vaut 3, et " if sys.version_info < (3, 12) else ""
    assert failure("[grille[zero] for zero in range(9)]").values == f"{known}`grille` a 3 lignes."


def test_none_of_the_pupils_code_runs_again():
    names = run("""
        calls = []
        class Loud(list):
            def __repr__(self): calls.append("repr")
            def __len__(self): calls.append("len")
        def g():
            calls.append("g")
            return 5
        def f():
            loud = [Loud()]
            return loud[g()]
        """)
    with pytest.raises(PupilError):
        Guarded(names["f"])()
    assert names["calls"] == ["g"]


def test_the_verdict_keeps_the_values_under_a_named_mistake():
    names = run("def couleur_a_droite(grille, i, j):\n    return grille[i][j + 3]")
    assert "j + 3 vaut 3, et grille[i] a 3 éléments" in str(verifier(names["couleur_a_droite"]))


@pytest.mark.parametrize(
    ("lines", "said", "unsaid"),
    [
        (["tableau[4 / 2]"], "avec //", "dépasse"),
        (["tableau[tableau / 2]"], "sont des entiers", "dépasse"),
        (["grille[:i / 2]"], "avec //", "dépasse"),
        (["tableau[0, 0, 0]"], "trop d'index entre les crochets : 3", "dépasse"),
        (["tableau[0][0][0]"], "crochets de trop", "dépasse"),
        (["grille[0][0][0] = 1"], "crochets de trop", "case par case"),
        (["tableau[tableau.T == 0]"], "masque", "dépasse"),
        (["raise IndexError('à moi')"], "à moi", "dépasse"),
        (["seuil = 0,3", "0.5 >= seuil"], "0.3, et non 0,3", "impossible"),
        (["part = 1,5", "2.0 * part"], "1.5, et non 1,5", "répéter"),
        (["a, b = 10, 0,25"], "0.25, et non 0,25", "variables"),
        (["len(vide, 0,3)"], "0.3, et non 0,3", "arguments"),
        (["case + 1"], "entre un tuple et un entier", "point"),
        (["return true"], "True, avec une majuscule", "cellule"),
        (["return Faux"], "False", "cellule"),
        (["return null"], "None", "cellule"),
        (["sqrt(2)"], "from math import sqrt", "orthographe"),
        (["Len(grille)"], "« len » ?", "import "),
        (["grile"], "« grille » ?", "import "),
        (["1 in i"], "in cherche dans", "range"),
        (["for k in comptes.keys: pass"], "parenthèses de son appel", "range"),
        (["a, b = i"], "une seule valeur : un entier", "nombre de variables"),
        (["0.5 ^ 2"], "**", "impossible"),
        (["{}['is empty']"], "clé", "collection vide"),
        (["random.randrange(0)"], "bornes", "collection"),
    ],
)
def test_an_error_gets_its_own_cause(lines, said, unsaid):
    explanation = failure(*lines).explanation
    assert said in explanation
    assert unsaid not in explanation


def test_a_decimal_comma_is_found_in_an_earlier_cell():
    names = run("def f():\n    return 0.5 >= limite", run("limite = 0,45  # le seuil"))
    with pytest.raises(PupilError, match=r"0\.45, et non 0,45"):
        Guarded(names["f"])()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x =\N{NO-BREAK SPACE}1", "espace insécable"),
        ("if x\N{NARROW NO-BREAK SPACE}:\n    pass", "juste après `if x`"),
        ("if x:\n\N{NO-BREAK SPACE}   pass", "au début de la ligne"),
        ("x = 2 × 3", "Écrivez *"),
        ("x = « a »", "guillemet droit"),
        ("x = 1 − 2", "tiret du clavier"),
        ("x = 3 € 2", "le caractère €. (Syntax"),
        ("seuil = 0,05", "0.05, et non 0,05"),
        ("f(seuil=0,3)", "0.3, et non 0,3"),
        ("if x > 0,5:\n    pass", "0.5, et non 0,5"),
        ("if g[i+1,2] > 0\n    pass", "Il manque « : »"),
        ("x = 1\n y = 2", "Retirez des espaces"),
        ("if x:\ny = 2", "décalée de quatre"),
        ("if x:\n    y = 2\n  z = 3", "aucun bloc"),
        ("if x:\n    pass\nelse if y:\n    pass", "s'écrit elif"),
        ("if x:\n    pass\nelse y > 2:\n    pass", "pas de condition"),
        ("if x:\n    pass\ny = 1\nelse:\n    pass", "s'aligne sur son if"),
        ("if x = 1:\n    pass", "écrivez =="),
        ("if g[0] = 1 and y:\n    pass", "écrivez =="),
        ("def f():\n    return x = 1", "écrivez =="),
        ("if f(x=1)\n    pass", "Il manque « : »"),
        ("x + 1 = y", "À gauche de ="),
        ("if x => 1:\n    pass", ">="),
        ("if x && y:\n    pass", "and, or et not"),
        ("if x == '!' or '=>'\n    pass", "Il manque « : »"),
        ("n++", "n += 1"),
        ("If x:\n    pass", "minuscules"),
        ("y = 2x", "2 * n"),
        ("f(1 2)", "virgule"),
        ("x = (1]", "( est refermé par ]"),
        ("x = [1", "jamais refermé"),
        ("x = 'a", "guillemet"),
        ("break", "aucune boucle"),
        ("return 1", "hors de la fonction"),
    ],
)
def test_a_line_that_python_cannot_read(source, said):
    assert said in unreadable(source)
