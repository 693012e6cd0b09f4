"""The results folder: which files are ours, and replacing them all or not at all."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from ..old_files import pages_listed_in
from ..page import is_signed
from .book import digest

TABLE, CLASS, REPORT, WORKBOOK = "notes.csv", "classe.csv", "rapport.html", "correction.xlsx"
STORE, PAGES, MOODLE, ASIDE = "donnees.cellsim", "eleves", "moodle", "anciens"
FIXED = (STORE, WORKBOOK, TABLE, REPORT)
# Any path that a results folder may hold.
RESULT = re.compile(
    rf"{'|'.join(map(re.escape, FIXED))}|classe(-\d+)?\.csv|{PAGES}/[^/]+\.html"
    rf"|{MOODLE}/[^/]+-(notes|retours)(-\d+)?\.(csv|zip)|{ASIDE}/\d{{4}}-\d\d-\d\d_.*"
)
_DRAFT = ".brouillon"


def is_from_release_1(folder: Path) -> bool:
    """It kept no STORE."""
    report = folder / REPORT
    return not (folder / STORE).exists() and report.is_file() and is_signed(report.read_bytes())


def unrecorded(folder: Path) -> dict[str, str]:
    """What `--remplacer` sets aside where no STORE lists it."""
    pages = pages_listed_in(folder / REPORT) if is_from_release_1(folder) else []
    return dict.fromkeys([*FIXED, *pages], "")


def lock_on(workbook: Path) -> Path | None:
    """The file that LibreOffice or Excel leaves beside a workbook while it is open."""
    marks = (f".~lock.{workbook.name}#", f"~${workbook.name}")
    return next((path for path in map(workbook.with_name, marks) if path.exists()), None)


class Draft:
    """New results, written beside the old ones. `before` lists those, with their digests."""

    def __init__(self, folder: Path, before: Mapping[str, str]) -> None:
        self.written: dict[str, str] = {}
        self._folder, self._root = folder, folder / _DRAFT
        self._before = {
            name: known
            for name, known in {STORE: "", **before}.items()
            if RESULT.fullmatch(name) and ".." not in name and (folder / name).is_file()
        }
        self._kept: set[str] = set()

    def path(self, name: str) -> Path:
        (self._root / "new" / name).parent.mkdir(parents=True, exist_ok=True)
        return self._root / "new" / name

    def free(self, name: str) -> str:
        """`name`, numbered if a file that is not ours, or another new one, bears it."""
        stem, suffix = os.path.splitext(name)
        return next(
            name
            for name in (f"{stem}{f'-{rank}' * (rank > 1)}{suffix}" for rank in count(1))
            if name not in self.written
            and (name in self._before or not os.path.lexists(self._folder / name))
        )

    def write(self, name: str, content: bytes) -> str:
        name = name if name in FIXED else self.free(name)
        self.path(name).write_bytes(content)
        self.written[name] = digest(content)
        return name

    def keep(self, name: str) -> None:
        self._kept.add(name)
        self.written[name] = self._before[name]

    def commit(self, keep_all: bool) -> tuple[Path, list[str]]:
        """Where earlier files were set aside, and which: all, or those edited since we wrote them.

        No file is ever missing, even if the command is killed: each is copied, then replaced.
        """
        old = {name: digest(self._backed_up(name)) for name in self._before.keys() - self._kept}
        edited = [name for name in old if old[name] != self._before[name] and name != STORE]
        saved = sorted(old if keep_all else edited)
        stamp = f"{ASIDE}/{datetime.now():%Y-%m-%d_%Hh%M}"
        aside = self._folder / self.free(stamp)
        done: list[str] = []
        try:
            for name in saved:
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._root / "old" / name, aside / name)
            for name in dict.fromkeys([STORE, *self.written, *old]):
                if name not in self._kept and self.written.get(name, "") != old.get(name):
                    done.append(name)
                    self._install(name, self._root / "new" / name)
        except BaseException:
            for name in reversed(done):
                with suppress(OSError):  # the one that failed has not changed
                    self._install(name, self._root / "old" / name)
            if all(_holds(self._folder / name, old[name]) for name in saved):
                shutil.rmtree(aside, ignore_errors=True)
                with suppress(OSError):
                    aside.parent.rmdir()
            raise
        return aside, saved

    def _backed_up(self, name: str) -> bytes:
        (backup := self._root / "old" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._folder / name, backup)
        return backup.read_bytes()

    def _install(self, name: str, source: Path) -> None:
        """Without a `source`, the file goes."""
        target = self._folder / name
        try:
            if source.exists():
                target.parent.mkdir(exist_ok=True)
                source.replace(target)
            else:
                target.unlink()
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(target)) from None


def _holds(path: Path, known: str) -> bool:
    return path.is_file() and digest(path.read_bytes()) == known


@contextmanager
def drafting(folder: Path, before: Mapping[str, str]) -> Iterator[Draft]:
    """Not in `mkdtemp`'s folder: on Windows, files moved out of it would stay private."""
    shutil.rmtree(folder / _DRAFT, ignore_errors=True)  # left by a killed command
    (folder / _DRAFT).mkdir(parents=True)
    try:
        yield Draft(folder, before)
    finally:
        shutil.rmtree(folder / _DRAFT, ignore_errors=True)
