"""Puts a site in the teacher's folder, replacing only what an earlier build wrote there."""

import json
import zlib
from pathlib import Path

from ....common.files import replace_ours

_RECORD = ".cellsim-site.json"  # each file that the last build wrote, with its checksum
_ELSEWHERE = "Choisissez un autre dossier : rien n'a été remplacé."


def check(folder: Path) -> None:
    if folder.is_file():
        raise ValueError(f"« {folder} » est un fichier, pas un dossier.")
    if not _recorded(folder) and any(folder.glob("[!.]*")):  # a new repository has its .git
        raise ValueError(
            f"« {folder} » n'est ni vide, ni un site construit par cellsim. {_ELSEWHERE}"
        )


def publish(site: Path, folder: Path) -> None:
    built, present, record = _files(site), _files(folder), folder / _RECORD
    old, new = _recorded(folder), {name: _checksum(path) for name, path in built.items()}

    def is_ours(path: Path) -> bool:
        name = path.relative_to(folder).as_posix()
        return path == record or _checksum(path) in (old.get(name), new.get(name))

    # Both builds are recorded first, so that a command that was killed can be run again.
    files: dict[Path, bytes | None] = {record: json.dumps(new | old).encode()}
    files |= {path: None for name, path in present.items() if name in old}
    files |= {folder / name: path.read_bytes() for name, path in built.items()}
    try:
        replace_ours(files, is_ours)
    except FileExistsError as error:
        raise ValueError(
            f"« {error.filename} » a été modifié ou ajouté à la main. {_ELSEWHERE}"
        ) from None
    replace_ours({record: json.dumps(new).encode()}, is_ours)


def _files(folder: Path) -> dict[str, Path]:
    return {p.relative_to(folder).as_posix(): p for p in folder.rglob("*") if p.is_file()}


def _recorded(folder: Path) -> dict[str, int]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes().replace(b"\r\n", b"\n"))  # Git may change line ends
