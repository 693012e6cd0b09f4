"""Whose copy it is: by its name cell, else by where the platform put it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile

from ...common.french import folded
from ..reading import NotebookCell

Parts = tuple[str, ...]
_MAX_NAME = 80
_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
# The second form is a name typed without its quotes, or with one missing.
_NAME = re.compile(r"""(?m)^[ \t]*NOM[ \t]*=[ \t]*(?:(["'])(.*?)\1[ \t;]*|([^#\n(]*))(?:#.*)?$""")
_SUFFIXES = re.compile(r"(?i)(\.(ipynb|json|txt|zip))+$|\.[a-z0-9]{1,4}$")
_NOISE = re.compile(r"(?i)\(\d+\)|-copy\d+|\bcopie\b( de\b)?|-neuve(-\d+)?|\buntitled\d*")
_GENERIC = ("mes-lecons", "eleves", "copies", "notebooks", "rendu", "devoir", "lecon", "notebook")


def written_name(cells: Sequence[NotebookCell]) -> str:
    for cell in cells:
        for _, quoted, bare in _NAME.findall(cell.source[:5000]) if cell.is_code else ():
            if name := _tidy(
                re.sub(r"\\(['\"])", r"\1", quoted or bare).replace('"', " ").strip("'«»“” ")
            ):
                return name
    return ""


def identity(name: str) -> str:
    """The same for « Zoé Le Gall » and « LE-GALL zoe »."""
    return " ".join(sorted(re.findall(r"[^\W_]+", folded(name))))


def owners(paths: Sequence[Parts], notebooks: Sequence[Parts], titles: Iterable[str]) -> list[str]:
    """A name for each of `paths`, or "" where a path holds nothing but one of `titles`."""
    words = sorted({*titles, *_GENERIC}, key=len, reverse=True)
    patterns = (r"[\W_]+".join(re.findall(r"[^\W_]+", folded(word))) for word in words)
    known = re.compile(rf"(?<![^\W_])({'|'.join(filter(None, patterns))})(?![^\W_])")

    def telling(part: str) -> str:
        text = _NOISE.sub(" ", part)
        same_length = "".join(folded(letter)[:1] or letter for letter in text)
        for found in reversed(list(known.finditer(same_length))):
            text = text[: found.start()] + text[found.end() :]
        return _tidy(text.replace("_", " ")).strip(" -.")

    def stem(parts: Parts) -> str:
        return telling(_SUFFIXES.sub("", parts[-1]))

    levels = zip(*(parts[:-1] for parts in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    stems = defaultdict(set)
    for parts in notebooks:
        stems[parts[:-1]].add(identity(stem(parts)))

    def owner(parts: Parts) -> str:
        if moodle := next(filter(None, map(_MOODLE.match, parts)), None):
            return _tidy(moodle[1])
        folders = [telling(re.sub(r"(?i)\.zip$", "", part)) for part in parts[:-1]]
        own = [*reversed(folders[shared:])]
        # A folder full of differently named notebooks is a class's, not a pupil's.
        names = [stem(parts), *own] if len(stems[parts[:-1]] - {""}) > 2 else [*own, stem(parts)]
        names += reversed(folders[:shared]) if len(notebooks) == 1 else ()
        return next(filter(None, names), "")

    return [*map(owner, paths)]


def _tidy(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name[:500])
    return " ".join(unicodedata.normalize("NFC", printable).split())[:_MAX_NAME]
