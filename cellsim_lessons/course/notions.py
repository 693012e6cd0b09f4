"""The definitions that the « Rappel » of a homework may give, by the names that exercises use."""

from collections.abc import Iterable, Sequence

from ..tutor.assignment import Assignment
from ..tutor.checker.model import Exercise
from ..tutor.checker.values import is_grid
from ..tutor.course import Course
from ..tutor.notebook.needs import closure

NOTIONS = {
    "grid": "Une grille est une liste de listes : `grille[i][j]` est la case de la ligne `i` et "
    "de la colonne `j`, numérotées à partir de 0.",
    "city": "Dans une ville, une case vaut 0 si elle est vide. Sinon, un **agent** y habite, et "
    "elle porte sa couleur : 1 pour rouge, 2 pour vert.",
    "blue": "Il y a aussi des agents bleus, qui valent 3.",
    "life": "Dans le jeu de la vie, chaque case abrite une **cellule**, qui vaut 1 si elle est "
    "vivante et 0 si elle est morte.",
    "universe": "Dans un univers infini, on ne garde que l'ensemble des cellules vivantes `(x, "
    "y)`, avec x vers la droite et y vers le bas.",
    "around": "Les **voisines** d'une case sont les cases qui la touchent par un côté ou par un "
    "coin : il y en a 8 au plus.",
    "neighbours": "Les **voisins** d'un agent sont les habitants des cases voisines.",
    "likeness": "La **ressemblance** d'un agent est la part de ses voisins qui ont sa couleur, ou "
    "0 s'il n'a pas de voisin.",
    "happy": "Un agent est **heureux** si sa ressemblance est supérieure ou égale au **seuil**, "
    "et **mécontent** sinon.",
    "suitable": "Une case **convenable** est une case vide où la ressemblance de l'agent atteint "
    "le seuil.",
    "table": "La **table du bonheur** a la forme de la grille. Elle contient `True` pour un agent "
    "heureux, `False` pour un mécontent et `None` pour une case vide.",
    "district": "Deux cases sont **liées** si elles ont la même couleur et se touchent par un "
    "côté. Un **quartier** réunit les agents que l'on atteint en passant de case liée en case "
    "liée.",
    "simulate": "`ville_au_hasard(taille, graine=1)` crée une ville. `simuler(ville, seuil, "
    "graine=1)` la mène à son terme, et `.ressemblance` donne la ressemblance moyenne de son "
    "résultat.",
    "conway": "À chaque **génération**, toutes les cellules changent en même temps. Avec la règle "
    "de Conway, une morte naît si elle a 3 voisines vivantes, et une vivante survit si elle en a "
    "2 ou 3.",
    "dead_edges": "Avec des **bords morts**, rien ne vit hors de la grille.",
    "rule": "Une règle tient en deux chaînes de 9 caractères. Une cellule morte qui a `n` "
    'voisines vivantes naît si `birth[n]` vaut `"1"` ; une vivante survit si `death[n]` vaut '
    '`"1"`.',
    "evolve": "`evoluer(grille)` renvoie la génération suivante dans une nouvelle grille, et "
    "`evoluer(grille, 10)` avance de 10 générations.",
    "period": "La **période** d'un motif est le nombre de générations qu'il met à reprendre sa "
    "forme.",
    "taquin": "Une **position** du taquin est un tuple de lignes, où 0 désigne le trou. Le taquin "
    "est **rangé** quand ses pièces se lisent dans l'ordre, avec le trou en dernier.",
}
# A definition that uses the words of another brings that one along.
_BUILDS_ON = {
    "city": ["grid"],
    "neighbours": ["around"],
    "likeness": ["neighbours"],
    "happy": ["likeness"],
    "table": ["happy"],
    "conway": ["around"],
}
_BLUE = 3
_OF_PALETTE = {"ville": ["city"], "vie": ["grid", "life"], "taquin": ["taquin"]}


def recalled(course: Course, assignments: Sequence[Assignment]) -> list[str]:
    """The definitions that these statements need, except those that one of them gives."""
    exercises = [assignment.exercise for assignment in assignments]
    needed = _needed(exercises)
    # A teacher's file lists no notions, so it also takes those of the exercises in its RAPPEL.
    # Only its PALETTE says what its cells hold: `voisines` may serve in Life too.
    lent = [course.named(name) for one in exercises if not one.lesson for name in one.lent]
    needed |= _needed(lent) - {"city", "life"}
    if any("evoluer" in one.may_use for one in exercises if not one.lesson):
        needed.add("evolve")
    if "city" in needed and any(map(_has_blue_agents, exercises)):
        needed.add("blue")
    needed -= {name for exercise in exercises for name in exercise.defines}
    return [text for name, text in NOTIONS.items() if name in needed]


def _has_blue_agents(exercise: Exercise) -> bool:
    grids = [value for case in exercise.cases for value in case if is_grid(value)]
    return exercise.palette == "ville" and any(_BLUE in row for grid in grids for row in grid)


def _needed(exercises: Iterable[Exercise]) -> set[str]:
    """An exercise that lists no notions needs the basic ones of its palette."""
    names: list[str] = []
    for exercise in exercises:
        names += exercise.notions or _OF_PALETTE.get(exercise.palette or "", ())
        names += exercise.defines
    return set(closure(names, lambda name: _BUILDS_ON.get(name, ())))
