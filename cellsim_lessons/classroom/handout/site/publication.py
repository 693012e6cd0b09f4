"""Puts a site in the teacher's folder, replacing only what an earlier build wrote there."""

import json
import shutil
import zlib
from pathlib import Path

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
    files = (path for path in site.rglob("*") if path.is_file())
    new = {path.relative_to(site).as_posix(): _checksum(path) for path in files}
    old = _recorded(folder)
    present = [path for path in folder.rglob("*") if path.is_file()]
    ours = {name: p for p in present if (name := p.relative_to(folder).as_posix()) in old | new}
    for name, path in ours.items():
        if _checksum(path) not in (old.get(name), new.get(name)):
            raise ValueError(f"« {path} » a été modifié ou ajouté à la main. {_ELSEWHERE}")
    folder.mkdir(parents=True, exist_ok=True)
    # Written first too, so that an interrupted build can be run again.
    (folder / _RECORD).write_text(json.dumps(new | old), encoding="utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for name in ours.keys() - new.keys():
        ours[name].unlink()
    (folder / _RECORD).write_text(json.dumps(new), encoding="utf-8")


def _recorded(folder: Path) -> dict[str, int]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes().replace(b"\r\n", b"\n"))  # Git may change line ends
