"""Opens JupyterLab on a pupil's folder, set up for a beginner."""

import json
import os
import re
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..common.files import create, replace_ours
from ..tutor.course import Course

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
PAGE = {"disabledExtensions": {"@jupyterlab/cell-toolbar-extension": True}}


def open_lab(course: Course, notebook: Path, options: Sequence[str]) -> None:
    """Run JupyterLab in this process, with settings of its own kept beside the lessons."""
    own = notebook.parent / ".cellsim"
    files = {f"settings/@jupyterlab/{k}.jupyterlab-settings": v for k, v in settings().items()}
    files["labconfig/page_config.json"] = PAGE
    for name, values in files.items():
        (own / name).parent.mkdir(parents=True, exist_ok=True)
        create(own / name, json.dumps(values).encode())
    # This file is never the pupil's, and an earlier release may have named another module in it.
    replace_ours({own / "kernels/python3/kernel.json": _kernel(course)}, is_ours=lambda path: True)
    _prepend("JUPYTER_CONFIG_PATH", own)
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(own / "settings")
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(own / "workspaces")

    # The user's own kernel called python3 would not have the kit, nor their widgets match ours.
    _prepend("JUPYTER_PATH", Path(sys.prefix, "share", "jupyter"))
    _prepend("JUPYTER_PATH", own)

    from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
    from jupyterlab.labapp import LabApp

    from .kernels import encrypting

    # A `config` argument outranks the user's files and yields to the command line.
    config = encrypting()
    config.ServerApp.ip = "127.0.0.1"
    config.ServerApp.root_dir = config.ServerApp.preferred_dir = str(notebook.parent)
    # The folder can be set on any of these classes, and the most derived one wins.
    for name in (*(kind.__name__ for kind in AsyncLargeFileManager.__mro__), "LargeFileManager"):
        if name.endswith("Manager"):
            config[name].root_dir, config[name].preferred_dir = str(notebook.parent), ""
    config.ServerApp.allow_root = True
    config.ServerApp.answer_yes = True
    config.ServerApp.log_level = config.LabApp.log_level = "ERROR"
    # A browser in a sandbox (snap) cannot read the redirection file.
    config.ServerApp.use_redirect_file = False
    if not any("token" in option for option in options):
        config.IdentityProvider.token = os.getenv("JUPYTER_TOKEN") or secrets.token_hex(24)
    config.ServerApp.default_url = config.LabApp.default_url = f"/lab/tree/{quote(notebook.name)}"
    config.LabApp.news_url = None
    config.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
    config.LabApp.extension_manager = "readonly"
    server = LabApp.initialize_server(list(options), config=config)
    os.chdir(notebook.parent)  # where a terminal opens, to run a script that a lesson writes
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


def _kernel(course: Course) -> bytes:
    from .kernels import own_specs

    # Jupyter reads « python » as the one that runs it. The tutor is there before any import.
    command = ["python", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = {
        "argv": [*command, f"--IPKernelApp.extra_extensions={course.kit.package}"],
        "display_name": "Python 3",
        "language": "python",
        # Whether the kernel can encrypt depends on the ipykernel that is installed.
        "metadata": own_specs().get_kernel_spec("python3").metadata,
    }
    return json.dumps(kernel).encode()


def settings() -> dict[str, Any]:
    return {**_SETTINGS, "shortcuts-extension/shortcuts": {"shortcuts": _letters_off()}}


def _letters_off() -> list[dict[str, Any]]:
    """Disables one-letter shortcuts: a sentence typed on a selected cell would delete cells."""
    from jupyterlab.commands import get_app_dir

    return [
        {**shortcut, "disabled": True}
        for schema in sorted(Path(get_app_dir(), "schemas", "@jupyterlab").glob("*/*.json"))
        for shortcut in json.loads(schema.read_bytes()).get("jupyter.lab.shortcuts", ())
        if re.search("commandMode|kernel-user", shortcut["selector"])
        and re.fullmatch(r"(Shift )?\w", "".join(shortcut["keys"][:1]))
    ]


def _prepend(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.getenv(variable)]))
