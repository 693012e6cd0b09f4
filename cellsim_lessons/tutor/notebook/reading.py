"""Reads copies as they come back from pupils: only the text of cells is trusted to be there."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...common.text import decoded, text_of

BLANK_ANSWER = "*Double-cliquez ici pour répondre.*"  # in the copies of release 1.0.0
PEEK = 200_000  # a notebook's metadata may come first, and hold the state of its widgets
_NOTEBOOK = re.compile(
    rb'(?s).{0,3}\s*\{.*"(cells|worksheets|nbformat|kernelspec|language_info|widgets)"\s*:'
)
_KIT_FILE = re.compile(r"cellsim_lessons\b.*|essais-.*")
_APPROVAL = re.compile(r"✓\s(?:<code>|`)?(\w+)(?:</code>|`)?\sest juste")
# Editors export a notebook with a mark before each cell, and its text as comments.
_CELL_MARK = re.compile(r"(?m)^# ?(?:%%|In ?\[[ \d*]*\]:).*\n*")
_COMMENTS = re.compile(r"(?m)((?:^#.*\n)+)")
_PROSE = re.compile(r"(?m)\A#\s+#\s|^#\s*\**(Question|Réponse)\s+\d")


class NotebookCell(NamedTuple):
    is_code: bool
    source: str
    tags: tuple[str, ...] = ()
    approved: tuple[str, ...] = ()  # the functions that its saved outputs call right
    is_original: bool = False  # it bears the id of a handout's cell, whatever its text has become


def is_script(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))


def is_copy(name: str, start: bytes) -> bool:
    """By a file's name or, since platforms and pupils rename files, by its first PEEK bytes."""
    name = name.lower().rpartition("/")[2]
    if is_script(name):
        return not _KIT_FILE.fullmatch(name) and b"# Empreinte " not in start[:20]
    renamed = _NOTEBOOK.match(start.replace(b"\0", b""))
    return name.endswith((".ipynb", ".ipynb.json")) or bool(renamed)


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


def cells_of(content: bytes, name: str = "") -> list[NotebookCell]:
    """nbformat would refuse, or warn about, what other editors leave out."""
    if is_script(name) and not _NOTEBOOK.match(content[:PEEK]):
        return list(_script_cells(content))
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
    source = source if is_code else unicodedata.normalize("NFC", source)
    approved = dict.fromkeys(_APPROVAL.findall(json.dumps(cell.get("outputs"), ensure_ascii=False)))
    is_original = bool(re.fullmatch(r"cellule-\d+", str(cell.get("id"))))
    tags: tuple[str, ...] = ()
    match cell:
        case {"metadata": {"tags": list(listed)}}:
            tags = tuple(map(str, listed))
    return NotebookCell(is_code, source, tags, tuple(approved), is_original)


def _script_cells(content: bytes) -> Iterator[NotebookCell]:
    try:
        text = text_of(content).removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    except ValueError as error:
        reason = str(error).partition(". ")[0].rstrip(".")
        raise ValueError(reason[0].lower() + reason[1:]) from None
    if not text.strip():
        raise ValueError("le fichier est vide")
    for chunk in _CELL_MARK.split(f"{text}\n"):
        for comments in _COMMENTS.findall(unicodedata.normalize("NFC", chunk)):
            if _PROSE.search(comments):
                parts = re.split(r"\n(?=\**Réponse\s+\d)", re.sub(r"(?m)^#[^\S\n]?", "", comments))
                yield from (NotebookCell(False, part.strip()) for part in parts)
        if re.search(r"(?m)^\s*[^\s#]", chunk):
            yield NotebookCell(True, chunk.rstrip())
