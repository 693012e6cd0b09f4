"""People's names, as pupils, platforms and lists write them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ...common.french import folded
from ...tutor.notebook.document import NotebookCell

_MAX_NAME = 80
# The second form is a name typed without its quotes, or with one missing.
_NAME = re.compile(r"""(?m)^[ \t]*NOM[ \t]*=[ \t]*(?:(["'])(.*?)\1[ \t;]*|([^#\n(]*))(?:#.*)?$""")
# Moodle drops the apostrophe from a folder's name.
_SPELLING = str.maketrans({"'": "", "’": "", "œ": "oe", "æ": "ae"})


def written_name(cells: Sequence[NotebookCell]) -> str:
    for cell in cells:
        for _, quoted, bare in _NAME.findall(cell.source[:5000]) if cell.is_code else ():
            if name := tidy(
                re.sub(r"\\(['\"])", r"\1", quoted or bare).replace('"', " ").strip("'«»“” ")
            ):
                return name
    return ""


def tidy(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name[:500])
    return " ".join(unicodedata.normalize("NFC", printable).split())[:_MAX_NAME]


@lru_cache(4096)
def words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", folded(name).translate(_SPELLING)))


def slug(text: str) -> str:
    """`text` made fit to be a file's name on any system."""
    return "-".join(re.findall(r"[a-z0-9]+", folded(text)))[:100] or "copie"


@lru_cache(4096)
def _spellings(name: str) -> frozenset[str]:
    found = words(name)
    turns = ("".join(found[k:] + found[:k]) for k in range(len(found)))
    return frozenset({" ".join(sorted(found)), *turns} - {""})


def same(one: str, other: str) -> bool:
    """True of « Zoé Le Gall », « LE-GALL zoe » and « Legall Zoé »."""
    return not _spellings(one).isdisjoint(_spellings(other))


def shortens(short: str, whole: str) -> bool:
    """True of « Zoé » or « Zoé L. » for « Zoé Le Gall »."""
    given, full = set(words(short)), set(words(whole))
    initials = {word[0] for word in full - given if word.isalpha()}
    return any(len(word) > 1 for word in given & full) and given <= full | initials


def agree(one: str, other: str) -> bool:
    return same(one, other) or shortens(one, other) or shortens(other, one)


def candidates(name: str, known: Sequence[str]) -> list[int]:
    """The places in `known` of those whom `name` may mean."""
    exact = [k for k, other in enumerate(known) if same(name, other)]
    return exact or [k for k, other in enumerate(known) if agree(name, other)]


def split(names: str, freely: bool = False) -> list[str]:
    """Splits « A et B ». A comma may stand inside one name, so it splits only if `freely`."""
    between = r"(?i)\s+(?:et|avec)\s+|&"
    if freely:
        between += r"|[,;/+]|\s-\s"
    return [part.strip() for part in re.split(between, names) if words(part)]
