"""Lists the files of a folder or a zip. Nothing is unpacked, so nothing can be written astray."""

import io
import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from lzma import LZMAError
from pathlib import Path
from typing import IO, NamedTuple

from ...common.files import cause
from ...common.french import folded, suggestion

MAX_NOTEBOOK = 100 * 2**20
MAX_ARCHIVE = 2 * 2**30
_MAX_FILES = 20_000
_MAX_NESTING = 2
_LITTER = re.compile(r"\..*|~\$.*|__macosx|__pycache__|thumbs\.db|desktop\.ini")
_DAMAGED = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError)


class File(NamedTuple):
    parts: tuple[str, ...]
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    def read(self, size: int = -1) -> bytes:
        """The error is a reason, without a capital."""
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

    def is_notebook(self) -> bool:
        """By its name or, since platforms and pupils rename files, by its first lines."""
        if folded(self.parts[-1]).endswith(".ipynb"):
            return True
        try:
            start = self.read(2000).replace(b"\0", b"")
        except ValueError:
            return False
        return bool(re.match(rb'(?s).{0,3}\s*\{.*"(cells|nbformat)"\s*:', start))


def collect(source: Path, leave_out: Path, stack: ExitStack) -> list[File]:
    """The files of `source` and of the archives in it, in order. `stack` keeps a zip open."""
    if source.is_dir():
        top = _walk(source, leave_out.resolve())
    elif not source.exists():
        others = (path.name for path in source.parent.glob("*"))
        raise ValueError(f"« {source} » n'existe pas.{suggestion(source.name, others)}")
    elif (alone := _on_disk(source, source.parent)).is_notebook():
        top = iter([alone])
    else:
        try:
            archive = stack.enter_context(zipfile.ZipFile(source))
        except _DAMAGED:
            raise ValueError(
                f"« {source} » n'est pas un zip, ou son téléchargement a été coupé. "
                "Il faut un dossier, un zip ou un notebook."
            ) from None
        if _unpacked(archive) > MAX_ARCHIVE:
            raise ValueError(f"« {source} » dépasse {MAX_ARCHIVE >> 30} Go une fois décompressé.")
        top = _members(archive, (), archive.open)
    files, room = [], [MAX_ARCHIVE]
    for file in top:
        for found in _expanded(file, room, _MAX_NESTING):
            files.append(found)
            if len(files) > _MAX_FILES:
                raise ValueError(f"« {source} » contient plus de 20 000 fichiers : est-ce le bon ?")
    return sorted(files, key=lambda file: folded(file.path))


def _walk(root: Path, leave_out: Path) -> Iterator[File]:
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(root, onerror=unreadable.append):
        folders[:] = [
            name
            for name in folders
            if not _is_litter(name) and Path(folder, name).resolve() != leave_out
        ]
        for path in (Path(folder, name) for name in names if not _is_litter(name)):
            if path.is_file() or not path.exists():  # not a pipe, but a broken link is listed
                yield _on_disk(path, root)
    if unreadable:
        raise unreadable[0]


def _on_disk(path: Path, root: Path) -> File:
    parts = tuple(_decoded(os.fsencode(part)) for part in path.relative_to(root).parts)
    return File(parts, path.stat().st_size if path.exists() else 0, lambda: path.open("rb"))


def _expanded(file: File, room: list[int], depth: int) -> Iterator[File]:
    """A pupil's own zip stands for the files in it. `room` is shared by all of them."""
    if not depth or not folded(file.parts[-1]).endswith(".zip"):
        yield file
        return

    def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
        return zipfile.ZipFile(io.BytesIO(file.read())).open(member)

    try:
        archive = zipfile.ZipFile(io.BytesIO(file.read()))
    except _DAMAGED:
        yield file
        return
    members = list(_members(archive, file.parts, open_member))
    if not members or _unpacked(archive) > room[0]:
        yield file
        return
    room[0] -= _unpacked(archive)
    for member in members:
        yield from _expanded(member, room, depth - 1)


def _unpacked(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def _members(
    archive: zipfile.ZipFile,
    inside: tuple[str, ...],
    opener: Callable[[zipfile.ZipInfo], IO[bytes]],
) -> Iterator[File]:
    for member in archive.infolist():
        name = member.filename
        # Without its UTF-8 flag, zipfile reads a name as code page 437, whatever it really is.
        is_guessed = not member.flag_bits & 0x800 and name == member.orig_filename
        name = _decoded(name.encode("cp437" if is_guessed else "utf-8")).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", ".", ".."))
        if parts and not name.endswith("/") and not any(map(_is_litter, parts)):
            yield File(inside + parts, member.file_size, partial(opener, member))


def _is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name.lower()))


def _decoded(name: bytes) -> str:
    """UTF-8, else whichever of the DOS and Windows code pages makes it look more French."""
    try:
        text = name.decode()
    except UnicodeDecodeError:
        readings = [name.decode(page, "replace") for page in ("cp850", "cp1252")]
        text = max(readings, key=lambda t: len(re.findall("[àâäçéèêëîïôöùûüñáíóúœÉÈÇÀÂÊÎÔ]", t)))
    return unicodedata.normalize("NFC", text)
