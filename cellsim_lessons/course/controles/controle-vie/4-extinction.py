"""Contrôle sur le jeu de la vie, après les leçons 7 et 8 : exercice 4.

Un fichier à adapter : ses réglages sont décrits dans docs/exercice-perso.md.
"""

import random

FORMAT = 2
POINTS = 5
PALETTE = "vie"
RAPPEL = ["generation_suivante", "evoluer", "vivantes"]

ENONCE = """
Écrivez `extinction(grille, limite)`, qui renvoie le numéro de la première génération, de 0 à
`limite` comprise, où toutes les cellules sont mortes. Si cela n'arrive pas, elle renvoie -1. La
grille reçue est la génération 0, et ne doit pas changer. Vous pouvez appeler `generation_suivante`.

Par exemple, `extinction([[1, 1, 1]], 10)` renvoie 2, et `extinction([[1, 1], [1, 1]], 10)`
renvoie -1.
"""


def extinction(grille, limite):
    """Renvoie la première génération où tout est mort, ou -1 s'il n'y en a pas jusqu'à limite."""
    for generation in range(limite + 1):
        population = 0
        for ligne in grille:
            population += sum(ligne)
        if population == 0:
            return generation
        grille = generation_suivante(grille)
    return -1


def oublie_la_limite(grille, limite):
    return extinction(grille, limite - 1)


EXERCICE = extinction
CAS = [([[1]], 5), ([[1, 1, 1]], 10), ([[1, 1], [1, 1]], 10)]

hasard = random.Random(1)  # Un autre nombre donne d'autres essais secrets.


def tirer(lignes, colonnes):
    return [hasard.choices([0, 0, 1], k=colonnes) for _ in range(lignes)]


CAS_SECRETS = [([[0, 0]], 3), ([[0]], 0), ([[1], [1], [1]], 2), ([[1], [1], [1]], 1)]
CAS_SECRETS += [([[1]], 0)]
CAS_SECRETS += [(tirer(4, colonnes), limite) for colonnes in (3, 4, 5, 6) for limite in (3, 8, 20)]

ERREURS = [
    ("s'arrête une génération trop tôt", "La génération `limite` compte aussi.", oublie_la_limite),
]

QUESTIONS = [
    (
        "Pour une grille, `extinction(grille, 100)` renvoie -1. Peut-on en conclure qu'elle ne "
        "s'éteindra jamais ? Et si l'on constate que sa génération 7 est égale à sa génération 5 ?",
        "Non : elle peut s'éteindre après la génération 100 (1 point). Dans le second cas, oui : "
        "la règle est déterministe, donc les générations 5 et 6 se répètent sans fin (1 point).",
        2,
    ),
]
