"""These tests need what .ci/hosts fetches. They skip without it, unless its folder was named."""

import os
from importlib.util import find_spec
from pathlib import Path

import pytest
from hosts import CACHE, code_of

from cellsim_lessons.classroom.handout import module
from cellsim_lessons.course import COURSE


@pytest.fixture(scope="module", autouse=True)
def tools():
    parts = (CACHE / part / "recipe" for part in ("basthon", "colab", "libraries", "pyodide"))
    if not all(map(Path.is_file, parts)) or not find_spec("jupyterlite_pyodide_kernel"):
        reason = "needs .ci/hosts, and the extra `site`"
        (pytest.fail if os.environ.get("CELLSIM_HOSTS") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def whole_course(tmp_path_factory):
    """The generated module, alone in its folder."""
    path = tmp_path_factory.mktemp("module") / module.NAME
    path.write_bytes(
        module.build(COURSE, [cell for book in COURSE.notebooks() for cell in code_of(book)])
    )
    return path
