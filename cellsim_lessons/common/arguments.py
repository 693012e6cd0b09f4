"""Checks on the numbers and words that users type."""

import math
from collections.abc import Sequence
from numbers import Integral, Real

from .french import brief, folded, number, suggestion


def share(value: object, name: str) -> float:
    """`value` as a number from 0 to 1. `name` opens the error: « Le seuil »."""
    rule = f"{name} doit être un nombre entre 0 et 1"
    if isinstance(value, str):
        raise ValueError(
            f"{rule}, pas le texte {brief(value)}. "
            "Écrivez-le sans guillemets et avec un point, par exemple 0.3."
        )
    if isinstance(value, tuple):
        raise ValueError(f"{rule}. En Python, la virgule décimale s'écrit avec un point : 0.3.")
    if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value <= 100:
        raise ValueError(f"{rule}, pas {brief(value)}.")
    result = float(value)
    if result > 1 and not math.isclose(result, 1):
        raise ValueError(
            f"{rule}, pas {number(result)}. Pour {number(result)} %, écrivez {result / 100:g}."
        )
    return min(result, 1.0)


def whole(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """`value` as an integer within bounds. `name` opens the error: « La taille »."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} doit être un nombre entier, pas {brief(value)}.")
    result = int(value)
    if result < least:
        raise ValueError(f"{name} doit valoir au moins {number(least)}, pas {brief(result)}.")
    if most is not None and result > most:
        raise ValueError(f"{name} ne peut pas dépasser {number(most)} (reçu : {brief(result)}).")
    return result


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else whole(seed, "La graine")


def one_of(value: object, name: str, words: Sequence[str]) -> str:
    """`value` among `words`, whatever its case and accents. `name` opens the error: « bords »."""
    word = folded(str(value))
    if word not in words:
        *first, last = (f'"{each}"' for each in words)
        raise ValueError(
            f"{name} vaut {', '.join(first)} ou {last}, pas {brief(value)}."
            + suggestion(word, words)
        )
    return word
