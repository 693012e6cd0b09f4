"""Le jeu de la vie dans les leçons : motifs, fichiers, grilles finies et univers infini."""

import os
from typing import Any

from ...common.arguments import one_of
from ...common.cells import Cell, is_pair, refuse_pairs
from ...common.errors import plain_errors, warn
from ...common.files import as_path, read_bytes, save_new
from ...common.french import brief, number, plural
from ...common.grids import as_grid
from ...life import Pattern, Rule, Universe, evolve, to_rle
from ...life.cells import cells_of
from ...life.limits import SECONDS
from ...life.motifs import MOTIFS, classic
from ...life.readers import read_quietly
from ...life.rule import rule_of

Grille = list[list[int]]
Regle = str | tuple[str, str]
Taille = int | tuple[int, int] | None

_EDGES = {"morts": "dead", "tore": "wrap"}


@plain_errors
def motif(nom: str, marge: int = 3, taille: Taille = None) -> Grille:
    """La grille d'un motif classique : motif("planeur"). motifs() donne tous les noms.

    marge : le nombre de cases mortes laissées autour du motif.
    taille : à la place de la marge, le côté de la grille où le centrer, ou (lignes, colonnes).
    """
    return _as_lists(classic(nom), marge, taille)


@plain_errors
def motifs() -> dict[str, str]:
    """Les noms que connaît motif(), chacun avec sa famille : {"bloc": "stable", ...}."""
    return {name: entry.family for name, entry in MOTIFS.items()}


@plain_errors
def lire_motif(chemin: str | os.PathLike[str], marge: int = 3, taille: Taille = None) -> Grille:
    """La grille du motif rangé dans un fichier : RLE, .cells, Life 1.05 ou 1.06, dessin en x et _.

    marge et taille : comme pour motif().
    """
    pattern = read_quietly(chemin)
    grid = _as_lists(pattern, marge, taille)
    notes = list(pattern.warnings)
    # A list of lists cannot carry the rule, so the pupil is told.
    if pattern.rule != Rule.parse("Life"):
        where = f", sur {pattern.rule.bounds.describe()}" if pattern.rule.bounds else ""
        notes.append(f'Ce motif est fait pour regle="{pattern.rule}"{where}.')
    for note in notes:
        warn(note)
    return grid


@plain_errors
def enregistrer_motif(
    grille: Any, chemin: str | os.PathLike[str], regle: Regle | None = None
) -> str:
    """Écrit une grille, ou un ensemble de cellules (x, y), dans un fichier RLE. Renvoie son nom.

    Aucun fichier n'est écrasé : pour un autre motif, choisissez un autre nom.
    regle : par défaut celle de l'univers donné, et sinon "B3/S23".
    """
    if isinstance(grille, str | os.PathLike):
        raise ValueError('La grille vient en premier : enregistrer_motif(grille, "motif.rle").')
    content = to_rle(_live_cells(grille), _kept_rule(grille, regle)).encode("utf-8")
    path = as_path(chemin)
    if not path.suffix and not os.path.isdir(path):
        path = path.with_suffix(".rle")
    # A file that already has this content is accepted, so that a cell can be run twice.
    if not (os.path.isfile(path) and read_bytes(path) == content):
        save_new(path, content)
    return str(path)


@plain_errors
def evoluer(
    grille: Any,
    generations: int = 1,
    regle: Regle = "B3/S23",
    bords: str | None = None,
    budget: float = SECONDS,
) -> Grille:
    """Une nouvelle grille : celle-ci, quelques générations plus tard.

    regle : "B3/S23", un nom tel que "HighLife", ou le couple de chaînes (birth, death).
    bords : "morts" (par défaut), ou "tore" pour que les bords opposés se touchent.
    budget : le nombre de secondes au bout duquel le calcul est abandonné.
    """
    if isinstance(grille, set | frozenset | Univers):
        raise ValueError(
            "evoluer() attend une grille, c'est-à-dire une liste de listes. Pour un ensemble de "
            "cellules, écrivez univers(cellules).avancer(n)."
        )
    refuse_pairs(grille)
    edges = None if bords is None else _EDGES[one_of(bords, "bords", [*_EDGES])]
    result: Grille = evolve(grille, rule_of(regle), generations, edges, seconds=budget).tolist()
    return result


