"""Writes what a teacher hands out, what the teacher keeps, and the manifest."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbformat import NotebookNode

from ...common.files import replace_ours, zipped
from ...common.progress import progress
from ...tutor.course import Course
from ...tutor.notebook.reading import notebook_of
from .. import portable
from ..manifest import MANIFEST, manifest
from ..marking.marker import workers
from ..pupil_copy import as_bytes, as_node, without_kept_back
from . import module
from .lesson import Handout
from .printable import executed, printable
from .proof import prove
from .worksheet import worksheet

ZIP, CORRIGES, PRINTS, SOURCES = "eleves.zip", "corriges", "a-imprimer", "exercices"
STANDALONE = "sans-installation"


def _refuse_clashes(folder: Path, handouts: Sequence[Handout]) -> None:
    stems = [handout.stem.casefold() for handout in handouts]
    if twice := [stem for stem in stems if stems.count(stem) > 1]:
        raise ValueError(f"deux notebooks s'appelleraient « {twice[0]} » : renommez l'un d'eux.")
    sealed = {pair for handout in handouts for pair in handout.files.items()}
    if len(dict(sealed)) < len(sealed):
        raise ValueError("deux de vos exercices portent le même nom : renommez l'un d'eux.")
    for name in (ZIP, CORRIGES, PRINTS, STANDALONE, MANIFEST):
        if (folder / name).exists():
            raise ValueError(
                f"« {folder / name} » existe déjà. Choisissez un autre dossier : celui-ci "
                "servira à corriger ce que vous y avez distribué."
            )
    if folder.is_file():
        raise ValueError(f"« {folder} » est un fichier, pas un dossier.")


def write(course: Course, folder: Path, handouts: Sequence[Handout], figures: bool) -> None:
    _refuse_clashes(folder, handouts)
    for handout in handouts:
        prove(course, handout)
    folder.mkdir(parents=True, exist_ok=True)
    files = _for_pupils(course, handouts)
    is_test = any(one.is_test for one in handouts)
    files[MANIFEST] = manifest((one.sheet for one in handouts if one.sheet), is_test)
    if not (folder / SOURCES).exists():  # else it is where the teacher keeps them already
        files |= {f"{SOURCES}/{n}": data for one in handouts for n, data in one.sources.items()}
    with ThreadPoolExecutor(workers()) as pool:
        solved = pool.map(_illustrated if figures else lambda one: as_node(one.corrige), handouts)
        try:
            for handout in progress(handouts, "Mise en page"):
                files |= _documents(course, handout, next(solved))
        finally:
            pool.shutdown(cancel_futures=True)
    # All is made before anything is written: an interruption leaves no half handout.
    replace_ours({folder / name: data for name, data in files.items()}, is_ours=lambda path: False)


def _illustrated(handout: Handout) -> NotebookNode:
    try:
        solved = executed(handout.corrige, handout.files)
    except (RuntimeError, TimeoutError):  # the kernel died, or never answered
        print(
            f"{handout.stem} n'a pas pu être exécuté : ses pages seront sans figures.",
            file=sys.stderr,
        )
        return as_node(handout.corrige)
    for cell in notebook_of(solved).cells:
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in cell.tags:
            print(
                f"Attention : dans le corrigé de {handout.stem}, la cellule "
                f"« {cell.source.strip().splitlines()[0][:60]} » échoue ({errors[0].ename} : "
                f"{errors[0].evalue[:200]}). Elle échouera aussi chez les élèves.",
                file=sys.stderr,
            )
            break
    return solved


def _documents(course: Course, handout: Handout, solved: NotebookNode) -> dict[str, bytes]:
    stem = handout.stem
    title = handout.corrige.heading.lstrip("# ")
    sheet = worksheet(course, handout, without_kept_back(notebook_of(solved)))
    return {
        f"{PRINTS}/{stem}.html": sheet.encode(),
        f"{CORRIGES}/{stem}.html": printable(solved, f"{title} (corrigé)").encode(),
        f"{CORRIGES}/{stem}.ipynb": as_bytes(handout.corrige),
        **{f"{CORRIGES}/{name}": content for name, content in handout.files.items()},
    }


def _for_pupils(course: Course, handouts: Sequence[Handout]) -> dict[str, bytes]:
    notebooks = {f"{one.stem}.ipynb": one.pupils for one in handouts}
    code = [one.pupils.code for one in handouts]
    sealed = {name: content for one in handouts for name, content in one.files.items()}
    withheld = [name for one in handouts for name in one.withheld]
    # The archive keeps its links: it is opened among the kit's lessons, or published with others.
    archived = {name: as_bytes(notebook) for name, notebook in notebooks.items()}
    files = {
        ZIP: zipped((archived | sealed).items()),
        f"{STANDALONE}/{module.NAME}": module.build(course, code, sealed, withheld, notebooks),
    }
    for name, notebook in notebooks.items():
        alone = portable.with_pictures_inline(portable.among(notebook, notebooks))
        files[f"{STANDALONE}/{name}"] = as_bytes(alone)
    return files
