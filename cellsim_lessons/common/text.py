"""Files as editors really save them, turned into text."""

import gzip
import io
import re
import zlib

from .files import MAX_BYTES

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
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
    _check_size(content)
    text = content if isinstance(content, str) else decoded(_unpacked(content))
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")  # the end-of-file mark of DOS
    if "\0" in text:
        raise ValueError("Ce fichier n'est pas du texte. Enregistrez-le en texte brut.")
    return text


def without_lookalikes(text: str) -> str:
    for lookalike, plain in _LOOKALIKES.items():
        text = text.replace(lookalike, plain)
    return text


def _unpacked(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise ValueError("Ce fichier compressé (gzip) est coupé ou abîmé.") from None
        _check_size(data)
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ValueError(f"Ce fichier est {kind}. Il faut un fichier en texte brut.")
    return data


def _check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValueError(f"Ce fichier est trop gros : la limite est de {MAX_BYTES >> 20} Mo.")
