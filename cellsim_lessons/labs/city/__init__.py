"""Schelling's lab."""

from collections.abc import Callable, Sequence
from typing import Any

from ...common.decimal_comma import refusing_decimal_commas
from ...common.errors import plain_errors
from ..opening import Scenes, open_lab
from .model import Cities, Settings


@plain_errors
@refusing_decimal_commas
def labo_schelling(
    pas: Callable[..., Any] | None = None,
    seuil: float = 0.3,
    vide: float = 0.1,
    rouge: float = 0.5,
    bleu: float = 0,
    taille: int = 40,
    graine: int | None = None,
    *,
    vitesse: int | None = None,
    autre_seuil: float | None = None,
    grille: object = None,
    commandes: Sequence[str] | None = None,
    grand: bool = False,
    scenes: Scenes = None,
) -> object:
    """Ouvre le laboratoire de Schelling. Les arguments donnent la position initiale des curseurs.

    pas : votre fonction `pas(grille)` ou `pas(grille, seuil)`, à la place de celle du cours.
    seuil, vide, rouge, bleu : des parts entre 0 et 1 ; les verts prennent le reste.
    graine : un entier, pour retrouver la même ville et les mêmes déménagements.
    vitesse : le nombre de pas par seconde.
    autre_seuil : ajoute une seconde ville, partie de la même grille, avec ce seuil.
    grille : une ville de départ, à la place du tirage au sort.
    commandes : les curseurs à montrer, comme ["seuil"] ; le bouton Réglages déplie les autres.
    grand : de gros caractères, pour un vidéoprojecteur.
    scenes : une liste de dictionnaires, un par bouton, avec un "titre", une "question" et
        les arguments qui changent.
    """
    if commandes is None and grand:
        commandes = ["seuil", "vitesse"]
    settings = Settings(
        pas, seuil, vide, rouge, bleu, taille, graine, vitesse, autre_seuil, grille, commandes
    )
    return open_lab(settings, Cities, _panel, scenes, grand)


def _panel(model: Cities) -> object:
    from .panel import city_panel  # widgets may be missing

    return city_panel(model)
