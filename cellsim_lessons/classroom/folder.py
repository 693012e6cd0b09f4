"""A pupil's folder of lessons: filled, brought up to date, and never robbed of any work."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from ..common.files import create, replace_ours
from ..tutor.course import Course
from .editions import Edition, edition_of


def copy_missing(course: Course, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    lessons = {folder / path.name: path.read_bytes() for path in course.notebooks()}
    return [path for path, content in lessons.items() if create(path, content)]


def copy_fresh(lesson: Path, folder: Path) -> Path:
    """A new copy of `lesson`, under the first name that is free."""
    suffixes = ("neuve" if n == 1 else f"neuve-{n}" for n in count(1))
    paths = (folder / f"{lesson.stem}-{suffix}.ipynb" for suffix in suffixes)
    return next(path for path in paths if create(path, lesson.read_bytes()))


def update(course: Course, folder: Path) -> tuple[list[Path], list[Path]]:
    """Renews the untouched lessons. Returns those, and the outdated ones that hold work."""
    renewed, kept = [], []
    for lesson in course.notebooks():
        path, copies = folder / lesson.name, dict(_copies(lesson, folder))
        today, own = edition_of(lesson), copies.get(path)
        if not today or not own or own.stamp in ("", today.stamp):
            continue
        try:
            replace_ours({path: lesson.read_bytes()}, _is_untouched)
            renewed.append(path)
        except OSError:
            if all(copy.stamp != today.stamp for copy in copies.values()):
                kept.append(path)
    return renewed, kept


def in_progress(course: Course, folder: Path) -> Path:
    """The lesson that was saved last, among those that were run or written in; else the first."""
    begun = [
        path
        for lesson in course.notebooks()
        for path, edition in _copies(lesson, folder)
        if edition.was_run or (edition.stamp and not edition.is_untouched)
    ]
    return max(begun, key=os.path.getmtime, default=folder / course.notebooks()[0].name)


def _copies(lesson: Path, folder: Path) -> Iterator[tuple[Path, Edition]]:
    for path in sorted(folder.glob(f"{lesson.stem}*.ipynb")):
        if edition := edition_of(path):
            yield path, edition


def _is_untouched(path: Path) -> bool:
    edition = edition_of(path)
    return edition is not None and edition.is_untouched
