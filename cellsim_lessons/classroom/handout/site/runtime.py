"""What the site's Python loads: wheels made here, and a local Pyodide if there is one."""

import json
import re
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Mapping
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ....common.files import zipped
from .. import module

_TO_DRAW = ["matplotlib", "pillow"]
# Pyodide's own packages, loaded as the kernel starts so that no notebook needs an install cell.
LIBRARIES = [
    *("charset-normalizer", "ipython", "jedi", "micropip", "numpy", "typing-extensions"),
    *_TO_DRAW,
]
_WIDGETS = ("anywidget", "comm", "ipywidgets", "psygnal")
_LOCK = "pyodide-lock.json"
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")


def wheels(kit: bytes) -> dict[str, bytes]:
    """Wheels of the kit and of the widgets installed here, which match the site's JavaScript."""
    found = dict([_wheel("cellsim_lessons", {module.NAME: kit})])
    for name in _WIDGETS:
        spec: Any = find_spec(name)
        folder = Path(spec.origin).parent
        files = {
            path.relative_to(folder.parent).as_posix(): path.read_bytes()
            for path in folder.rglob("*")
            if path.suffix in (".py", ".json") and "tests" not in path.relative_to(folder).parts
        }
        found.update([_wheel(name, files)])
    return found


def _wheel(name: str, files: Mapping[str, bytes]) -> tuple[str, bytes]:
    installed = distribution(name)
    info = f"{name}-{installed.version}.dist-info"
    licences = [path for path in installed.files or () if path.name.startswith("LICENSE")]
    described = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {installed.version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
        **{f"{info}/{path.name}": path.read_text(encoding="utf-8") for path in licences},
    }
    everything = {**files, **{path: text.encode() for path, text in described.items()}}
    content = zipped(sorted(everything.items()))
    # A new content has a new address, so that no browser keeps the old one.
    return f"{zlib.crc32(content):08x}/{name}-{installed.version}-py3-none-any.whl", content


def bundle(source: Path, target: Path) -> tuple[list[str], list[str]]:
    """Copies what the course needs of a distribution. Returns its libraries, and warnings."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

    wanted = (
        f"Il faut l'archive pyodide-{PYODIDE_VERSION}.tar.bz2, publiée par le projet Pyodide, "
        "ou son dossier décompressé."
    )
    with tempfile.TemporaryDirectory() as scratch:
        try:
            folder = _unpacked(source, Path(scratch)) if source.is_file() else source
            folder = folder / "pyodide" if (folder / "pyodide").is_dir() else folder
            lock = json.loads((folder / _LOCK).read_bytes())
            python = lock["info"]["python"]
            needs = {name: _needs(name, lock["packages"], folder) for name in LIBRARIES}
        except (FileNotFoundError, EOFError, LookupError, TypeError, ValueError, tarfile.TarError):
            raise ValueError(f"« {source} » n'est pas un Pyodide lisible. {wanted}") from None
        if not str(python).startswith(f"{PYODIDE_PYTHON_VERSION}."):
            raise ValueError(f"« {source} » est un Pyodide pour Python {python}. {wanted}")
        libraries = [name for name in LIBRARIES if needs[name]]
        absent = [name for name in _CORE if not (folder / name).is_file()]
        absent += [name for name in LIBRARIES if name not in libraries + _TO_DRAW]
        if absent:
            raise ValueError(f"il manque {', '.join(absent)} dans « {source} ». {wanted}")
        lock["packages"] = {name: entry for some in needs.values() for name, entry in some.items()}
        target.mkdir()
        for name in (*_CORE, *(entry["file_name"] for entry in lock["packages"].values())):
            shutil.copyfile(folder / name, target / Path(name).name)
    (target / _LOCK).write_text(json.dumps(lock), encoding="utf-8")
    blind = " et ".join(name for name in _TO_DRAW if not needs[name])
    warning = f"sans {blind}, que ce Pyodide n'a pas, figures et animations échoueront. {wanted}"
    return libraries, [warning] if blind else []


def _needs(name: str, packages: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The entries of a package and of all that it depends on, or none if a file is missing."""
    found, pending = {}, [name]
    while pending:
        key = re.sub(r"[-_.]+", "-", pending.pop()).lower()
        if key not in packages or not (folder / packages[key]["file_name"]).is_file():
            return {}
        if key not in found:
            found[key] = packages[key]
            pending += packages[key]["depends"]
    return found


def _unpacked(path: Path, folder: Path) -> Path:
    """Unpacks every file straight into `folder`, since a distribution needs no subfolder."""
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                (folder / Path(member.name).name).write_bytes(content.read())
    return folder
