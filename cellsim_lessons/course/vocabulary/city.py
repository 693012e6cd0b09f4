"""Schelling's engine, under French names."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...common.decimal_comma import refusing_decimal_commas
from ...common.errors import plain_errors
from ...common.french import brief, folded, number, percent, suggestion
from ...common.progress import progress
from ...display.arrays import refuse_unwritten
from ...schelling import City, Ending
from ...schelling.sweep import DEFAULTS, sweep
from .sweep_report import PARAMETERS, Balayage


@dataclass(frozen=True, repr=False)
class Simulation:
    """Une ville menée à son terme. Ressemblances et mécontents sont des parts, de 0 à 1."""

    grille: list[list[int]]
    ressemblance_initiale: float
    ressemblance: float
    mecontents: float
    demenagements: int
    fin: str
    bloquee: bool

    def __repr__(self) -> str:
        return (
            f"Fin : {self.fin}.\n"
            f"Ressemblance moyenne : {percent(self.ressemblance, 1)} "
            f"(au départ : {percent(self.ressemblance_initiale, 1)})\n"
            f"Mécontents : {percent(self.mecontents, 1)}\n"
            f"Déménagements : {number(self.demenagements)}"
        )


@plain_errors
@refusing_decimal_commas
def ville_au_hasard(
    taille: int = 40,
    vide: float = 0.1,
    rouge: float = 0.5,
    bleu: float = 0,
    graine: int | None = None,
) -> list[list[int]]:
    """Une ville carrée, aux effectifs exacts et mélangés : 0 vide, 1 rouge, 2 vert, 3 bleu.

    `vide` est une part des cases ; `rouge` et `bleu` sont des parts des habitants, et les verts
    forment le reste. La même `graine` redonne la même ville.
    """
    grid: list[list[int]] = City.random(taille, vide, rouge, bleu, seed=graine).grid.tolist()
    return grid


@plain_errors
@refusing_decimal_commas
def simuler(grille: Any, seuil: float = 0.3, graine: int | None = None) -> Simulation:
    """Fait déménager les mécontents d'une copie de `grille`, jusqu'à la fin.

    Le résultat donne .grille, .ressemblance, .ressemblance_initiale, .mecontents,
    .demenagements, .fin (une phrase) et .bloquee.
    """
    refuse_unwritten(grille)
    city = City(grille, seuil, graine)
    before = city.mean_likeness
    ending = city.run()
    return Simulation(
        city.grid.tolist(),
        before,
        city.mean_likeness,
        city.unhappy_share,
        city.moves,
        str(ending),
        ending is Ending.STUCK,
    )


@plain_errors
def balayer(
    parametre: str,
    valeurs: Iterable[float],
    repetitions: int = 10,
    graine: int | None = None,
    **fixes: float,
) -> Balayage:
    """Simule `repetitions` villes pour chaque valeur d'un paramètre, puis trace les moyennes.

    Les paramètres sont "seuil", "taille", "vide", "rouge" et "bleu". Ceux qui ne varient pas
    peuvent être fixés : balayer("seuil", [0.3, 0.5], rouge=0.3).
    """
    swept = _english(parametre)
    fixed = {_english(name): value for name, value in fixes.items()}
    watch = partial(progress, label="Simulations")
    points = sweep(swept, valeurs, repetitions, graine, watch, **fixed)
    others = {name: value for name, value in (DEFAULTS | fixed).items() if name != swept}
    return Balayage(swept, points, int(repetitions), others, graine).show()


def _english(name: object) -> str:
    by_french = {parameter.french: english for english, parameter in PARAMETERS.items()}
    if not isinstance(name, str) or folded(name) not in by_french:
        choices = ", ".join(f'"{french}"' for french in by_french)
        raise ValueError(
            f"Paramètre inconnu : {brief(name)}. Au choix, entre guillemets : {choices}."
            + suggestion(str(name), [*by_french, "repetitions", "graine"])
        )
    return by_french[folded(name)]
