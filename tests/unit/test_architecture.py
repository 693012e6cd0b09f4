"""The rules of docs/architecture.md."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import cellsim_lessons

PACKAGE = Path(cellsim_lessons.__file__).parent
MODELS = {"numpy"}
DISPLAY = MODELS | {"matplotlib", "PIL", "IPython"}
JUPYTER = {"jupyterlab", "traitlets", "nbformat", "nbconvert", "nbclient"}
# From the top down, each with the libraries that it may import.
LAYERS = {
    "__main__": set(),
    "cli": set(),
    "commands": set(),
    "classroom": DISPLAY | JUPYTER | {"jupyter_client", "psutil", "pygments"},
    "exercises": MODELS,
    "labs": DISPLAY | {"anywidget", "ipywidgets", "traitlets"},
    "vocabulary": DISPLAY,
    "display": DISPLAY,
    "guard": set(),
    "sweep": MODELS,
    "schelling": MODELS,
    "life": MODELS,
    "grids": MODELS,
    "files": set(),
    "french": set(),
}
MODULES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]


def imports(module):
    package = ".".join([PACKAGE.name, *module.parent.parts])
    for node in ast.walk(ast.parse((PACKAGE / module).read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from ([*base.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("module", [m for m in MODULES if m != Path("__init__.py")], ids=str)
def test_imports_run_one_way(module):
    layer = module.parts[0].removesuffix(".py")
    below = list(LAYERS)[list(LAYERS).index(layer) :]
    for top, *rest in imports(module):
        if top == PACKAGE.name:
            assert rest[0] in below
        else:
            assert top in sys.stdlib_module_names | LAYERS[layer]


@pytest.mark.parametrize("name", cellsim_lessons.__all__)
def test_the_vocabulary_is_documented(name):
    assert getattr(cellsim_lessons, name).__doc__
