"""Puts a site in the teacher's folder, replacing only what an earlier build wrote there."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path

from ....common.files import replace_ours

_RECORD = ".cellsim-site.json"  # each file that the last build wrote, with its checksum
_ELSEWHERE = "Choisissez un autre dossier : rien n'a été remplacé."


def check(folder: Path) -> None:
    if folder.is_file():
        raise ValueError(f"« {folder} » est un fichier, pas un dossier.")
    # A new repository has its .git, and a build that failed may have left empty folders.
    if not _recorded(folder) and any("/." not in f"/{name}" for name in _files(folder)):
        raise ValueError(
            f"« {folder} » n'est ni vide, ni un site construit par cellsim. {_ELSEWHERE}"
        )


def publish(site: Path, folder: Path) -> None:
    old, record = _recorded(folder), folder / _RECORD
    new = {name: _checksum(site / name) for name in _files(site)}

    def is_ours(path: Path) -> bool:
        name = path.relative_to(folder).as_posix()
        return path == record or _checksum(path) in (old.get(name), new.get(name))

    # Both builds are recorded first, so that a command that was killed can be run again.
    files: dict[Path, bytes | None] = {record: json.dumps(new | old).encode()}
    files |= {folder / name: None for name in _files(folder) if name in old}
    files |= {folder / name: (site / name).read_bytes() for name in new}
    try:
        replace_ours(files, is_ours)
    except FileExistsError as error:
        raise ValueError(
            f"« {error.filename} » a été modifié ou ajouté à la main. {_ELSEWHERE}"
        ) from None
    replace_ours({record: json.dumps(new).encode()}, is_ours)


def _files(folder: Path) -> Iterator[str]:
    return (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _recorded(folder: Path) -> dict[str, int]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes().replace(b"\r\n", b"\n"))  # Git may change line ends
