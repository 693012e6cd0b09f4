"""Contrôle sur le jeu de la vie, après les leçons 7 et 8 : exercice 3.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 4
PALETTE = "vie"
RAPPEL = ["etat_suivant", "compter_voisines", "generation_suivante", "evoluer"]
ORDRE_LIBRE = True

ENONCE = """
Écrivez `naissances(grille)`, qui renvoie la liste des cases `(ligne, colonne)` où une cellule va
naître à la génération suivante, dans l'ordre que vous voulez. Les bords sont morts, et la grille
ne doit pas changer. Vous pouvez appeler `compter_voisines`.

Par exemple, `naissances([[0, 0, 0], [1, 1, 1], [0, 0, 0]])` renvoie `[(0, 1), (2, 1)]`.
"""


def naissances(grille):
    """Renvoie la liste des cases où une cellule va naître."""
    cases = []
    for i in range(len(grille)):
        for j in range(len(grille[0])):
            if grille[i][j] == 0 and compter_voisines(grille, i, j) == 3:
                cases.append((i, j))
    return cases


def avec_les_vivantes(grille):
    cases = [(i, j) for i in range(len(grille)) for j in range(len(grille[0]))]
    return [(i, j) for i, j in cases if compter_voisines(grille, i, j) == 3]


EXERCICE = naissances
CAS = [[[1, 0], [0, 1]], [[1, 1], [1, 0]], [[0, 0, 0], [1, 1, 1], [0, 0, 0]]]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 0, 1], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [[[1, 0, 1]], [[1, 1], [1, 1]], [[1, 0, 1], [1, 0, 1]], [[0, 1], [0, 1], [0, 1]]]
CAS_SECRETS += [[[1, 1, 1], [1, 0, 0]], [[0, 1, 1, 0, 1], [1, 1, 0, 1, 0], [1, 1, 0, 1, 0]]]
CAS_SECRETS += [tirer(lignes, colonnes) for lignes in (3, 4, 5) for colonnes in (3, 4, 6)]

ERREURS = [("fait naître des vivantes", "Seule une cellule morte peut naître.", avec_les_vivantes)]

QUESTIONS = [
    (
        "Pour calculer une génération, un élève parcourt la grille et remplace aussitôt chaque "
        "cellule par son nouvel état. Pourquoi son résultat est-il faux, et que doit-il faire ?",
        "Les cellules suivantes comptent des voisines déjà modifiées, alors que toutes doivent "
        "changer en même temps (1 point). Il faut lire dans l'ancienne grille, et écrire dans une "
        "nouvelle (1 point).",
        2,
    ),
]
