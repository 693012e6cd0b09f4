"""A notebook's texts for hosts that lack the other lessons, or show no attachment; and back."""

import re
from collections.abc import Collection
from dataclasses import replace
from posixpath import normpath
from urllib.parse import unquote

from ..tutor.notebook.document import Notebook, NotebookCell

_LINK = re.compile(r"(?<!!)\[([^\[\]]*)\]\(<?(?!\w+:|/)([^()#>]*\.ipynb)[^()]*\)")
_ATTACHED = re.compile(r"""(?<=[("'])attachment:([^)"'\n]*[^)"'\s])""")
_PICTURE = re.compile(rf"{_ATTACHED.pattern}|data:image/[\w.+-]+;base64,[\w+/=]*")


def without_links(text: str, published: Collection[str] = ()) -> str:
    """A link to a notebook that is not among the `published` files leaves only its words."""

    def kept(link: re.Match[str]) -> str:
        if normpath(unquote(link[2])) in published:
            return link[0]
        return re.sub(r"^(\d+)\. ", r"\1\\. ", link[1])  # or « 2. Les voisins » would start a list

    return _LINK.sub(kept, text)


def among(notebook: Notebook, published: Collection[str]) -> Notebook:
    """The notebook with links to these files only."""
    cells = [
        replace(cell, source=without_links(cell.source, published)) if _is_text(cell) else cell
        for cell in notebook.cells
    ]
    return replace(notebook, cells=cells)


def with_pictures_inline(notebook: Notebook) -> Notebook:
    """Colab shows no attachment."""
    return replace(notebook, cells=[*map(_inlined, notebook.cells)])


def _inlined(cell: NotebookCell) -> NotebookCell:
    def address(found: re.Match[str]) -> str:
        for kind, data in cell.attachments.get(unquote(found[1]), {}).items():
            if kind.startswith("image/"):
                return f"data:{kind};base64,{''.join(''.join(data).split())}"
        return found[0]

    source = _ATTACHED.sub(address, cell.source) if cell.attachments else cell.source
    left = cell.attachments if "attachment:" in source else {}
    return replace(cell, source=source, attachments=left)


def restored(copy: Notebook, handed: Notebook) -> Notebook:
    """The copy with its texts as `handed` has them, or marking would take them for answers."""
    originals = {_bare(cell.source): cell.source for cell in handed.cells if _is_text(cell)}
    changed = [bare for bare, source in originals.items() if bare != source]

    def back(cell: NotebookCell) -> NotebookCell:
        bare = _bare(cell.source)
        start = max(filter(bare.startswith, changed), key=len, default="")
        if not start or cell.source.startswith(originals[start]):
            return cell
        return replace(cell, source=originals[start] + bare.removeprefix(start))

    return replace(copy, cells=[back(cell) if _is_text(cell) else cell for cell in copy.cells])


def _bare(text: str) -> str:
    return without_links(_PICTURE.sub("", text))


def _is_text(cell: NotebookCell) -> bool:
    return cell.kind == "markdown"
