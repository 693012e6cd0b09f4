"""Contrôle sur le modèle de Schelling, après les leçons 1 à 3 : exercice 3.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 4
PALETTE = "ville"
RAPPEL = ["dans_la_grille", "voisines", "ressemblance"]
ORDRE_LIBRE = True

ENONCE = """
Un agent est **isolé** si aucun de ses voisins n'a sa couleur, ce qui est aussi le cas s'il n'a pas
de voisin. Écrivez `agents_isoles(grille)`, qui renvoie la liste des cases `(ligne, colonne)` des
agents isolés, dans l'ordre que vous voulez. Vous pouvez appeler `voisines`.

Par exemple, `agents_isoles([[1, 2, 2], [0, 0, 1]])` renvoie `[(0, 0), (1, 2)]`.
"""


def agents_isoles(grille):
    """Renvoie la liste des cases des agents qui n'ont aucun voisin de leur couleur."""
    cases = []
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            autour = [grille[a][b] for a, b in voisines(grille, i, j)]
            if grille[i][j] != 0 and grille[i][j] not in autour:
                cases.append((i, j))
    return cases


def garde_les_vides(grille):
    return agents_isoles([[case + 1 for case in ligne] for ligne in grille])


EXERCICE = agents_isoles
CAS = [[[1, 1]], [[1, 1], [1, 2]], [[1, 2, 2], [0, 0, 1]]]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 0, 1, 2], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [[[2]], [[1, 0, 1]], [[1], [2], [1]], [[1, 2], [2, 1]], [[0, 0], [0, 0]]]
CAS_SECRETS += [[[0]], [[1, 0, 2, 0, 0], [2, 0, 0, 1, 0], [1, 1, 1, 1, 2], [0, 0, 1, 1, 0]]]
CAS_SECRETS += [tirer(lignes, colonnes) for lignes in (2, 4, 5) for colonnes in (3, 4, 6)]

ERREURS = [("prend une case vide pour un agent", "Une case qui vaut 0 est vide.", garde_les_vides)]
