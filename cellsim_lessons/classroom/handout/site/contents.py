"""What a site holds: lessons of the course, and what `distribuer` made for the pupils."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from ....tutor.checker.sealed import file_name
from ....tutor.course import Course
from ....tutor.notebook.document import Notebook
from ....tutor.notebook.reading import read_notebook
from ... import portable
from ...editions import fingerprint
from ...manifest import MANIFEST, is_of_a_test
from ...pupil_copy import as_bytes
from ...sheets import find_label
from .. import module
from ..module.exercises import defined_in
from ..writer import ZIP


class Contents(NamedTuple):
    notebooks: dict[str, Notebook]  # by file name; the site opens on the first
    annexes: dict[str, bytes]  # the other files that the pupils see
    module: bytes

    @property
    def files(self) -> dict[str, bytes]:
        return self.annexes | {name: as_bytes(one) for name, one in self.notebooks.items()}


class _File(NamedTuple):
    name: str
    content: bytes
    origin: str  # the folder of its handout, or the option that asked for it
    notebook: Notebook | None = None
    withheld: frozenset[str] = frozenset()  # the exercises of a test


def gather(course: Course, lessons: Sequence[Path], handouts: Sequence[Path]) -> Contents:
    found = [_file(path.name, path.read_bytes(), "--lecons", is_test=False) for path in lessons]
    for folder in handouts:
        found += _handed_out(folder)
    _refuse_answers(course, found)
    files = _once_each(found)
    published = [file.name for file in files]
    notebooks = {one.name: portable.among(one.notebook, published) for one in files if one.notebook}
    # Sealed cases go in the module: no pupil can delete them, and Python finds them over http too.
    sealed = _sealed(files)
    annexes = {one.name: one.content for one in files if not (one.notebook or one.name in sealed)}
    sources = _sources(course, [one for one in files if one.withheld], sealed)
    sources |= _sources(course, [one for one in files if not one.withheld], sealed)
    kit = module.packed(course, sources, sealed, notebooks, is_site=True)
    return Contents(notebooks, annexes, kit)


def _handed_out(folder: Path) -> list[_File]:
    """Only the pupils' archive is published, so nothing of the teacher's can be."""
    if folder.name in (ZIP, MANIFEST):
        folder = folder.parent
    for name in (ZIP, MANIFEST):
        if not (folder / name).is_file():
            raise ValueError(
                f"« {folder / name} » n'existe pas. --distribution attend un dossier créé par "
                f"« cellsim distribuer », avec ses fichiers {ZIP} et {MANIFEST}."
            )
    is_test = is_of_a_test(folder / MANIFEST)
    try:
        files = [_file(*member, str(folder), is_test) for member in _members(folder / ZIP)]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        files = []
    if not any(file.notebook for file in files):
        raise ValueError(
            f"« {folder / ZIP} » est abîmé, ou n'a aucun notebook. Refaites cette distribution."
        )
    return files


def _members(path: Path) -> Iterator[tuple[str, bytes]]:
    """A teacher may have added data to the archive, and their system its own hidden files."""
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as scratch:
        for member in archive.infolist():
            file = Path(archive.extract(member, scratch))  # which keeps any name inside the folder
            name = file.relative_to(scratch).as_posix()
            if file.is_file() and "/." not in f"/{name}":
                yield name, file.read_bytes()


def _file(name: str, content: bytes, origin: str, is_test: bool) -> _File:
    if not name.endswith(".ipynb"):
        return _File(name, content, origin)
    notebook = read_notebook(content)
    # The label lists every exercise, even one that the teacher has since taken out of the scale.
    label = find_label(notebook.code)
    entries = label.entries if label and is_test else ()
    withheld = frozenset(entry.removesuffix(".py") for entry in entries)
    return _File(name, content, origin, notebook, withheld)


def _sealed(files: Sequence[_File]) -> dict[str, bytes]:
    return {file.name: file.content for file in files if fnmatch(file.name, file_name("*"))}


def _sources(course: Course, files: Sequence[_File], sealed: dict[str, bytes]) -> dict[str, str]:
    """What the module needs of the course for these notebooks, which are all tests or none."""
    code = [file.notebook.code for file in files if file.notebook]
    used = {name: seal for name, seal in sealed.items() if any(name in text for text in code)}
    return module.sources(course, code, used, {name for one in files for name in one.withheld})


def _refuse_answers(course: Course, files: Sequence[_File]) -> None:
    """Anyone can read a site, its module included: nothing there may define a test's exercise."""
    tests = [file for file in files if file.withheld]
    for file in files:
        if not tests or not file.notebook:
            continue
        sealed = _sealed([one for one in files if one.origin == file.origin])
        code = [cell.source for cell in file.notebook.cells if cell.is_code]
        defined = defined_in([*code, *_sources(course, [file], sealed).values()])
        for test in tests:
            if given := test.withheld & defined - file.withheld:
                raise ValueError(
                    f"le contrôle « {test.origin} » demande {', '.join(sorted(given))}, que les "
                    f"élèves pourraient lire sur ce site à cause de {file.name} ({file.origin}). "
                    "Publiez le contrôle seul, sur un site à part :\n"
                    f'  cellsim site autre-site --distribution "{test.origin}"'
                )


def _once_each(files: Sequence[_File]) -> list[_File]:
    """Two handouts may share a lesson. Case is ignored, as the teacher's disk may ignore it."""
    kept: dict[str, _File] = {}
    for file in files:
        first = kept.setdefault(file.name.casefold(), file)
        if first.name != file.name or _version(first) != _version(file):
            remedy = "refaites l'un sous un autre nom (--titre, pour un devoir)"
            if not file.notebook:
                remedy = "renommez l'un (ou son exercice)"
            raise ValueError(
                f"« {first.origin} » et « {file.origin} » ont chacun leur {file.name}, et un site "
                f"n'a qu'un fichier de ce nom. N'en publiez qu'un, {remedy}, "
                "ou faites deux sites."
            )
    return list(kept.values())


def _version(file: _File) -> str | bytes:
    return fingerprint(file.notebook) if file.notebook else file.content
