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
    {
        "classroom": "IPython PIL jupyter_client jupyterlab matplotlib nbclient nbconvert nbformat "
        "charset_normalizer jupyter_core jupyter_server jupyterlite_pyodide_kernel "
        "numpy openpyxl psutil pygments traitlets"
    },
    {"tutor": ""},
    {"catalogue": "numpy"},
    {"checker": "numpy", "labs": "IPython anywidget ipywidgets numpy traitlets"},
    {"vocabulary": "matplotlib numpy"},
    {"display": "PIL matplotlib numpy", "guard": "psutil", "schelling": "numpy", "life": "numpy"},
    {"common": "IPython charset_normalizer numpy"},
]
LIBRARIES = {room: set(names.split()) for level in LEVELS for room, names in level.items()}
DEPTH = {room: depth for depth, level in enumerate(LEVELS) for room in level}
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.glob("*/**/*.py"))]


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
        elif rest and rest[0] not in (room, "NAMES", "names_that"):
            assert DEPTH[rest[0]] > DEPTH[room]


def test_the_page_lists_the_rooms_of_the_tree():
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `(\w+)/` \|", page)
    assert listed == list(DEPTH)
    assert set(listed) == {module.parts[0] for module in MODULES}
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}


def test_a_marking_process_starts_without_the_heavy_libraries():
    """There is one for each copy, and nbformat alone takes longer than the marking."""
    code = "import sys, cellsim_lessons.classroom.marking.child; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"nbformat", "matplotlib", "IPython", "openpyxl"}.intersection(loaded)
