"""Numbers and values written the French way, and the checks on numbers that users type."""

import difflib
import math
import reprlib
import unicodedata
from collections.abc import Iterable
from numbers import Integral, Real

NBSP = "\N{NO-BREAK SPACE}"


def number(value: float, digits: int | None = None) -> str:
    """1234.5 as « 1 234,5 ». Without `digits`, as many decimals as needed, up to six."""
    if isinstance(value, Integral) and not digits:
        text = f"{int(value):,}"
    elif digits is None:
        text = f"{value:,.6f}".rstrip("0").rstrip(".")
    else:
        text = f"{value:,.{digits}f}"
    return text.replace(",", NBSP).replace(".", ",")


def percent(value: float, digits: int = 0) -> str:
    return f"{number(100 * value, digits)}{NBSP}%"


def plural(count: int, one: str, many: str = "") -> str:
    """« 1 case », « 3 cases »."""
    return f"{number(count)} {one if abs(count) < 2 else many or one + 's'}"


def brief(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "un nombre démesuré"


def folded(text: str) -> str:
    """Without case or accents, to compare names as people type them."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the closest known word, with a leading space, or nothing."""
    by_fold = {folded(name): name for name in known}
    close = difflib.get_close_matches(folded(word), by_fold, n=1)
    return f" Vouliez-vous dire « {by_fold[close[0]]} » ?" if close else ""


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
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise ValueError(f"{rule}, pas {brief(value)}.")
    if value < 0 or not value <= 100:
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
