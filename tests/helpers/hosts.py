"""Runs cells where the kit is not installed, with what .ci/hosts has fetched."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

from paths import ROOT

CACHE = Path(os.environ.get("CELLSIM_HOSTS") or ROOT / ".hosts")
OLD_PYTHON = CACHE / "libraries" / "bin" / "python"
RESTART = None  # in place of a cell
_HERE = Path(__file__).parent


def in_basthon(module, cells):
    """What each cell shows in Basthon's real kernel, on Pyodide and without NumPy."""
    return _run(["node", _HERE / "basthon_node.mjs"], module, cells)


def on_its_libraries(module, cells, folder, strict=False):
    """The same natively, with Basthon's matplotlib, NumPy and Pillow."""
    env = {"CELLSIM_STRICT": "1" if strict else "", "MPLBACKEND": "agg"}
    return _run([OLD_PYTHON, _HERE / "basthon_native.py"], module, cells, folder, env)


def _run(command, module, cells, folder=None, env=()):
    done = subprocess.run(
        [*command, CACHE],
        input=json.dumps({"module": str(module), "cells": cells}),
        cwd=folder,
        env=os.environ | dict(env),
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert done.returncode == 0, done.stderr[-3000:]
    shown = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(shown) == len(cells)
    return shown


def distribution(folder):
    """A Pyodide laid out as the official one, from npm's runtime and wheels. It cannot draw."""
    shutil.copytree(CACHE / "pyodide/node_modules/pyodide", folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    for wheel in (CACHE / "pyodide/wheels").iterdir():
        shutil.copy(wheel, folder)
        name, version = (part.replace("_", "-") for part in wheel.name.split("-")[:2])
        entry = lock["packages"].setdefault(name, lock["packages"]["parso"] | {"name": name})
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        entry.update(version=version, file_name=wheel.name, sha256=digest)
    lock["packages"]["ipython-pygments-lexers"]["imports"] = ["ipython_pygments_lexers"]
    lock["packages"]["ipython"]["depends"].append("ipython-pygments-lexers")
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    return folder


def text(outputs):
    kinds = ("text/plain", "stdout", "stderr", "error")
    return "".join(output.get(kind, "") for output in outputs for kind in kinds)


def code_of(notebook, tag=None):
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    cells = [cell for cell in cells if not tag or tag in cell["metadata"].get("tags", ())]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
