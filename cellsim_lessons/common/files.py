"""Reading the files that users name, and writing without ever replacing their work."""

import errno
import io
import os
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from .french import brief, suggestion

MAX_BYTES = 20 * 2**20
_DRAFT = ".cellsim-brouillon-"
_CAUSES = {
    errno.ENOENT: "ce fichier ou ce dossier n'existe pas",
    errno.EACCES: "l'accès est refusé (droits insuffisants, ou fichier ouvert ailleurs)",
    errno.EPERM: "l'accès est refusé",
    errno.EEXIST: "un fichier porte déjà ce nom",
    errno.EISDIR: "c'est un dossier, pas un fichier",
    errno.ENOTDIR: "ce n'est pas un dossier",
    errno.ENOSPC: "le disque est plein",
    errno.EROFS: "le disque est en lecture seule",
    errno.ENAMETOOLONG: "le nom est trop long",
    # Windows gives it for a bad name, and for any error of its own that has no number here.
    errno.EINVAL: 'le fichier est indisponible, ou son nom contient un signe interdit (<>:"|?*)',
    errno.EILSEQ: "le nom contient un caractère que ce disque refuse",
    errno.EFBIG: "le fichier est trop gros",
    errno.EDQUOT: "votre espace sur ce disque est plein",
    errno.EIO: "le disque ne répond pas, ou il est abîmé",
    errno.EBUSY: "un autre programme s'en sert",
    errno.ENOTEMPTY: "ce dossier n'est pas vide",
    errno.ELOOP: "ce lien tourne en rond",
    errno.EMFILE: "trop de fichiers sont ouverts",
    errno.ENOMEM: "la mémoire manque",
}


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise ValueError(f'Il faut un nom de fichier, tel que "motif.rle", pas {brief(path)}.')
    return Path(os.path.expanduser(path))


def read_bytes(path: Path) -> bytes:
    """Reads one byte past MAX_BYTES at most, which is enough to refuse a file as too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        hint = ""
        if isinstance(error, FileNotFoundError):
            hint = suggestion(path.name, (other.name for other in path.parent.glob("*")))
        raise ValueError(f"Impossible de lire « {path} » : {cause(error)}.{hint}") from None


def create(path: Path, content: bytes) -> bool:
    """Writes `path` unless it exists. A half-written file is removed, or it would pass for work."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True


def save_new(path: str | os.PathLike[str], content: bytes) -> Path:
    """Write a file that a user named, or say in French why not."""
    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        raise ValueError("Il faut un nom de fichier, entre guillemets.")
    target = Path(path).expanduser()
    try:
        created = not target.is_dir() and create(target, content)
    except FileNotFoundError:
        raise ValueError(f"Le dossier « {target.parent} » n'existe pas.") from None
    except OSError as error:
        raise ValueError(f"Impossible d'écrire « {target} » : {cause(error)}.") from None
    if not created:
        raise ValueError(f"« {target} » existe déjà : choisissez un autre nom, ou supprimez-le.")
    return target


def replace_ours(files: Mapping[Path, bytes | None], is_ours: Callable[[Path], bool]) -> None:
    """Writes all of `files`, in order, or none of them. A content of None deletes the file.

    A file that would change and that `is_ours` disowns raises FileExistsError. The new files are
    written beside the old ones, then renamed, so that a full disk or a kill cuts none short.
    """
    old = {path: _held(path) for path in files}
    new = {path: content for path, content in files.items() if content != old[path]}
    for path in new:
        if old[path] is not None and not is_ours(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    try:
        _install(new)
    except BaseException:
        for path in reversed(new):
            with suppress(OSError):
                if _held(path) != old[path]:
                    _install({path: old[path]})
        raise


def remove_drafts(folder: Path) -> None:
    """Removes what a killed `replace_ours` left. No other command may be writing there."""
    for draft in folder.glob(f"{_DRAFT}*"):
        draft.unlink()


def _held(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _install(files: Mapping[Path, bytes | None]) -> None:
    drafts = {}
    try:
        for path, content in files.items():
            if content is not None:
                drafts[path] = path.with_name(f"{_DRAFT}{os.getpid()}-{path.name}")
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path].write_bytes(content)
        for path in files:
            if path in drafts:
                drafts[path].replace(path)
            else:
                path.unlink()
    except OSError as error:  # it would name the draft
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def zipped(files: Iterable[tuple[str, bytes]], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The archive holds no dates, so that the same files make the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files:
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return content.getvalue()


def cause(error: OSError) -> str:
    """The system's own words are English, so an error that is not listed goes by its code."""
    if error.errno is None:  # raised by Python code, with a sentence
        return str(error)
    code = errno.errorcode.get(error.errno, error.errno)
    return _CAUSES.get(error.errno, f"le système a refusé l'opération (code {code})")


def described(error: OSError) -> str:
    """The cause as a sentence, with its file."""
    where = f"« {error.filename} » : " if error.filename else ""
    return f"{where}{cause(error).removesuffix('.')}."
