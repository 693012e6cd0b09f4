"""Writes what a teacher hands out, what the teacher keeps, and the manifest."""

import copy
import io
import re
import sys
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbformat import NotebookNode

from ...common.files import save_new
from ...common.progress import progress
from .. import sheets
from ..marking.marker import workers
from ..page import encoded
from ..pupil_copy import as_bytes, published
from . import module
from .homework import Handout, read_corrige
from .printable import executed, printable, with_figures

ZIP, CORRIGES, PRINTS = "eleves.zip", "corriges", "a-imprimer"
STANDALONE = "sans-installation"
_CHECK = re.compile(r"(?m)^(verifier\(.*)\)$")


def lesson(stem: str) -> Handout:
    corrige = read_corrige(stem)
    return Handout(stem, sheets.course().get(stem), corrige, published(corrige), {})


def without_hints(handout: Handout) -> Handout:
    def stripped(notebook: NotebookNode) -> NotebookNode:
        notebook = copy.deepcopy(notebook)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.source = _CHECK.sub(r"\1, indices=False)", cell.source)
        return notebook

    return handout._replace(corrige=stripped(handout.corrige), pupils=stripped(handout.pupils))


def write(folder: Path, handouts: Sequence[Handout], figures: bool) -> None:
    for name in (ZIP, CORRIGES, PRINTS, STANDALONE, sheets.MANIFEST):
        if (folder / name).exists():
            raise ValueError(
                f"« {folder / name} » existe déjà. Choisissez un autre dossier : celui-ci "
                "servira à corriger ce que vous y avez distribué."
            )
    if folder.is_file():
        raise ValueError(f"« {folder} » est un fichier, pas un dossier.")
    folder.mkdir(parents=True, exist_ok=True)
    # All is made before anything is written: an interruption leaves no half handout.
    files = {
        ZIP: _zipped(handouts),
        sheets.MANIFEST: sheets.manifest(h.sheet for h in handouts if h.sheet),
        **_standalone(handouts),
    }
    with ThreadPoolExecutor(workers()) as pool:
        solved = pool.map(_illustrated if figures else lambda one: one.corrige, handouts)
        try:
            for handout in progress(handouts, "Mise en page"):
                files |= _documents(handout, next(solved))
        finally:
            pool.shutdown(cancel_futures=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        save_new(folder / name, content)


def _illustrated(handout: Handout) -> NotebookNode:
    try:
        return executed(handout.corrige, handout.files)
    except (RuntimeError, TimeoutError):  # the kernel died, or never answered
        print(
            f"{handout.stem} n'a pas pu être exécuté : ses pages seront sans figures.",
            file=sys.stderr,
        )
        return handout.corrige


def _documents(handout: Handout, solved: NotebookNode) -> dict[str, bytes]:
    stem, title = handout.stem, handout.corrige.cells[0].source.partition("\n")[0].lstrip("# ")
    return {
        f"{PRINTS}/{stem}.html": encoded(printable(with_figures(handout.pupils, solved), title)),
        f"{CORRIGES}/{stem}.html": encoded(printable(solved, f"{title} (corrigé)")),
        f"{CORRIGES}/{stem}.ipynb": as_bytes(handout.corrige),
        **{f"{CORRIGES}/{name}": content for name, content in handout.files.items()},
    }


def _standalone(handouts: Sequence[Handout]) -> dict[str, bytes]:
    code = [c.source for one in handouts for c in one.pupils.cells if c.cell_type == "code"]
    sealed = {name: content for one in handouts for name, content in one.files.items()}
    return {
        f"{STANDALONE}/{module.NAME}": module.build(code, sealed),
        **{f"{STANDALONE}/{one.stem}.ipynb": as_bytes(one.pupils) for one in handouts},
    }


def _zipped(handouts: Sequence[Handout]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for handout in handouts:
            for name, data in {
                f"{handout.stem}.ipynb": as_bytes(handout.pupils),
                **handout.files,
            }.items():
                archive.writestr(name, data)
    return content.getvalue()
