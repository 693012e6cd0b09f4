"""The ready tests, sat by pupils who know only the stated lessons and use what those taught."""

import pytest
from copies import Copy, distribuer, marked, save
from pupil import run

from cellsim_lessons.classroom.handout.homework import homework
from cellsim_lessons.course import COURSE

CELLS = "for i in range(len(grille)) for j in range(len(grille[0]))"
SCHELLING = [
    f"""
def part_de_rouges(grille):
    agents = compter(grille, ROUGE) + compter(grille, VERT)
    return compter(grille, ROUGE) / agents if agents else 0

def voisins_differents(grille, i, j):
    autre = VERT if grille[i][j] == ROUGE else ROUGE
    return [grille[a][b] for a, b in voisines(grille, i, j)].count(autre)

def agents_isoles(grille):
    agents = [(i, j) {CELLS} if grille[i][j] != VIDE]
    return [(i, j) for i, j in agents if ressemblance(grille, i, j, grille[i][j]) == 0]

def reloger(grille, i, j, seuil):
    for a, b in [(i, j) {CELLS} if grille[i][j] == VIDE]:
        if ressemblance(grille, a, b, grille[i][j]) >= seuil:
            grille[a][b], grille[i][j] = grille[i][j], VIDE
            return True
    return False
""",
    f"""
def part_de_rouges(grille):
    cases = sum(grille, [])
    return cases.count(1) / max(cases.count(1) + cases.count(2), 1)

def voisins_differents(grille, i, j):
    autour = [(i + a, j + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    return sum(dans_la_grille(grille, a, b) and grille[a][b] + grille[i][j] == 3 for a, b in autour)

def agents_isoles(grille):
    return [[i, j] {CELLS} if grille[i][j] in (ROUGE, VERT) and not est_heureux(grille, i, j, 0.1)]

def reloger(grille, i, j, seuil):
    for a, b in [(i, j) {CELLS} if not grille[i][j]]:
        grille[a][b] = grille[i][j]
        if est_heureux(grille, a, b, seuil):
            grille[i][j] = VIDE
            return True
        grille[a][b] = VIDE
    return False
""",
]
LIFE = [
    """
def vivantes_par_colonne(grille):
    return [[b for a, b in vivantes(grille)].count(j) for j in range(len(grille[0]))]

def voisines_en_croix(grille, i, j):
    croix = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)]
    return sum(grille[a][b] for a, b in croix if dans_la_grille(grille, a, b))

def naissances(grille):
    return [case for case in vivantes(evoluer(grille)) if case not in vivantes(grille)]

def extinction(grille, limite):
    return next((n for n in range(limite + 1) if vivantes(evoluer(grille, n)) == []), -1)
""",
    f"""
def vivantes_par_colonne(grille):
    return [sum(colonne) for colonne in zip(*grille)]

def voisines_en_croix(grille, i, j):
    return len([1 for a, b in vivantes(grille) if abs(a - i) + abs(b - j) == 1])

def naissances(grille):
    mortes = [(i, j) {CELLS} if grille[i][j] == 0]
    return [(i, j) for i, j in mortes if etat_suivant(0, compter_voisines(grille, i, j)) == 1]

def extinction(grille, limite):
    n = 0
    while any(1 in ligne for ligne in grille):
        if n == limite:
            return -1
        grille, n = generation_suivante(grille), n + 1
    return n
""",
]


@pytest.mark.parametrize(
    ("name", "pupils"),
    [("controle-schelling", SCHELLING), ("controle-vie", LIFE)],
    ids=["city", "life"],
)
def test_right_answers_earn_every_automatic_point(name, pupils, tmp_path, monkeypatch, capsys):
    files = distribuer(tmp_path / "sujet", "--controle", "--sans-figures", "--exercices", name)
    monkeypatch.chdir(save(tmp_path / "eleve", files))
    [blank] = (content for file, content in files.items() if file.endswith(".ipynb"))
    assert b"bleu" not in blank
    copies = {}
    for rank, answers in enumerate(pupils):
        copies[f"{rank}.ipynb"] = copy = Copy(blank).named(["Ana Roux", "Tom Petit"][rank])
        for answer in answers.strip().split("\n\n"):
            start = answer.partition("(")[0]
            copy.write(start, f"{answer}\n{copy.source(start).splitlines()[-1]}")
        run("\n".join(cell["source"] for cell in copy.cells if cell["cell_type"] == "code"))
        assert capsys.readouterr().out.count("réussit 3 essais visibles") == 4
    rows = marked(tmp_path, copies, "--sujet", tmp_path / "sujet" / "sujet.json")
    assert [row["Note"] for row in rows.values()] == ["16", "16"]


def test_blue_agents_are_recalled_where_a_case_has_some():
    assert "bleus" in homework(COURSE, "DM", ["bilan_du_groupe"]).pupils.text
