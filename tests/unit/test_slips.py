"""What pupils of the first lessons write, and what they are told."""

import pytest
from pupil import run

from cellsim_lessons.classroom.marking import wire
from cellsim_lessons.course import COURSE
from cellsim_lessons.tutor.checker.observe import observe
from cellsim_lessons.tutor.checker.signs import EARLY_RETURN

START = """
import random
from statistics import mean
from cellsim_lessons import au_besoin, verifier, ville_au_hasard
VIDE, ROUGE, VERT = 0, 1, 2
quartier = [[1, 2], [2, 2]]
for name in "effectifs voisines ressemblance est_heureux".split():
    globals()[name] = au_besoin(name)
"""
COUNT = "n = 0¶for row in {}:¶ for x in row:¶  if {}:¶   {}¶{}return n"
AROUND = "v = [grille[a][b] for a, b in voisines(grille, i, j) if grille[a][b] in (ROUGE, VERT)]"


def written(name, body):
    source = f"def {COURSE.find(name).heading}:¶{body}".replace("¶", "\n ")
    return run(source, run(START))


def told(name, body):
    return str(run(f"result = verifier({name})", written(name, body))["result"])


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("compter", COUNT.format("grille", "x == valeur", "n += 1", " "), "premier passage"),
        ("compter", COUNT.format("grille", "x == valeur", "n =+ 1", ""), "=+ n'augmente pas"),
        (
            "compter",
            COUNT.format("grille", "x == valeur", "n == n + 1", ""),
            "== compare deux valeurs",
        ),
        (
            "compter",
            COUNT.format("grille", "x == valeur or VERT", "n += 1", ""),
            "n'est comparée à rien",
        ),
        (
            "compter",
            COUNT.format("quartier", "x == valeur", "n += 1", ""),
            "Ligne 3 : for row in quartier",
        ),
        ("dans_la_grille", "return 0 <= i < 4 and 0 <= j < 5", "dépendre de grille"),
        (
            "ecart_type",
            "return mean((x - mean(valeurs)) ^ 2 for x in valeurs)",
            "^ n'est pas la puissance",
        ),
        ("est_heureux", "return ressemblance >= seuil", "sans être appelée"),
        ("veut_demenager", "return est_heureux == False", "sans être appelée"),
        # The exception is elsewhere than the slip, so it comes first.
        ("compter", COUNT.format("grile", "x == valeur", "n =+ 1", ""), "« grile » est inconnu"),
        ("est_heureux", "return ressemblance(grille, i, j) >= seuil", "Il en manque 1"),
        ("effectifs", "return int(round(taille * vide), 6)", "int(round(x, 6))"),
        ("creer_ville", "return [].pop()", "déjà vide"),
        ("ecart_type", "return mean([])", "collection vide"),
        ("ressemblance", "return voisines(grille, i, j).count(couleur) / 8", "des positions"),
        ("ressemblances_finales", "return ville_au_hasard(taille, graines[0])", "sans la nommer"),
        ("tirer_mecontent", "return None if table else (0, 0)", "il reste un mécontent"),
    ],
)
def test_a_slip_is_told(name, body, words):
    assert words in told(name, body)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("compter", COUNT.format("grille", "x == valeur", "n += 1; n == n", "")),
        # Blue only comes in lesson 6.
        ("ressemblance", AROUND + "¶return v.count(couleur) / len(v) if v else 0"),
        (
            "tirer_agent",
            "while True:¶ i = random.randrange(len(grille))¶ j = random.randrange(len(grille[0]))"
            "¶ if grille[i][j] in (ROUGE, VERT):¶  return i, j",
        ),
    ],
)
def test_a_right_answer_passes_however_it_reads(name, body):
    assert "est juste" in told(name, body)


def test_marking_carries_the_signs_and_refuses_forged_ones():
    exercise = COURSE.find("compter")
    names = written("compter", COUNT.format("grille", "x == valeur", "n += 1", " "))
    seen = observe(exercise, names["compter"])
    assert wire.observation_from(wire.dumps(seen), exercise).signs == seen.signs
    assert EARLY_RETURN in seen.signs
    for forged in ((3,), [["plus"]], 3):
        assert wire.observation_from(wire.dumps(seen._replace(signs=forged)), exercise) is None


def test_a_function_of_an_earlier_lesson_is_not_taken_for_a_misspelt_variable():
    said = told("table_du_bonheur", "return grille_vide(len(grille), len(grille[0]))")
    assert "grille_vide vient de la leçon 1" in said
    assert "orthographe" not in said
    assert "Vouliez-vous" not in told("table_du_bonheur", "return grilles(grille)")
    assert "vient de la" not in told("grille_vide", "return table_du_bonheur(lignes, colonnes)")
