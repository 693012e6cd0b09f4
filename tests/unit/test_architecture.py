"""The rules of docs/architecture.md."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest
from paths import ROOT

import cellsim_lessons

PACKAGE = Path(cellsim_lessons.__file__).parent
# From the top down, each with the libraries that it may import. Siblings share a line.
LEVELS = [
    {"course": "matplotlib numpy"},
    {
        "labs": "IPython anywidget ipywidgets numpy traitlets",
        "classroom": "IPython jinja2 jupyter_client jupyter_core jupyter_server jupyterlab "
        "jupyterlite_pyodide_kernel markupsafe nbclient nbconvert nbformat numpy openpyxl psutil "
        "filelock latex2mathml mistune pygments traitlets zmq "
        "PIL charset_normalizer matplotlib",  # the loader names them, for Basthon to fetch
    },
    {"tutor": "IPython psutil"},
    {"display": "PIL matplotlib numpy", "schelling": "numpy", "life": "numpy"},
    {"common": "IPython charset_normalizer numpy"},
]
MODELS = {"schelling", "life"}
LIBRARIES = {room: set(names.split()) for level in LEVELS for room, names in level.items()}
DEPTH = {room: depth for depth, level in enumerate(LEVELS) for room in level}
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.glob("*/**/*.py"))]
MODULES = [path for path in MODULES if "controles" not in path.parts]  # exercise files


def imports(module):
    package = ".".join([PACKAGE.name, *module.parent.parts])
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*base.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("module", MODULES, ids=str)
def test_imports_run_down_and_never_between_siblings(module):
    room = module.parts[0]
    for top, *rest in imports(module):
        if top != PACKAGE.name:
            assert top in sys.stdlib_module_names | LIBRARIES[room]
        elif rest[0] != room and (room, rest[0]) != ("course", "names_that"):
            assert DEPTH[rest[0]] > DEPTH[room]
            assert rest[0] not in MODELS or room in ("course", "labs")


def test_the_page_lists_the_rooms_of_the_tree():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `(\w+)/` \|", page)
    assert listed == list(DEPTH)
    assert set(listed) == {module.parts[0] for module in MODULES}
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}


def test_the_page_names_only_files_that_exist():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    named = re.findall(r"`([\w/.]+(?:\.py|/))`", page)
    assert len(named) > 20
    assert [n for n in named if not any((top / n).exists() for top in (PACKAGE, ROOT))] == []


def test_a_marking_process_starts_without_the_heavy_libraries():
    """There is one for each copy, and nbformat alone takes longer than the marking."""
    code = "import sys, cellsim_lessons.classroom.marking.child; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"nbformat", "matplotlib", "IPython", "openpyxl", "jinja2"}.intersection(loaded)
