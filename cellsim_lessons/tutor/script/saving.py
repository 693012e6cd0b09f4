"""The script as a file. Its first line seals it, so that an edited one is known and kept."""

import re
import shlex
import sys
import zlib
from collections.abc import Iterable
from pathlib import Path

from ...common.files import cause, replace_ours
from ..course import Program, lesson_name
from ..notebook.reading import SCRIPT_MARK

_SEAL = SCRIPT_MARK + "{:08x} : le notebook ne remplace ce script que s'il n'a pas été modifié.\n"
INPUT = "enonce.txt"


def heading(program: Program) -> str:
    return f'"""{program.title} ({lesson_name(program.lesson)})."""\n\n' if program.title else ""


def sealed(body: bytes) -> bytes:
    return _SEAL.format(zlib.crc32(body)).encode("utf-8") + body


def save(path: Path, script: bytes, sequels: Iterable[Program]) -> str:
    """Returns why the file was not written, if so. A later lesson's version of it stays."""
    try:
        if path.is_file() and _is_untouched(path):
            for sequel in sequels:
                if heading(sequel).encode() in path.read_bytes():
                    lesson = lesson_name(sequel.lesson)
                    return (
                        f"`{path}` est déjà celui de la {lesson}, plus complet : il est conservé. "
                        f"Pour y mettre vos dernières fonctions, exécutez à nouveau la {lesson}."
                    )
        replace_ours({path: script}, _is_untouched)
    except FileExistsError:
        return (
            f"`{path}` existe et a été modifié : il est conservé tel quel. Pour un script neuf, "
            "donnez un autre nom de fichier, ou supprimez celui-ci."
        )
    except OSError as error:
        return f"Impossible d'écrire `{path}` : {cause(error)}. Vous pouvez le télécharger."
    return ""


def _is_untouched(script: Path) -> bool:
    content = script.read_bytes()
    return content == sealed(content.partition(b"\n")[2])


def command(script: Path, reads_input: bool) -> str:
    """The command has full paths, since a terminal may start elsewhere or know another Python."""
    words = [sys.executable, str(script.absolute()), str(script.absolute().with_name(INPUT))]
    if sys.platform == "win32":  # PowerShell
        python, program, entry = ("'{}'".format(re.sub("(['‘’])", r"\1\1", w)) for w in words)
        start = f"& {python} {program}"
        return f"Get-Content -LiteralPath {entry} | {start}" if reads_input else start
    start = shlex.join(words[:2])
    return f"{start} < {shlex.quote(words[2])}" if reads_input else start
