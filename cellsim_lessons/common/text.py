"""Files as editors really save them, turned into text."""

import re
from collections.abc import Sequence

from .files import MAX_BYTES

_ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252", "latin_1")
# Files that users give by mistake, so that the error can name them.
_SIGNATURES = {
    b"\x1f\x8b": "compressé (gzip)",
    b"PK\x03\x04": "une archive ZIP ou un document de bureautique",
    b"\x89PNG": "une image PNG",
    b"\xff\xd8\xff": "une image JPEG",
    b"GIF8": "une image GIF",
    b"%PDF": "un document PDF",
    b"{\\rtf": "un document RTF",
}
# What word processors and web pages put in place of plain characters.
_LOOKALIKES = {
    "\N{ZERO WIDTH NO-BREAK SPACE}": "",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{NO-BREAK SPACE}": " ",
    "\N{NARROW NO-BREAK SPACE}": " ",
    "\N{MINUS SIGN}": "-",
    "\N{HORIZONTAL ELLIPSIS}": "...",
}


def decoded(data: bytes, encodings: Sequence[str] = _ENCODINGS) -> str:
    from charset_normalizer import from_bytes

    # With no sample to rank them on, the first encoding that fits is taken. A ranking would read
    # some sound UTF-8 as cp1252.
    readings = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=list(encodings), preemptive_behaviour=False
    )
    return str(readings.best() or "")


def text_of(content: str | bytes) -> str:
    """What a text file holds, with lines that end in `\\n`."""
    check_size(content)
    if isinstance(content, bytes):
        for signature, kind in _SIGNATURES.items():
            if content.startswith(signature):
                raise ValueError(f"Ce fichier est {kind}. Il faut un fichier en texte brut.")
        content = decoded(content)
    if "\0" in content:
        raise ValueError("Ce fichier n'est pas du texte lisible. Enregistrez-le en UTF-8.")
    return re.sub(r"\r\n?", "\n", content).rstrip("\x1a")  # the end-of-file mark of DOS


def without_lookalikes(text: str) -> str:
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValueError(f"Ce fichier est trop gros : la limite est de {MAX_BYTES >> 20} Mo.")
