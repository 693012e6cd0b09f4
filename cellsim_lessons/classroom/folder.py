"""A pupil's folder of lessons: filled, brought up to date, and never robbed of any work."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..common.files import create
from . import lessons
from .editions import Edition, edition_of


def copy_missing(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    return [folder / path.name for path in lessons.notebooks() if _copy(path, folder / path.name)]


def copy_fresh(lesson: Path, folder: Path) -> Path:
    """A new copy of `lesson`, under the first name that is free."""
    suffixes = ("neuve" if n == 1 else f"neuve-{n}" for n in count(1))
    paths = (folder / f"{lesson.stem}-{suffix}.ipynb" for suffix in suffixes)
    return next(path for path in paths if _copy(lesson, path))


def update(folder: Path) -> tuple[list[Path], list[Path]]:
    """The untouched lessons that it renews, and the others that have no new edition here."""
    renewed, kept = [], []
    for lesson in lessons.notebooks():
        path, copies = folder / lesson.name, dict(_copies(lesson, folder))
        today, own = edition_of(lesson, lesson.stem), copies.get(path)
        if not today or not own or own.stamp in ("", today.stamp):
            continue
        if own.is_untouched and _replace(lesson, path):
            renewed.append(path)
        elif all(copy.stamp != today.stamp for copy in copies.values()):
            kept.append(path)
    return renewed, kept


def in_progress(folder: Path) -> Path:
    """The lesson that was saved last, among those that were run or written in; else the first."""
    begun = [
        path
        for lesson in lessons.notebooks()
        for path, edition in _copies(lesson, folder)
        if edition.was_run or (edition.stamp and not edition.is_untouched)
    ]
    return max(begun, key=os.path.getmtime, default=folder / lessons.find("00").name)


def _copies(lesson: Path, folder: Path) -> Iterator[tuple[Path, Edition]]:
    for path in sorted(folder.glob(f"{lesson.stem}*.ipynb")):
        if edition := edition_of(path, lesson.stem):
            yield path, edition


def _copy(source: Path, target: Path) -> bool:
    return create(target, source.read_bytes())


def _replace(source: Path, target: Path) -> bool:
    """In one step, so that a full disk leaves the old lesson whole."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_bytes(source.read_bytes())
        draft.replace(target)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True
