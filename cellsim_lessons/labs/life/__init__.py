"""The Life lab."""

from collections.abc import Callable, Sequence
from typing import Any

from ...common.decimal_comma import refusing_decimal_commas
from ...common.errors import plain_errors
from ..opening import Scenes, open_lab
from .model import Life
from .start import Settings


@plain_errors
@refusing_decimal_commas
def labo_vie(
    pas: Callable[..., Any] | None = None,
    motif: object = None,
    regle: str | tuple[str, str] | None = None,
    bords: str = "morts",
    taille: int | None = None,
    densite: float = 0.3,
    graine: int | None = None,
    *,
    vitesse: int | None = None,
    saut: int = 10**9,
    avenir: bool = False,
    commandes: Sequence[str] | None = None,
    grand: bool = False,
    scenes: Scenes = None,
) -> object:
    """Ouvre le laboratoire du jeu de la vie. Les arguments donnent les réglages de départ.

    pas : votre fonction `pas(grille)` ou `pas(grille, birth, death)`, à la place de celle du cours.
    motif : un nom ("planeur"), une grille ou un ensemble de cellules (x, y), placé au centre.
    regle : "B3/S23" (par défaut), un nom tel que "Maze", ou le couple (birth, death).
    bords : "morts", "tore" ou "infini".
    taille : le côté de la grille ; par défaut 40, ou davantage si le motif le demande.
    densite : sans motif, la part de cellules vivantes tirées au sort ; 0 pour une page blanche.
    graine : un entier, pour retrouver le même tirage.
    vitesse : le nombre de générations par seconde.
    saut : dans l'univers infini, la génération où mène le bouton « Y aller ».
    avenir : True pour teinter les cellules qui vont naître ou mourir.
    commandes : celles à montrer, parmi "outils", "fichier", "regle", "voisines", "avenir", "bords",
        "taille", "densite", "vitesse", "vue" et "saut" ; le bouton Réglages déplie les autres.
    grand, scenes : comme pour labo_schelling.
    """
    if commandes is None and grand:
        commandes = ["outils", "voisines", "vitesse", "saut"]
    settings = Settings(
        pas, motif, regle, bords, taille, densite, graine, vitesse, saut, avenir, commandes
    )
    return open_lab(settings, Life, _panel, scenes, grand)


def _panel(model: Life) -> object:
    from .panel import life_panel  # widgets may be missing

    return life_panel(model)
