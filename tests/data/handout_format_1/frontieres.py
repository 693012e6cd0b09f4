"""Un exercice ajouté par l'enseignant : voir docs/exercice-perso.md."""

FORMAT = 1

ENONCE = """
Écrivez `frontieres(grille)`, qui renvoie le nombre de **frontières** de la ville : les paires
d'agents de couleurs différentes qui se touchent par un côté. Une case vide ne forme aucune
frontière, et chaque paire ne compte qu'une fois.

Par exemple, la ville `[[1, 2], [0, 1]]` a 2 frontières.
"""


def frontieres(grille):
    """Renvoie le nombre de paires d'agents de couleurs différentes qui partagent un côté."""
    return sum(a != b and a != 0 and b != 0 for a, b in paires(grille))


def paires(grille):
    colonnes = list(zip(*grille, strict=True))
    return [(rang[k], rang[k + 1]) for rang in [*grille, *colonnes] for k in range(len(rang) - 1)]


def compte_les_vides(grille):
    return sum(a != b for a, b in paires(grille))


EXERCICE = frontieres

# Du plus petit au plus grand : l'élève voit le premier essai qui échoue.
CAS = [
    [[1, 1]],
    [[1, 2]],
    [[1], [2]],
    [[1, 0]],
    [[1, 2], [0, 1]],
    [[1, 2, 1], [2, 1, 2]],
    [[1, 1, 0, 2], [2, 1, 2, 2], [0, 3, 1, 0]],
]

INDICES = [
    "Comparez chaque case à deux voisines seulement : celle de droite et celle du dessous.",
    "La dernière colonne n'a pas de voisine à droite, ni la dernière ligne en dessous.",
]

ERREURS = [
    ("compte les cases vides", "Une frontière sépare deux agents.", compte_les_vides),
    (
        "compte chaque frontière deux fois",
        "La paire (a, b) et la paire (b, a) sont la même frontière.",
        lambda grille: 2 * frontieres(grille),
    ),
]

POINTS = 2
PALETTE = "ville"
