"""Tells whether a pupil's lesson holds work, and whether it is today's edition.

A published lesson carries the fingerprint of its own cells in its metadata, so any later release
can see that it is untouched. Those of release 1.0.0 carry none, and are listed here.
"""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..common.files import read_bytes
from ..tutor.notebook.reading import cells_of, json_of

STAMP = "cellsim_edition"
_RELEASE_1 = {
    "00-bienvenue": "b99f9c7b8dc9518b",
    "01-la-ville": "824c3155e1460dd7",
    "02-les-voisins": "6eebbb8374dad99b",
    "03-demenager": "7f578b9578903cee",
    "04-accelerer": "9495e0be27781e28",
    "05-experiences": "3c6a2e5ef9413080",
    "06-trois-couleurs": "0882f8c26136cc20",
    "07-jeu-de-la-vie": "3ea6f7e40ce59e26",
    "08-bestiaire": "79855154e38410ee",
    "09-regles": "d1e311bef8e07512",
    "10-numpy": "fa8ce60583069528",
    "11-univers-infini": "918eb0b4a205def9",
    "12-le-defi": "716e946a4b034556",
    "amphi": "48a60323a09a3f21",
    "annexe-taquin": "12bb683077a55907",
}


class Edition(NamedTuple):
    stamp: str  # the fingerprint that it had when it was published; empty if that is unknown
    fingerprint: str
    was_run: bool

    @property
    def is_untouched(self) -> bool:
        return self.fingerprint == self.stamp


def fingerprint(sources: Iterable[str]) -> str:
    """Running and saving change none of this, though Maj + Entrée adds an empty cell at the end."""
    texts = [source.strip() for source in sources if source.strip()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def edition_of(path: Path, lesson: str) -> Edition | None:
    """None for a file that cannot be read, and so must be left alone."""
    try:
        content = read_bytes(path)
        cells, notebook = cells_of(content), json_of(content)
    except ValueError:
        return None
    found = fingerprint(cell.source for cell in cells)
    metadata = notebook.get("metadata")
    stamp = str(metadata.get(STAMP, "")) if isinstance(metadata, dict) else ""
    # Only that release gave the checks cells of their own.
    if found == _RELEASE_1.get(lesson) or any("verification" in cell.tags for cell in cells):
        stamp = stamp or _RELEASE_1.get(lesson, "")
    was_run = any(cell.get("execution_count") for cell in notebook.get("cells", ()))
    return Edition(stamp, found, was_run)
