"""Writes what a teacher hands out, what the teacher keeps, and the manifest."""

import io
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
from ..pupil_copy import as_bytes, tags
from . import module
from .lesson import Handout
from .printable import executed, printable
from .worksheet import worksheet

ZIP, CORRIGES, PRINTS, SOURCES = "eleves.zip", "corriges", "a-imprimer", "exercices"
STANDALONE = "sans-installation"


def write(folder: Path, handouts: Sequence[Handout], figures: bool) -> None:
    stems = [handout.stem.casefold() for handout in handouts]
    if twice := [stem for stem in stems if stems.count(stem) > 1]:
        raise ValueError(f"deux notebooks s'appelleraient « {twice[0]} » : renommez l'un d'eux.")
    sealed = {pair for handout in handouts for pair in handout.files.items()}
    if len(dict(sealed)) < len(sealed):
        raise ValueError("deux de vos exercices portent le même nom : renommez l'un d'eux.")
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
    if not (folder / SOURCES).exists():  # else it is where the teacher keeps them already
        files |= {f"{SOURCES}/{n}": data for one in handouts for n, data in one.sources.items()}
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
        solved = executed(handout.corrige, handout.files)
    except (RuntimeError, TimeoutError):  # the kernel died, or never answered
        print(
            f"{handout.stem} n'a pas pu être exécuté : ses pages seront sans figures.",
            file=sys.stderr,
        )
        return handout.corrige
    for cell in solved.cells:
        errors = [output for output in cell.get("outputs", ()) if output.output_type == "error"]
        if errors and "raises-exception" not in tags(cell):
            print(
                f"Attention : dans le corrigé de {handout.stem}, la cellule "
                f"« {cell.source.strip().splitlines()[0][:60]} » échoue ({errors[0].ename} : "
                f"{errors[0].evalue[:200]}). Elle échouera aussi chez les élèves.",
                file=sys.stderr,
            )
            break
    return solved


def _documents(handout: Handout, solved: NotebookNode) -> dict[str, bytes]:
    stem = handout.stem
    heading = handout.sheet.heading if handout.sheet else handout.corrige.cells[0].source
    title = heading.partition("\n")[0].lstrip("# ")
    return {
        f"{PRINTS}/{stem}.html": encoded(worksheet(handout.pupils, solved, title)),
        f"{CORRIGES}/{stem}.html": encoded(printable(solved, f"{title} (corrigé)")),
        f"{CORRIGES}/{stem}.ipynb": as_bytes(handout.corrige),
        **{f"{CORRIGES}/{name}": content for name, content in handout.files.items()},
    }


def _standalone(handouts: Sequence[Handout]) -> dict[str, bytes]:
    code = [c.source for one in handouts for c in one.pupils.cells if c.cell_type == "code"]
    sealed = {name: content for one in handouts for name, content in one.files.items()}
    withheld = [name for one in handouts for name in one.withheld]
    return {
        f"{STANDALONE}/{module.NAME}": module.build(code, sealed, withheld),
        **{f"{STANDALONE}/{one.stem}.ipynb": as_bytes(one.pupils) for one in handouts},
    }


def _zipped(handouts: Sequence[Handout]) -> bytes:
    files = {f"{one.stem}.ipynb": as_bytes(one.pupils) for one in handouts}
    files |= {name: data for one in handouts for name, data in one.files.items()}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
