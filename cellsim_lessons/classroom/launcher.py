"""Copies the lessons into a pupil's folder and opens JupyterLab there."""

import json
import os
import secrets
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from ..common.files import create
from . import lessons

_SETTINGS = {
    "translation-extension/plugin": {"locale": "fr_FR"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # On another thread, a lab's work would be out of the stop button's reach.
    "apputils-extension/kernels-settings": {"commsOverSubshells": "disabled"},
    # Feedback names lines by number, and labs must stay alive when scrolled out of sight.
    "notebook-extension/tracker": {
        "codeCellConfig": {"lineNumbers": True},
        "windowingMode": "defer",
    },
}
# It leaks memory at each change of cell, and puts a delete button under a pupil's mouse.
_PAGE = {"disabledExtensions": {"@jupyterlab/cell-toolbar-extension": True}}


def copy_missing(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    return [folder / path.name for path in lessons.notebooks() if _copy(path, folder / path.name)]


def copy_fresh(lesson: Path, folder: Path) -> Path:
    """A new copy of `lesson`, under the first name that is free."""
    suffixes = ("neuve" if n == 1 else f"neuve-{n}" for n in count(1))
    paths = (folder / f"{lesson.stem}-{suffix}.ipynb" for suffix in suffixes)
    return next(path for path in paths if _copy(lesson, path))


def _copy(source: Path, target: Path) -> bool:
    return create(target, source.read_bytes())


def open_lab(notebook: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process, with settings of its own kept beside the lessons."""
    own = notebook.parent / ".cellsim"
    files = {f"settings/@jupyterlab/{k}.jupyterlab-settings": v for k, v in _SETTINGS.items()}
    for name, values in (*files.items(), ("labconfig/page_config.json", _PAGE)):
        (own / name).parent.mkdir(parents=True, exist_ok=True)
        create(own / name, json.dumps(values).encode())
    _prepend("JUPYTER_CONFIG_PATH", own)
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(own / "settings")
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(own / "workspaces")

    # A kernel called python3 in the user's own settings would not have the kit.
    _prepend("JUPYTER_PATH", Path(sys.prefix, "share", "jupyter"))

    from jupyterlab.labapp import LabApp
    from traitlets.config import Config

    # A `config` argument outranks the user's files and yields to the command line.
    config = Config()
    config.ServerApp.ip = "127.0.0.1"
    config.ServerApp.root_dir = str(notebook.parent)
    config.ServerApp.allow_root = True
    config.ServerApp.answer_yes = True
    config.ServerApp.log_level = config.LabApp.log_level = "ERROR"
    # A browser in a sandbox (snap) cannot read the redirection file.
    config.ServerApp.use_redirect_file = False
    if not any("token" in option for option in options):
        config.IdentityProvider.token = os.getenv("JUPYTER_TOKEN") or secrets.token_hex(24)
    config.ServerApp.default_url = config.LabApp.default_url = f"/lab/tree/{notebook.name}"
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    server = LabApp.initialize_server(list(options), config=config)
    os.chdir(notebook.parent)  # where a terminal opens, to run lesson 12's script
    address = server.connection_url.rstrip("/") + server.default_url.removeprefix(
        server.base_url.rstrip("/")
    )
    welcome = (
        "Le cours s'ouvre dans le navigateur. Sinon, copiez-y cette adresse :\n\n"
        f"    {address}?token={server.identity_provider.token}\n\n"
        "Laissez cette fenêtre ouverte. Pour arrêter : enregistrez, puis Ctrl+C ici."
    )
    server.io_loop.add_callback(print, welcome, flush=True)  # once the address answers
    server.start()


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.getenv(variable)]))
