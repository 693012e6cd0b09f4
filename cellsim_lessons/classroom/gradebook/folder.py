"""The results folder: which files are ours, and replacing them all or not at all."""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ...common.files import replace_ours
from .book import digest

TABLE, CLASS, REPORT, WORKBOOK = "notes.csv", "classe.csv", "rapport.html", "correction.xlsx"
STORE, PAGES, MOODLE, ASIDE = "donnees.cellsim", "eleves", "moodle", "anciens"
FIXED = (STORE, WORKBOOK, TABLE, REPORT)
# Any path that a results folder may hold.
RESULT = re.compile(
    rf"{'|'.join(map(re.escape, FIXED))}|classe(-\d+)?\.csv|{PAGES}/[^/]+\.html"
    rf"|{MOODLE}/[^/]+-(notes|retours)(-\d+)?\.(csv|zip)|{ASIDE}/\d{{4}}-\d\d-\d\d_.*"
)


def lock_on(workbook: Path) -> Path | None:
    """The file that LibreOffice or Excel leaves beside a workbook while it is open."""
    marks = (f".~lock.{workbook.name}#", f"~${workbook.name}")
    return next((path for path in map(workbook.with_name, marks) if path.exists()), None)


class Draft:
    """New results, held until `commit`. `before` lists the old ones, with their digests."""

    def __init__(self, folder: Path, before: Mapping[str, str]) -> None:
        self.files: dict[str, bytes] = {}
        self.written: dict[str, str] = {}  # the digests of those files, and of the kept ones
        self._folder = folder
        self._before = {
            name: known
            for name, known in {STORE: "", **before}.items()
            if RESULT.fullmatch(name) and ".." not in name and (folder / name).is_file()
        }

    def write(self, name: str, content: bytes) -> str:
        name = name if name in FIXED else self._free(name)
        self.files[name], self.written[name] = content, digest(content)
        return name

    def keep(self, name: str) -> None:
        self.written[name] = self._before.pop(name)

    def commit(self, store: bytes, keep_all: bool) -> tuple[Path, list[str]]:
        """Returns where old files were set aside, and which: all, or those edited by hand."""
        old = {name: self._digest(name) for name in self._before}
        edited = [name for name in old if old[name] != self._before[name] and name != STORE]
        saved = sorted(old if keep_all else edited)
        aside = self._folder / self._free(f"{ASIDE}/{datetime.now():%Y-%m-%d_%Hh%M}")
        # The store goes first: if the command is killed, it still lists every new file as ours.
        files: dict[str, bytes | None] = {STORE: store, **self.files}
        files |= {name: None for name in old if name not in files}
        try:
            for name in saved:
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._folder / name, aside / name)
            paths = {self._folder / name: content for name, content in files.items()}
            replace_ours(paths, is_ours=lambda path: True)  # any other has just been set aside
        except BaseException:
            with suppress(OSError):
                if all(self._digest(name) == old[name] for name in saved):
                    shutil.rmtree(aside)
                    aside.parent.rmdir()
            raise
        return aside, saved

    def _free(self, name: str) -> str:
        """`name`, numbered if a file that is not ours, or another new one, bears it."""
        (stem, suffix), rank = os.path.splitext(name), 1
        while name in self.written or (
            name not in self._before and os.path.lexists(self._folder / name)
        ):
            rank += 1
            name = f"{stem}-{rank}{suffix}"
        return name

    def _digest(self, name: str) -> str:
        return digest((self._folder / name).read_bytes())
