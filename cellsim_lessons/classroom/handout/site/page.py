"""What a pupil sees of the site: JupyterLab's settings, and what is added to its page."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ... import launcher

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


def config(title: str) -> dict[str, object]:
    return {"appName": title, "disabledExtensions": list(launcher.PAGE["disabledExtensions"])}


def settings() -> dict[str, object]:
    merged = launcher.settings()
    merged |= {key: merged.get(key, {}) | values for key, values in _SETTINGS.items()}
    return {f"@jupyterlab/{key.replace('/', ':')}": values for key, values in merged.items()}


def complete(site: Path, notebooks: Sequence[str]) -> None:
    """Makes the site's address open the first lesson, under a notice that stays in sight."""
    notice = Path(__file__).with_name("notice.html").read_text(encoding="utf-8")
    opening = f'<script>location.replace("lab/index.html?path={quote(notebooks[0])}")</script>'
    for page, tag, filled in (
        ("index.html", "<head>", f"<head>{opening}"),
        ("lab/index.html", "</body>", f"{notice}</body>"),
    ):
        text = (site / page).read_text(encoding="utf-8").replace('lang="en"', 'lang="fr"', 1)
        (site / page).write_text(text.replace(tag, filled, 1), encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages would leave out names that start with "_"
