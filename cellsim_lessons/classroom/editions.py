"""Tells whether a pupil's lesson holds work, and whether it is today's edition.

A published lesson carries the fingerprint of its own cells in its metadata, so any later release
can see that it is untouched.
"""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from ..common.files import read_bytes
from ..tutor.notebook.document import Notebook
from ..tutor.notebook.reading import read_notebook
from . import old_files

STAMP = "cellsim_edition"


class Edition(NamedTuple):
    stamp: str  # the fingerprint that it had when it was published; empty if that is unknown
    fingerprint: str
    was_run: bool

    @property
    def is_untouched(self) -> bool:
        return self.fingerprint == self.stamp


def fingerprint(notebook: Notebook) -> str:
    """Running and saving change none of this, though Maj + Entrée adds an empty cell at the end."""
    texts = [cell.source.strip() for cell in notebook.cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def edition_of(path: Path) -> Edition | None:
    """None for a file that cannot be read, and so must be left alone."""
    try:
        notebook = read_notebook(read_bytes(path))
    except ValueError:
        return None
    found = fingerprint(notebook)
    stamp = str(notebook.metadata.get(STAMP, "")) or old_files.stamp_of(notebook, found)
    return Edition(stamp, found, any(cell.was_run for cell in notebook.cells))
