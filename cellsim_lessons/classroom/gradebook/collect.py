"""Lists the files of a folder or a zip. No name from an archive is ever used to write a file."""

import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from lzma import LZMAError
from pathlib import Path
from typing import IO, NamedTuple

from ...common.files import cause
from ...common.french import folded, number, suggestion
from ...common.text import decoded
from ...tutor.notebook.reading import PEEK, is_copy
from ..page import is_signed
from .folder import REPORT, RESULT, STORE

MAX_NOTEBOOK = 100 * 2**20
MAX_ARCHIVE = 2 * 2**30
MAX_FILES = 20_000
_MAX_NESTING = 2
_LITTER = re.compile(
    r"(?i)\.(?!ipynb$).*|~\$.*|__macosx|__pycache__|thumbs\.db|desktop\.ini"
    r"|(site|dist)-packages|node_modules|pyvenv\.cfg"
)
_IN_A_VENV = ("bin", "etc", "include", "lib", "lib64", "scripts", "share")
_DAMAGED = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError)


class File(NamedTuple):
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]
    is_copy: bool = False
    problem: str = ""  # with an archive that could not be opened

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def read(self, size: int = -1) -> bytes:
        """The error has no capital, because callers put it after a colon."""
        if size < 0 and self.size > MAX_NOTEBOOK:
            raise ValueError(f"le fichier dépasse {MAX_NOTEBOOK >> 20} Mo")
        try:
            with self.open() as stream:
                # Never unbounded: an archive may lie about the size.
                return stream.read(self.size + 1 if size < 0 else size)
        except OSError as error:
            raise ValueError(cause(error)) from None
        except _DAMAGED:
            raise ValueError("l'archive est abîmée ou protégée par un mot de passe") from None

    def start(self) -> bytes:
        try:
            return self.read(PEEK)
        except ValueError:
            return b""


def collect(source: Path, stack: ExitStack) -> list[File]:
    """The files of `source` and of the archives in it, in order. They last as long as `stack`."""
    if source.is_dir():
        top = _wanted(_walk(source))
    elif not source.exists():
        others = (path.name for path in source.parent.glob("*"))
        raise ValueError(f"« {source} » n'existe pas.{suggestion(source.name, others)}")
    elif is_copy(source.name, (alone := _on_disk(source, source.parent)).start()):
        top = [alone]
    else:
        try:
            archive = stack.enter_context(zipfile.ZipFile(source))
        except _DAMAGED:
            raise ValueError(
                f"« {source} » n'est pas un zip, ou son téléchargement a été coupé. "
                "Il faut un dossier, un zip ou un notebook."
            ) from None
        top = _wanted(_members(archive, ()))
        if sum(file.size for file in top if not _is_archive(file)) > MAX_ARCHIVE:
            raise ValueError(f"« {source} » dépasse {MAX_ARCHIVE >> 30} Go une fois décompressé.")
    if len(top) > MAX_FILES:
        raise ValueError(
            f"« {source} » contient plus de {number(MAX_FILES)} fichiers : est-ce le bon ?"
        )
    scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="cellsim-"))
    files = [found for file in top for found in _expanded(file, scratch, [MAX_ARCHIVE])]
    return sorted(files, key=lambda file: folded(file.path))


def _walk(root: Path) -> Iterator[File]:
    unreadable: list[OSError] = []
    seen = 0
    for folder, folders, names in os.walk(root, onerror=unreadable.append):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        if (seen := seen + len(names)) > 10 * MAX_FILES:  # a whole disk, by mistake
            raise ValueError(f"« {root} » contient trop de fichiers : est-ce le bon dossier ?")
        for path in (Path(folder, name) for name in names):
            if path.is_file() or not path.exists():  # not a pipe, but a broken link is listed
                yield _on_disk(path, root)
    if unreadable:
        raise unreadable[0]


def _on_disk(path: Path, root: Path) -> File:
    parts = tuple(_name(os.fsencode(part)) for part in path.relative_to(root).parts)
    return File(parts, path.stat().st_size if path.exists() else 0, lambda: path.open("rb"))


def _wanted(found: Iterable[File]) -> list[File]:
    """Drops what systems, Python's environments and earlier markings leave among the copies."""
    files = list(found)
    venvs = {file.parts[:-1] for file in files if file.parts[-1] == "pyvenv.cfg"}
    results = {
        file.parts[:-1]
        for file in files
        if file.parts[-1] == STORE or (file.parts[-1] == REPORT and is_signed(file.start()))
    }

    def is_litter(parts: tuple[str, ...], depth: int) -> bool:
        folder, rest = parts[:depth], parts[depth:]
        is_work = len(rest) == 1 and rest[0].endswith(".ipynb")
        return bool(
            _LITTER.fullmatch(rest[0])
            or (folder[-1:] == ("venv",) and not is_work)
            or (folder in venvs and rest[0].lower() in _IN_A_VENV)
            or (folder in results and RESULT.fullmatch("/".join(rest)))
        )

    return [f for f in files if not any(is_litter(f.parts, k) for k in range(len(f.parts)))]


def _is_archive(file: File) -> bool:
    return file.parts[-1].lower().endswith(".zip")


def _expanded(file: File, scratch: str, room: list[int], depth: int = 0) -> list[File]:
    """A pupil's own zip stands for its files. It is read once, and its copies put in `scratch`.

    `room` is what it may still hold once unpacked, with the archives in it.
    """
    if not _is_archive(file):
        file = file._replace(is_copy=is_copy(file.parts[-1], file.start()))
        return [_unpacked(file, scratch) if depth and file.is_copy else file]
    problem = "cette archive est vide, abîmée ou trop grosse"
    if file.size > MAX_ARCHIVE or depth == _MAX_NESTING:
        return [file._replace(problem=problem)]
    try:
        with tempfile.TemporaryFile(dir=scratch) as spool:
            with file.open() as stream:  # seeking inside a compressed member starts it over
                shutil.copyfileobj(stream, spool)
            members = _wanted(_members(zipfile.ZipFile(spool), file.parts))
            if len(members) > MAX_FILES:
                problem = f"cette archive contient plus de {number(MAX_FILES)} fichiers"
            elif members and (size := sum(member.size for member in members)) <= room[0]:
                room[0] -= size
                return [f for one in members for f in _expanded(one, scratch, room, depth + 1)]
    except (OSError, *_DAMAGED):
        pass
    return [file._replace(problem=problem)]


def _unpacked(file: File, scratch: str) -> File:
    try:
        content = file.read()
    except ValueError as error:
        return file._replace(is_copy=False, problem=str(error))
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as target:
        target.write(content)
    return file._replace(open=lambda: Path(target.name).open("rb"))


def _members(archive: zipfile.ZipFile, inside: tuple[str, ...]) -> Iterator[File]:
    for member in archive.infolist():
        name = member.filename
        # Without its UTF-8 flag, zipfile reads a name as code page 437, whatever it really is.
        is_guessed = not member.flag_bits & 0x800 and name == member.orig_filename
        name = _name(name.encode("cp437" if is_guessed else "utf-8")).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", ".", ".."))
        if parts and not name.endswith("/"):
            yield File(inside + parts, member.file_size, partial(archive.open, member))


def _name(written: bytes) -> str:
    """A French Windows zips names in cp850, and macOS in UTF-8 with its accents apart."""
    return unicodedata.normalize("NFC", decoded(written, ["utf_8", "cp850"]))
