"""Reading the files that users name, and writing without ever replacing their work."""

import errno
import os
from pathlib import Path

from .french import brief, suggestion

MAX_BYTES = 20 * 2**20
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
}


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise ValueError(f'Il faut un nom de fichier, tel que "motif.rle", pas {brief(path)}.')
    return Path(os.path.expanduser(path))


def read_bytes(path: Path) -> bytes:
    """The file, or just enough of it for `text_of` to refuse it as too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        hint = ""
        if isinstance(error, FileNotFoundError):
            hint = suggestion(path.name, (other.name for other in path.parent.glob("*")))
        raise ValueError(f"Impossible de lire « {path} » : {cause(error)}.{hint}") from None


def create(path: Path, content: bytes) -> bool:
    """Write `path` unless it exists. A failed write leaves no stump to be taken for work."""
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


def cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0, error.strerror or str(error))
