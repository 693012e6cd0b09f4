"""What every test process shares, and how nbval runs the notebooks.

Each notebook runs once. A corrigé runs with widgets, and any failed check is an error. A pupil's
notebook runs untouched and without widgets, as in the browser notebooks of schools; the cells
that would use widgets then run again with them.

A bare `pytest` leaves out the tests marked `slow`, which `pytest -m slow` runs.
"""

import os
import re
import sys
import tempfile

import pytest
from nbval import plugin

# Container images often forbid bytecode, and each kernel would then compile matplotlib anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

OPENS_A_LAB = re.compile(r"(?m)^labo(_\w+)?\(")
HIDE_WIDGETS = """
import sys
sys.hidden = {name: sys.modules.get(name) for name in ("ipywidgets", "anywidget")}
sys.modules.update(dict.fromkeys(sys.hidden))
"""
RESTORE_WIDGETS = """
import sys
for name, module in sys.hidden.items():
    del sys.modules[name]
    if module:
        sys.modules[name] = module
"""
SLOW_FOLDERS = ("browser", "hosts")
QUICK_LESSON = "02-les-voisins"  # the other pupils' notebooks are slow tests
PATIENCE = 180  # seconds, for a kernel on a busy machine


def pytest_configure(config):
    """Some lessons write a file beside themselves: each kernel starts in an empty folder."""
    scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    start = plugin.RunningKernel

    def start_elsewhere(name, **_):
        return start(name, cwd=tempfile.mkdtemp(dir=scratch.name), startup_timeout=PATIENCE)

    plugin.RunningKernel = start_elsewhere


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        is_pupils = isinstance(item, plugin.IPyNbCell) and not is_corrige(item)
        if item.path.parent.name in SLOW_FOLDERS or (is_pupils and item.path.stem != QUICK_LESSON):
            item.add_marker("slow")
    # Whoever names a file or a folder wants all of it.
    if config.args_source is not pytest.Config.ArgsSource.ARGS and not config.option.markexpr:
        config.option.markexpr = "not slow"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """The kernel inherits this."""
    os.environ["CELLSIM_STRICT"] = "1" if is_corrige(item) else ""
    if isinstance(item, plugin.IPyNbCell):
        item.output_timeout = PATIENCE


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    if not isinstance(item, plugin.IPyNbCell) or is_corrige(item):
        return (yield)
    if item.cell_num == 0:
        run_aside(item, HIDE_WIDGETS)
    result = yield
    is_lab = OPENS_A_LAB.search(item.cell.source)
    if is_lab:
        assert "ipywidgets, qui manque" in shown(item)["text/plain"]
        assert "<img" in shown(item).get("text/html", ""), "no animation stands in for the lab"
    if is_lab or "ipywidgets" in item.cell.source:
        run_aside(item, RESTORE_WIDGETS)
        try:
            item.runtest()
        finally:
            run_aside(item, HIDE_WIDGETS)
        assert "application/vnd.jupyter.widget-view+json" in shown(item)
    return result


def is_corrige(item):
    return item.path.parent.name == "corriges"


def run_aside(item, source):
    """In the cell's kernel, but with none of the notebook's names."""
    kernel = item.parent.kernel
    kernel.await_reply(kernel.execute_cell_input(f"exec({source!r}, {{}})"), timeout=PATIENCE)


def shown(item):
    """What the cell displayed, by media type."""
    data = [output.get("data", {}) for output in item.test_outputs]
    return {kind: str([each.get(kind) for each in data]) for kind in set().union(*data)}
