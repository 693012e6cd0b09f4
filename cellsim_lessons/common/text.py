"""Files as editors really save them, turned into text."""

import re

from .files import MAX_BYTES

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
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


def decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A pattern is mostly punctuation, which the usual threshold takes for noise.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    # Most plausible first, but bytes that are sound UTF-8 were not written otherwise by chance.
    return str(min(readings, key=lambda r: r.encoding != "utf_8" or "\0" in str(r), default=""))


def text_of(content: str | bytes) -> str:
    """What a text file holds, with lines that end in `\\n`."""
    check_size(content)
    if isinstance(content, bytes):
        for signature, kind in _SIGNATURES.items():
            if content.startswith(signature):
                raise ValueError(f"Ce fichier est {kind}. Il faut un fichier en texte brut.")
        content = decoded(content)
    if "\0" in content:
        raise ValueError("Ce fichier n'est pas du texte. Enregistrez-le en texte brut.")
    return re.sub(r"\r\n?", "\n", content).rstrip("\x1a")  # the end-of-file mark of DOS


def without_lookalikes(text: str) -> str:
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValueError(f"Ce fichier est trop gros : la limite est de {MAX_BYTES >> 20} Mo.")
