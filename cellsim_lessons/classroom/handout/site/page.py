"""What a pupil sees of the site: JupyterLab's settings, and the extension added to its page."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from ... import launcher

_EXTENSION = {"name": "cellsim", "load": "entry.js", "extension": "./extension"}
_SETTINGS: dict[str, dict[str, object]] = {
    "notebook-extension/tracker": {"autoStartDefaultKernel": True},
    "docmanager-extension/plugin": {"autosave": False},  # extension/saving.js does it
    "filebrowser-extension/browser": {"showLastModifiedColumn": False},  # it cuts the names
}
# A browser would else trust its cache for hours, and miss what the teacher has just published.
_REVALIDATE = """<script>{
const plain = fetch;
window.fetch = (address, options) => plain(address, { cache: "no-cache", ...options });
}</script>"""


def config(title: str) -> dict[str, object]:
    return {"appName": title, "disabledExtensions": list(launcher.PAGE["disabledExtensions"])}


def settings() -> dict[str, object]:
    merged = launcher.settings()
    merged |= {key: merged.get(key, {}) | values for key, values in _SETTINGS.items()}
    return {f"@jupyterlab/{key.replace('/', ':')}": values for key, values in merged.items()}


def complete(site: Path, notebooks: Sequence[str]) -> None:
    """Adds the extension to a built site, and tells it which notebook a newcomer starts with."""
    shutil.copytree(Path(__file__).with_name("extension"), site / "extensions" / _EXTENSION["name"])
    described = json.loads((site / "jupyter-lite.json").read_bytes())
    described["jupyter-config-data"]["federated_extensions"].append(_EXTENSION)
    described["jupyter-config-data"]["cellsimFirstNotebook"] = notebooks[0]
    (site / "jupyter-lite.json").write_text(json.dumps(described), encoding="utf-8")
    for page, old, new in (
        ("index.html", "<head>", '<head><script>location.replace("lab/index.html")</script>'),
        ("lab/index.html", "<head>", f"<head>{_REVALIDATE}"),
        ("lab/index.html", "<html>", '<html lang="fr">'),
        ("lab/index.html", "Loading JupyterLite...", "Chargement du cours…"),
    ):
        text = (site / page).read_text(encoding="utf-8")
        (site / page).write_text(text.replace(old, new, 1), encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would leave out names that start with "_"
