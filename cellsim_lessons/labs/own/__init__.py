"""The lab for any automaton on a grid."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ...common.errors import plain_errors
from ..opening import open_lab
from ..stepper import refuse_namesakes
from .model import Automaton, Settings


@plain_errors
def labo(
    pas: Callable[..., Any],
    grille: object,
    palette: object = None,
    curseurs: Mapping[str, Sequence[float]] | None = None,
    graine: int | None = None,
    *,
    vitesse: int | None = None,
    grand: bool = False,
    **reglages: Any,
) -> object:
    """Ouvre un laboratoire pour votre automate : labo(pas, grille, curseurs={"p": (0, 1)}).

    pas : votre fonction. Elle renvoie la grille suivante, ou modifie celle qu'elle reçoit.
    grille : la grille de départ, dont les cases valent 0, 1, 2… (16 états au plus).
    palette : une couleur par état, ["blanc", "vert"], ou avec leurs noms, {"sol": "blanc", ...}.
    curseurs : pour chaque paramètre de `pas` à régler, (minimum, maximum) ou
        (minimum, maximum, écart entre deux positions).
    graine : un entier, pour retrouver les mêmes tirages du module `random`.
    vitesse : le nombre de pas par seconde.
    grand : de gros caractères, pour un vidéoprojecteur.
    Les autres réglages, comme p=0.6, sont transmis à `pas`, et placent leur curseur.
    """
    refuse_namesakes(
        pas, labo, palette=palette, curseurs=curseurs, graine=graine, vitesse=vitesse, grand=grand
    )
    settings = Settings(pas, grille, palette, curseurs, graine, vitesse, reglages)
    return open_lab(settings, Automaton, _panel, None, grand)


def _panel(model: Automaton) -> object:
    from .panel import automaton_panel  # widgets may be missing

    return automaton_panel(model)
