"""Reads notebooks as they come back from pupils: only the text of cells is trusted to be there."""

import json
import re
from typing import Any, NamedTuple

from ..common.text import decoded


class NotebookCell(NamedTuple):
    is_code: bool
    source: str
    tags: tuple[str, ...] = ()


def json_of(content: bytes) -> Any:
    """JSON in any encoding. The error is a reason, without a capital."""
    text = decoded(content).strip("\N{ZERO WIDTH NO-BREAK SPACE}\x1a\0 \t\r\n")
    if not text:
        raise ValueError("le fichier est vide")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if not text.startswith("{"):
            raise ValueError("le fichier n'est pas au format JSON") from None
        raise ValueError(f"le fichier est coupé ou abîmé (ligne {error.lineno})") from None
    except (RecursionError, ValueError):
        raise ValueError("le fichier est abîmé") from None


def cells_of(content: bytes) -> list[NotebookCell]:
    """nbformat would refuse, or warn about, what other editors leave out."""
    match json_of(content):
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}]}:
            return [_cell(cell) for cell in cells]
    raise ValueError("le fichier n'est pas un notebook")


def _cell(cell: Any) -> NotebookCell:
    try:
        source = "".join(cell.get("source", cell.get("input")) or "")
        is_code = cell["cell_type"] == "code"
    except (AttributeError, KeyError, TypeError):
        raise ValueError("une cellule du notebook est abîmée") from None
    # Half of a character cannot be written out again.
    source = re.sub(r"\r\n?", "\n", source.encode(errors="replace").decode())
    match cell:
        case {"metadata": {"tags": list(tags)}}:
            return NotebookCell(is_code, source, tuple(map(str, tags)))
    return NotebookCell(is_code, source)
