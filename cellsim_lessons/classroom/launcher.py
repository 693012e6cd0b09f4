"""Copies the lessons into a pupil's folder and opens JupyterLab there."""

import json
import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from . import lessons

_SETTINGS = {
    "translation-extension/plugin": {"locale": "fr_FR"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Feedback names lines by number, and labs must stay alive when scrolled out of sight.
    "notebook-extension/tracker": {
        "codeCellConfig": {"lineNumbers": True},
        "windowingMode": "defer",
    },
}


def copy_missing(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    return [folder / path.name for path in lessons.notebooks() if _copy(path, folder / path.name)]


def copy_fresh(lesson: Path, folder: Path) -> Path:
    """A new copy of `lesson`, under the first name that is free."""
    suffixes = ("neuve" if n == 1 else f"neuve-{n}" for n in count(1))
    paths = (folder / f"{lesson.stem}-{suffix}.ipynb" for suffix in suffixes)
    return next(path for path in paths if _copy(lesson, path))


def _copy(source: Path, target: Path) -> bool:
    return _create(target, source.read_bytes())


def _create(path: Path, content: bytes) -> bool:
    """Write `path` unless it exists. A failed write leaves no stump to be taken for work."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True


def open_lab(notebook: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process, with settings of its own kept beside the lessons."""
    own = notebook.parent / ".cellsim"
    for plugin, values in _SETTINGS.items():
        path = own / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, json.dumps(values).encode())
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(own / "settings")
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(own / "workspaces")

    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    # A `config` argument outranks the user's files and yields to the command line.
    config = Config()
    config.ServerApp.ip = "127.0.0.1"
    config.ServerApp.root_dir = str(notebook.parent)
    config.ServerApp.allow_root = True
    config.ServerApp.answer_yes = True
    # A browser in a sandbox (snap) cannot read the redirection file.
    config.ServerApp.use_redirect_file = False
    # Another kernel called python3, from another environment, would not have the kit.
    config.KernelSpecManager.kernel_dirs = []
    config.LabApp.default_url = f"/lab/tree/{notebook.name}"
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    LabApp.launch_instance(list(options), config=config)
