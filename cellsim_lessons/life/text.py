"""What the readers of patterns and challenges share: clean lines, and the numbers in them."""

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
    text = without_lookalikes(text_of(content if isinstance(content, str) else bytes(content)))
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
