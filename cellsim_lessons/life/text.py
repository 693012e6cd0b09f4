"""Files as editors really save them, turned into clean lines."""

import codecs
import gzip
import io
import os
import re
import zlib
from pathlib import Path

from ..files import cause
from ..french import brief, number, suggestion
from .limits import MAX_BYTES, MAX_CELLS, MAX_DIGITS

INTEGER = r"[-+]?[0-9]+"
# Room for the widest pattern, without millions of cells each holding a giant integer.
_MAX_LENGTH = MAX_DIGITS + 20
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SIGNATURES = {
    b"PK\x03\x04": "une archive ZIP ou un document de bureautique",
    b"\x89PNG": "une image PNG",
    b"\xff\xd8\xff": "une image JPEG",
    b"GIF8": "une image GIF",
    b"%PDF": "un document PDF",
    b"{\\rtf": "un document RTF",
}
# What word processors and web pages put in place of plain characters.
_LOOKALIKES = {
    "\r\n": "\n",
    "\r": "\n",
    "\N{ZERO WIDTH NO-BREAK SPACE}": "",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{NO-BREAK SPACE}": " ",
    "\N{NARROW NO-BREAK SPACE}": " ",
    "\N{MINUS SIGN}": "-",
    "\N{HORIZONTAL ELLIPSIS}": "...",
}


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise ValueError(f'Il faut un nom de fichier, tel que "motif.rle", pas {brief(path)}.')
    return Path(os.path.expanduser(path))


def read_bytes(path: Path) -> bytes:
    """The file, or just enough of it for `clean_text` to refuse it as too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        hint = ""
        if isinstance(error, FileNotFoundError):
            hint = suggestion(path.name, (other.name for other in path.parent.glob("*")))
        raise ValueError(f"Impossible de lire « {path} » : {cause(error)}.{hint}") from None


def clean_text(content: str | bytes | bytearray | memoryview) -> str:
    """Text whose lines end in `\\n`, whatever the encoding and the system that it came from."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise ValueError(f"Il faut le texte d'un fichier, pas {brief(content)}.")
    _check_size(len(content))
    text = content if isinstance(content, str) else _decoded(bytes(content))
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    text = text.rstrip("\x1a")  # the end-of-file mark of DOS
    if "\0" in text:
        raise ValueError("Ce fichier n'est pas du texte. Enregistrez-le en texte brut.")
    if text.count("\n") > MAX_CELLS:
        raise ValueError(f"Ce fichier est trop long : la limite est de {number(MAX_CELLS)} lignes.")
    return text


def integer(digits: str) -> int:
    if len(digits) > _MAX_LENGTH:
        raise ValueError(f"Un nombre ne peut pas avoir plus de {_MAX_LENGTH} chiffres.")
    return int(digits)


def at_line(line: int, problem: object) -> ValueError:
    text = str(problem)
    return ValueError(f"ligne {line} : {text[0].lower()}{text[1:]}")


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"Ce fichier est trop gros : la limite est de {MAX_BYTES >> 20} Mo.")


def _decoded(data: bytes) -> str:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise ValueError("Ce fichier compressé (gzip) est coupé ou abîmé.") from None
        _check_size(len(data))
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ValueError(f"Ce fichier est {kind}. Il faut un fichier en texte brut.")
    for bom, encoding in _BOMS.items():
        if data.startswith(bom):
            return data.decode(encoding, "replace")
    if wide := re.match(rb"(\0[^\0]){2}|([^\0]\0){2}", data):
        return data.decode("utf-16-be" if wide[1] else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
