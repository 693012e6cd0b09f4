"""The course as a static JupyterLite site."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from ....tutor.course import Course
from ....tutor.notebook.reading import read_notebook
from ... import launcher
from .. import module
from . import publication, runtime

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_DOWNLOAD = {
    "name": "rendre",
    # By itself, downloading gives the file as it was last saved.
    "command": "apputils:run-all-enabled",
    "args": {"commands": ["docmanager:save", "docmanager:download"]},
    "label": "Télécharger ma copie",
    "caption": "Enregistre ce notebook, puis le télécharge pour le rendre",
    "rank": 45,
}
_SETTINGS: dict[str, dict[str, object]] = {
    "notebook-extension/tracker": {"autoStartDefaultKernel": True},
    "docmanager-extension/plugin": {"autosaveInterval": 10},
    "notebook-extension/panel": {"toolbar": [_DOWNLOAD]},
}


def write(
    course: Course, folder: Path, notebooks: Sequence[Path], pyodide: Path | None
) -> list[str]:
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
        code = [read_notebook(path.read_bytes()).code for path in notebooks]
        wheels = runtime.wheels(module.build(course, code))
        # The kernel's worker, which fetches them, is four folders down.
        packages = [*libraries, *(f"../../../../wheels/{name}" for name in wheels)]
        kernel = {"loadPyodideOptions": {"packages": packages}}
        local = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
        _build(course.title, work, site, notebooks, kernel | (local if pyodide else {}))
        if pyodide:
            bundled.rename(site / "pyodide")
        for name, content in wheels.items():
            (site / "wheels" / name).parent.mkdir(parents=True, exist_ok=True)
            (site / "wheels" / name).write_bytes(content)
        _welcome(site, notebooks[0].name)
        publication.publish(site, folder)
    return warnings


def _build(title: str, work: Path, site: Path, notebooks: Sequence[Path], kernel: object) -> None:
    page = {
        "appName": title,
        "disabledExtensions": list(launcher.PAGE["disabledExtensions"]),
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
    }
    build = {
        "apps": ["lab"],
        "contents": ["files"],
        "federated_extensions": [*map(_extension, _EXTENSIONS)],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    settings = launcher.settings()
    settings |= {key: settings.get(key, {}) | values for key, values in _SETTINGS.items()}
    for name, content in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "overrides.json": {f"@jupyterlab/{k.replace('/', ':')}": v for k, v in settings.items()},
    }.items():
        (work / name).write_text(json.dumps(content), encoding="utf-8")
    (work / "files").mkdir()
    for path in notebooks:
        (work / "files" / path.name).write_bytes(path.read_bytes())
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


def _welcome(site: Path, first: str) -> None:
    """Makes the site's address open the first lesson, under a notice that stays in sight."""
    notice = Path(__file__).with_name("notice.html").read_text(encoding="utf-8")
    opening = f'<script>location.replace("lab/index.html?path={quote(first)}")</script>'
    for page, tag, filled in (
        ("index.html", "<head>", f"<head>{opening}"),
        ("lab/index.html", "</body>", f"{notice}</body>"),
    ):
        text = (site / page).read_text(encoding="utf-8").replace('lang="en"', 'lang="fr"', 1)
        (site / page).write_text(text.replace(tag, filled, 1), encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would leave out names that start with "_"
