"""The results folder: one command at a time, and its files replaced all together or not at all."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from ...common.files import remove_drafts, replace_ours
from .book import Book, digest
from .store import stored

TABLE, CLASS, REPORT, WORKBOOK = "notes.csv", "classe.csv", "rapport.html", "correction.xlsx"
STORE, PAGES, MOODLE, ASIDE = "donnees.cellsim", "eleves", "moodle", "anciens"
FIXED = (STORE, WORKBOOK, TABLE, REPORT)
_LOCK = ".verrou"
# Any path that a results folder may hold.
RESULT = re.compile(
    rf"{'|'.join(map(re.escape, FIXED))}|classe(-\d+)?\.csv|{PAGES}/[^/]+\.html"
    rf"|{MOODLE}/[^/]+-(notes|commentaires|retours)(-\d+)?\.(csv|zip)|{ASIDE}/\d{{4}}-\d\d-\d\d_.*"
)


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Waits until no other command uses the folder. A command that is killed holds it no more."""
    is_new, lock = not folder.exists(), FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print(
            f"Une autre commande cellsim utilise « {folder} » : celle-ci attend son tour.",
            file=sys.stderr,
        )
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and the library removes it there
            (folder / _LOCK).unlink()
        lock.release()
        with suppress(OSError):
            if is_new:
                folder.rmdir()  # only if the command failed, and left it empty


def lock_on(workbook: Path) -> Path | None:
    """The file that LibreOffice or Excel leaves beside a workbook while it is open."""
    marks = (f".~lock.{workbook.name}#", f"~${workbook.name}")
    return next((path for path in map(workbook.with_name, marks) if path.exists()), None)


class Draft:
    """New results, held until `commit`."""

    def __init__(self, folder: Path, book: Book) -> None:
        self.files: dict[str, bytes] = {}
        self._folder, self._book = folder, book
        self._ours: dict[str, list[str]] = {}  # the digests of those files, and of the kept ones
        self._before = {
            name: known
            for name, known in {STORE: [], **book.files}.items()
            if RESULT.fullmatch(name) and ".." not in name and (folder / name).is_file()
        }

    def write(self, name: str, content: bytes) -> str:
        name = name if name in FIXED else self._free(name)
        self.files[name], self._ours[name] = content, [digest(content)]
        return name

    def keep(self, name: str) -> None:
        self._ours[name] = self._before.pop(name)

    def is_new(self, name: str) -> bool:
        return self._ours[name] != self._before.get(name)

    def commit(self, keep_all: bool) -> tuple[Path, list[str]]:
        """Returns where old files were set aside, and which: all, or those edited by hand."""
        old = {name: self._digest(name) for name in self._before}
        edited = [name for name in old if old[name] not in self._before[name] and name != STORE]
        saved = sorted(old if keep_all else edited)
        aside = self._folder / self._free(f"{ASIDE}/{datetime.now():%Y-%m-%d_%Hh%M}")
        try:
            for name in saved:
                (aside / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._folder / name, aside / name)
            self._replace(old)
        except BaseException:
            with suppress(OSError):
                if all(self._digest(name) == old[name] for name in saved):
                    shutil.rmtree(aside)
                    aside.parent.rmdir()
            raise
        return aside, saved

    def _replace(self, old: dict[str, str]) -> None:
        """The store goes first, and owns the old files too: after a kill, `publier` finishes."""
        store = self._folder / STORE
        former = store.read_bytes() if STORE in old else None
        for folder in (self._folder, self._folder / PAGES, self._folder / MOODLE):
            remove_drafts(folder)
        self._book.files = self._ours | {
            n: [*self._ours.get(n, []), old[n]] for n in old if n != STORE
        }
        _put({store: stored(self._book)})
        self._book.files = self._ours
        files = dict.fromkeys(old.keys() - self.files.keys() - {STORE}) | self.files
        try:
            _put(
                {self._folder / name: content for name, content in files.items()}
                | {store: stored(self._book)}
            )
        except BaseException:
            with suppress(OSError):
                _put({store: former})
            raise

    def _free(self, name: str) -> str:
        """`name`, numbered if a file that is not ours, or another new one, bears it."""
        (stem, suffix), rank = os.path.splitext(name), 1
        while name in self._ours or (
            name not in self._before and os.path.lexists(self._folder / name)
        ):
            rank += 1
            name = f"{stem}-{rank}{suffix}"
        return name

    def _digest(self, name: str) -> str:
        return digest((self._folder / name).read_bytes())


def _put(files: dict[Path, bytes | None]) -> None:
    replace_ours(files, is_ours=lambda path: True)  # any other has just been set aside
