"""The course as a static JupyterLite site."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from ....tutor.course import Course
from ....tutor.notebook.reading import read_notebook
from . import page, publication, runtime
from .contents import Contents

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")


def write(course: Course, folder: Path, contents: Contents, pyodide: Path | None) -> list[str]:
    """Builds or updates the site, and returns the warnings."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise ValueError(
            "cette commande a besoin de JupyterLite. Depuis le dossier du cours, lancez "
            "« uv run --extra site cellsim site DOSSIER », ou installez-le avec "
            '« pip install ".[site]" ».'
        )
    publication.check(folder)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        bundled = work / "pyodide-local"
        libraries, warnings = (
            runtime.bundle(pyodide, bundled) if pyodide else (runtime.LIBRARIES, [])
        )
        warnings += [*_changed(folder, contents), *_withdrawn(folder, contents)]
        wheels = runtime.wheels(contents.module)
        # The kernel's worker, which fetches them, is four folders down.
        packages = [*libraries, *(f"../../../../wheels/{name}" for name in wheels)]
        kernel = {"loadPyodideOptions": {"packages": packages}}
        local = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
        _build(course.title, work, site, contents.files, kernel | (local if pyodide else {}))
        if pyodide:
            bundled.rename(site / "pyodide")
        for name, content in wheels.items():
            (site / "wheels" / name).parent.mkdir(parents=True, exist_ok=True)
            (site / "wheels" / name).write_bytes(content)
        page.complete(site, list(contents.notebooks))
        publication.publish(site, folder)
    return warnings


def _changed(folder: Path, contents: Contents) -> Iterator[str]:
    """A browser prefers its own notebook to the published one of the same name."""
    for name, notebook in contents.notebooks.items():
        with suppress(FileNotFoundError, ValueError):
            if read_notebook((folder / "files" / name).read_bytes()).code != notebook.code:
                yield (
                    f"{name} était déjà sur ce site, dans une autre version : les élèves qui l'ont "
                    "ouverte la gardent. S'il s'agit d'un nouveau sujet, donnez-lui un autre nom "
                    "(--titre, pour un devoir)."
                )


def _withdrawn(folder: Path, contents: Contents) -> Iterator[str]:
    published = sorted(path.name for path in folder.glob("files/*.ipynb"))
    if gone := [name for name in published if name not in contents.notebooks]:
        yield (
            f"ce site ne contient plus {', '.join(gone)}. Les élèves gardent leur travail, mais ne "
            "peuvent plus le vérifier. Si ce n'est pas voulu, relancez la commande en nommant "
            "tout ce que le site doit contenir."
        )


def _build(title: str, work: Path, site: Path, files: Mapping[str, bytes], kernel: object) -> None:
    config = page.config(title) | {"litePluginSettings": {f"{_KERNEL}:kernel": kernel}}
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "federated_extensions": [*map(_extension, _EXTENSIONS)],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": config},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "overrides.json": page.settings(),
    }.items():
        (work / name).write_text(json.dumps(content), encoding="utf-8")
    for name, data in files.items():
        (work / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (work / "files" / name).write_bytes(data)
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"],
        cwd=work,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise ValueError(f"JupyterLite n'a pas pu construire le site :\n{done.stderr[-2000:]}")


def _extension(name: str) -> str:
    from jupyter_core.paths import jupyter_path

    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return str(Path(folder, name))
    raise ValueError(f"l'extension {name} de JupyterLab est introuvable : réinstallez le cours.")
