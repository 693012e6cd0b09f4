"""What the readers of patterns and challenges share: clean lines, and the numbers in them."""

import gzip
import io
import zlib

from ..common.files import MAX_BYTES
from ..common.french import brief, number
from ..common.text import text_of, without_lookalikes
from .limits import MAX_CELLS, MAX_DIGITS

INTEGER = r"[-+]?[0-9]+"
# Room for the widest pattern, without millions of cells each holding a giant integer.
_MAX_LENGTH = MAX_DIGITS + 20


def clean_text(content: str | bytes | bytearray | memoryview) -> str:
    """Text whose lines end in `\\n`, whatever the encoding and the system that it came from."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise ValueError(f"Il faut le texte d'un fichier, pas {brief(content)}.")
    if not isinstance(content, str):
        content = _unpacked(bytes(content))
    text = without_lookalikes(text_of(content))
    if text.count("\n") > MAX_CELLS:
        raise ValueError(f"Ce fichier est trop long : la limite est de {number(MAX_CELLS)} lignes.")
    return text


def integer(digits: str) -> int:
    if len(digits) > _MAX_LENGTH:
        raise ValueError(f"Un nombre ne peut pas avoir plus de {_MAX_LENGTH} chiffres.")
    return int(digits)


def _unpacked(data: bytes) -> bytes:
    """Collections of patterns are often handed round as `.rle.gz` files."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise ValueError("Ce fichier compressé (gzip) est coupé ou abîmé.") from None
