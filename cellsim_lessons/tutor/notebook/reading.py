"""From a file to a `Notebook`, however an editor or a platform has saved it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from ...common.text import decoded, text_of
from .document import Notebook, NotebookCell, code_cell, text_cell

PEEK = 200_000  # a notebook's metadata may come first, and hold the state of its widgets
SCRIPT_MARK = "# Empreinte "  # it opens each script that `enregistrer_script` writes
_NOTEBOOK = re.compile(
    rb'(?s).{0,3}\s*\{.*"(cells|worksheets|nbformat|kernelspec|language_info|widgets)"\s*:'
)
_KIT_FILE = re.compile(r"cellsim_lessons\b.*|essais-.*")
# Editors export a notebook with a mark before each cell, and its text as comments.
_CELL_MARK = re.compile(r"(?m)^# ?(?:%%|In ?\[[ \d*]*\]:).*\n*")
_COMMENTS = re.compile(r"(?m)((?:^#.*\n)+)")
_PROSE = re.compile(r"(?m)\A#\s+#\s|^#\s*\**(Question|Réponse)\s+\d")


def is_script(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))


def is_copy(name: str, start: bytes) -> bool:
    """Whether a file is a pupil's work. Files get renamed, so its first PEEK bytes count too."""
    name = name.lower().rpartition("/")[2]
    if is_script(name):
        return not _KIT_FILE.fullmatch(name) and SCRIPT_MARK.encode() not in start[:20]
    renamed = _NOTEBOOK.match(start.replace(b"\0", b""))
    return name.endswith((".ipynb", ".ipynb.json")) or bool(renamed)


def json_of(text: str) -> Any:
    """The error has no capital, because callers put it after a colon."""
    text = text.strip("\N{ZERO WIDTH NO-BREAK SPACE}\x1a\0 \t\r\n")
    if not text:
        raise ValueError("le fichier est vide")
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if text.startswith("{\0"):
            raise ValueError("le fichier n'est pas enregistré en UTF-8") from None
        if not text.startswith("{"):
            raise ValueError("le fichier n'est pas au format JSON") from None
        raise ValueError(f"le fichier est coupé ou abîmé (ligne {error.lineno})") from error
    except (RecursionError, ValueError):
        raise ValueError("le fichier est abîmé") from None


def read_notebook(content: bytes, name: str = "") -> Notebook:
    """Not with nbformat, which refuses the notebooks that other editors leave incomplete."""
    if is_script(name) and not _NOTEBOOK.match(content[:PEEK]):
        return Notebook(list(_script_cells(content)))
    return notebook_of(json_of(decoded(content)))


def notebook_of(saved: Any) -> Notebook:
    """`saved` is a notebook's parsed JSON, in format 4 or the older format 3."""
    match saved:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}]}:
            return Notebook([_cell(cell) for cell in cells], _part(saved, "metadata", dict))
    raise ValueError("le fichier n'est pas un notebook")


def _cell(saved: Any) -> NotebookCell:
    try:
        source = "".join(saved.get("source", saved.get("input")) or "")
        kind = str(saved["cell_type"])
    except (AttributeError, KeyError, TypeError):
        raise ValueError("une cellule du notebook est abîmée") from None
    # Half of a character cannot be written out again.
    source = re.sub(r"\r\n?", "\n", source.encode(errors="replace").decode())
    metadata = _part(saved, "metadata", dict)
    return NotebookCell(
        kind,
        source if kind == "code" else unicodedata.normalize("NFC", source),
        tuple(map(str, _part(metadata, "tags", list))),
        _part(saved, "id", str),
        _part(saved, "attachments", dict),
        _part(saved, "outputs", list),
        bool(saved.get("execution_count")),
        _part(metadata, "nbgrader", dict),
    )


def _part(saved: dict[str, Any], key: str, kind: type) -> Any:
    """An optional part of a notebook, which is empty if it is missing or of another type."""
    return saved[key] if isinstance(saved.get(key), kind) else kind()


def _script_cells(content: bytes) -> Iterator[NotebookCell]:
    text = text_of(content).removeprefix("\N{ZERO WIDTH NO-BREAK SPACE}")
    if not text.strip():
        raise ValueError("le fichier est vide")
    for chunk in _CELL_MARK.split(f"{text}\n"):
        for comments in _COMMENTS.findall(unicodedata.normalize("NFC", chunk)):
            if _PROSE.search(comments):
                parts = re.split(r"\n(?=\**Réponse\s+\d)", re.sub(r"(?m)^#[^\S\n]?", "", comments))
                yield from (text_cell(part.strip()) for part in parts)
        if re.search(r"(?m)^\s*[^\s#]", chunk):
            yield code_cell(chunk.rstrip())
