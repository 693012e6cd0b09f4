"""The pupil's half of the kit as one file, for hosts where nothing can be installed."""

import bz2
import io
import re
import zipfile
from base64 import b85encode
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from ....tutor.checker.teacher import PACKED
from . import catalogues

NAME = "cellsim_lessons.py"
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[2]
_LEFT_OUT = {"exercises", "classroom", "controles", "notebooks", "__pycache__"}
_ASKED = re.compile(r"""\b(?:verifier|indice|au_besoin|pas_a_pas)\(\s*["']?(\w+)""")
_WIDTH = 200


def build(
    code: Iterable[str], files: Mapping[str, bytes] = {}, withheld: Collection[str] = ()
) -> bytes:
    """The module for the pupils' cells `code`, and the sealed exercises in `files`.

    `withheld` names the exercises of a test. The module then holds no exercise at all, but only
    the functions that the cells borrow.
    """
    asked = {name for cell in code for name in _ASKED.findall(cell)}
    for sealed in files.values():  # a seal names the exercises that it builds on
        asked.update(re.findall(r"'(\w+)'", sealed.decode(errors="replace")))
    catalogue = catalogues.loans(asked, withheld) if withheld else catalogues.whole(asked)
    kit = {
        **_pupils_half(),
        "__main__.py": (_HERE / "main.py").read_bytes(),
        **{f"course/exercises/{name}.py": source.encode() for name, source in catalogue.items()},
        **{f"tutor/checker/{PACKED.name}/{name}": content for name, content in files.items()},
    }
    # Compressed as a whole, and not with LZMA, which Basthon would have to download.
    text = b85encode(bz2.compress(zipped(kit, zipfile.ZIP_STORED))).decode()
    lines = "\n".join(text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH))
    loader = (_HERE / "loader.py").read_text(encoding="utf-8")
    return loader.replace("<the kit>", lines).encode()


def zipped(files: Mapping[str, bytes], method: int) -> bytes:
    """With no dates, so that the same files make the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return content.getvalue()


def _pupils_half() -> dict[str, bytes]:
    found = (path.relative_to(_PACKAGE) for path in _PACKAGE.rglob("*") if path.is_file())
    return {
        path.as_posix(): (_PACKAGE / path).read_bytes()
        for path in found
        if not any(part in _LEFT_OUT or part.startswith(".") for part in path.parts)
    }
