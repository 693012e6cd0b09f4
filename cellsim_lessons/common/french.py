"""Numbers and values written the French way."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from numbers import Integral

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
    """A count with its noun in agreement: « 1 case », « 3 cases »."""
    return f"{number(count)} {one if abs(count) < 2 else many or one + 's'}"


def brief(value: object) -> str:
    """A user's value, short enough to quote in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "un nombre démesuré"


def folded(text: str) -> str:
    """`text` without case or accents, to compare names as people type them."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def name_key(name: str) -> str:
    """A key to compare names: it is the same for « Zoé Le Gall » and « LE-GALL zoe »."""
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))


def closest(word: str, known: Iterable[str]) -> str:
    """The known word that `word` may be a slip for, or nothing."""
    by_fold = {folded(name): name for name in known}
    close = difflib.get_close_matches(folded(word), by_fold, n=1)
    return by_fold[close[0]] if close else ""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence offering the closest known word, with a leading space, or nothing."""
    close = closest(word, known)
    return f" Vouliez-vous dire « {close} » ?" if close else ""