class Univers:
    """Un univers infini à une génération donnée. Il ne change jamais : avancer en crée un autre."""

    def __init__(self, universe: Universe) -> None:
        self._universe = universe

    @property
    def generation(self) -> int:
        """Le numéro de la génération, 0 au départ."""
        return self._universe.generation

    @property
    def population(self) -> int:
        """Le nombre de cellules vivantes."""
        return self._universe.population

    @plain_errors
    def avancer(self, generations: int = 1, budget: float = SECONDS) -> "Univers":
        """L'univers tel qu'il sera plus tard. Le calcul est abandonné après `budget` secondes."""
        return Univers(self._universe.advance(generations, seconds=budget))

    @plain_errors
    def cellules(self) -> set[Cell]:
        """L'ensemble des cellules vivantes (x, y)."""
        return self._universe.cells()

    @plain_errors
    def cadre(self) -> tuple[Cell, Cell] | None:
        """Deux coins du plus petit rectangle qui contient tout, ou None si l'univers est vide."""
        return self._universe.bounding_box()

    @plain_errors
    def fenetre(self, coin: Cell, coin_oppose: Cell) -> Grille:
        """La grille que l'on voit entre deux coins (x, y), inclus, donnés dans un ordre libre."""
        result: Grille = self._universe.window(coin, coin_oppose).tolist()
        return result

    def __repr__(self) -> str:
        alive = plural(self.population, "cellule vivante", "cellules vivantes")
        return f"Univers {self._universe.rule}, génération {number(self.generation)} : {alive}"


@plain_errors
def univers(depart: Any, regle: Regle | None = None) -> Univers:
    """Un univers infini : univers(motif("canon")).avancer(10**9).population.

    depart : un ensemble de cellules (x, y), y vers le bas, ou une grille, dont la case
    grille[i][j] devient la cellule (j, i).
    regle : comme pour evoluer(). Si `depart` est déjà un univers, il garde la sienne.
    """
    return Univers(Universe(_live_cells(depart), _kept_rule(depart, regle)))


def _as_lists(pattern: Pattern, margin: int, size: Any) -> Grille:
    if isinstance(size, tuple | list) and len(size) != 2:
        raise ValueError(f"La taille est un nombre ou (lignes, colonnes), pas {brief(size)}.")
    if size is not None and not isinstance(size, tuple | list):
        size = (size, size)
    result: Grille = pattern.grid(margin, size).tolist()
    return result


def _kept_rule(source: object, rule: Regle | None) -> Rule:
    """The rule asked for. By default a universe keeps its own, and anything else takes Life's."""
    if rule is None:
        return source._universe.rule if isinstance(source, Univers) else Rule.parse("Life")
    return rule_of(rule)


def _live_cells(source: Any) -> Any:
    """The cells of a universe, a grid or (x, y) pairs. Lists of 0 and 1 are read as rows."""
    if isinstance(source, Univers):
        return source.cellules()
    if isinstance(source, str):
        raise ValueError(
            f"Il faut une grille ou un ensemble de cellules (x, y), pas le texte {brief(source)}. "
            'Pour un motif classique, écrivez motif("planeur").'
        )
    if isinstance(source, list | tuple):
        if all(isinstance(item, tuple) and len(item) == 2 for item in source):
            return source
    elif not hasattr(source, "ndim"):
        return source
    if getattr(source, "ndim", 2) == 2 and len(source) and all(map(is_pair, source)):
        if any(n not in (0, 1) for pair in source for n in pair):
            return source
        warn(
            "Cette liste est lue comme une grille de deux colonnes. S'il s'agit de cellules "
            "(x, y), donnez un ensemble, comme {(0, 0), (1, 0)}."
        )
    return cells_of(as_grid(source, 2))
