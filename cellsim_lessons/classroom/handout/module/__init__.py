"""The pupil's half of the kit as one file, for hosts where nothing can be installed."""

import bz2
import json
import re
import zipfile
from base64 import b85encode
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from ....common.files import zipped
from ....tutor.checker.teacher import PACKED
from ....tutor.course import Course
from ....tutor.handout import RECORD, MadeFor
from ....tutor.notebook.document import Notebook
from ....tutor.notebook.statements import TUTOR_WORDS, handed_to
from . import exercises

NAME = "cellsim_lessons.py"
_HERE = Path(__file__).resolve().parent
_PACKAGE = _HERE.parents[2]
_MAIN = 'import runpy\nrunpy.run_module({!r}, run_name="__main__")\n'
_WIDTH = 200
# The exercises that a seal builds on. It also names those that it bars, which must stay out.
_RECALLED = re.compile(r"'rappel': (\[[^]]*\])")


def build(
    course: Course,
    code: Sequence[str],
    files: Mapping[str, bytes] = {},
    withheld: Collection[str] = (),
    notebooks: Mapping[str, Notebook] = {},
) -> bytes:
    """The module of one handout."""
    return packed(course, sources(course, code, files, withheld), files, notebooks)


def sources(
    course: Course, code: Sequence[str], files: Mapping[str, bytes], withheld: Collection[str]
) -> dict[str, str]:
    """The course's exercises for the pupils' cells `code`, and the sealed exercises in `files`.

    `withheld` names the exercises of a test. There is then no exercise at all, but only the
    functions that the cells borrow.
    """
    asked = handed_to(TUTOR_WORDS, "\n".join(code))
    for sealed in files.values():
        for recalled in _RECALLED.findall(sealed.decode(errors="replace")):
            asked.update(re.findall(r"\w+", recalled))
    if withheld:
        return exercises.loans(course, asked, withheld)
    written = handed_to(["enregistrer_script"], "\n".join(code)) & course.programs.keys()
    copied = {name for main in written for name in course.programs[main].exercises}
    return exercises.whole(course, asked | copied) | exercises.corriges(course, copied)


def packed(
    course: Course,
    sources: Mapping[str, str],
    files: Mapping[str, bytes],
    notebooks: Mapping[str, Notebook],
    is_site: bool = False,
) -> bytes:
    """`notebooks` holds those that it is made for, by file name."""
    kit = _pupils_half(course)
    kit |= {
        exercises.folder(course) / f"{name}.py": text.encode() for name, text in sources.items()
    }
    kit |= {PACKED / name: content for name, content in files.items()}
    if notebooks:
        kit[RECORD] = _record(course, sources, notebooks, is_site)
    room = course.address.partition(":")[0]  # its own commands take the place of the classroom's
    kit[_PACKAGE / "__main__.py"] = _MAIN.format(room).encode()
    members = {path.relative_to(_PACKAGE).as_posix(): content for path, content in kit.items()}
    # bz2 works block by block, and gains 2 % when files that are alike share one.
    order = sorted(members, key=lambda name: ("exercises/" in name, name[-3:] != ".py", name))
    archive = zipped(((name, members[name]) for name in order), zipfile.ZIP_STORED)
    # Compressed as a whole, and not with LZMA, which Basthon would have to download.
    text = b85encode(bz2.compress(archive)).decode()
    lines = "\n".join(text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH))
    loader = (_HERE / "loader.py").read_text(encoding="utf-8")
    return loader.replace("<the kit>", lines).encode()


def _record(
    course: Course, sources: Mapping[str, str], notebooks: Mapping[str, Notebook], is_site: bool
) -> bytes:
    titles = [f"« {one.heading.lstrip('# ')} » ({name})" for name, one in notebooks.items()]
    checked = exercises.checked_by(course, sources)
    left_out = [exercise.name for exercise in course.exercises() if exercise.name not in checked]
    return json.dumps(MadeFor(titles, is_site, checked, left_out)._asdict()).encode()


def _pupils_half(course: Course) -> dict[Path, bytes]:
    """The package without the classroom, the notebooks, the exercises and the ready tests."""
    left_out = [_PACKAGE / "classroom", _PACKAGE / course.folder.name]
    left_out += [exercises.folder(course), *course.ready_tests]
    return {
        path: path.read_bytes()
        for path in _PACKAGE.rglob("*")
        if path.is_file() and not any(map(path.is_relative_to, left_out))
        if not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(_PACKAGE).parts
        )
    }
