"""The pupils' sheet of paper: what must be known, and each statement with room to answer.

Of a notebook it keeps the title, the « Rappel », the exercises and the cells tagged `fiche`. A code
cell tagged `fiche-figure` gives its picture. Nothing else of the corrigé is printed.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from inspect import getdoc
from typing import Any

from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ...tutor.course import Course
from ...tutor.notebook.document import Notebook, NotebookCell
from ...tutor.notebook.stubs import STUB
from ..page import TEMPLATES, render
from .lesson import FILL
from .recall import quoted

_PARTS: Any = TEMPLATES.get_template("worksheet_parts.html").module
_HEADING = re.compile(r"(?m)^## .*")
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\([^)]*\)")
_RITUAL = re.compile(r"(?m)^(verifier|\w+ = au_besoin)\(.*")
_ANSWER_LINES, _FEWEST_CODE_LINES, _MOST_CODE_LINES = 3, 4, 13


@dataclass
class _Section:
    """A statement with its code, its pictures and the room to answer, kept on one page."""

    html: Markup
    answer_lines: int = 0


def worksheet(course: Course, pupils: Notebook, solved: Notebook, title: str) -> str:
    entries = [*_given(course, pupils)]
    sections = _sections(pupils, solved, _PARTS.given(entries) if entries else Markup())
    found = re.match(r"# .*\n+(\*\*.*\?\*\*)$", pupils.cells[0].source, re.MULTILINE)
    lead = _markdown(found[1]) if found else ""
    return render("worksheet.html", title=title, lead=lead, sections=sections)


def _sections(pupils: Notebook, solved: Notebook, given: Markup) -> list[_Section]:
    """`given` follows the « Rappel », or comes first if there is none."""
    sections: list[_Section] = []
    heading, follows_print = "", False  # a heading waits until something under it is printed
    for cell, answer in zip(pupils.cells, solved.cells, strict=True):
        is_text = cell.kind == "markdown"
        if is_text and _HEADING.match(cell.source):
            heading = ""
        if cell.is_answer:
            if follows_print:
                holds_code = "```" in answer.source
                sections[-1].answer_lines += _MOST_CODE_LINES if holds_code else _ANSWER_LINES
        elif html := Markup().join(_printed(cell, answer)):
            if "rappel" in cell.tags:
                html, given = html + given, Markup()
            if follows_print and not is_text:
                sections[-1].html += html
            else:
                sections.append(_Section(_markdown(heading) + html))
            heading, follows_print = "", True
        elif is_text:
            heading, follows_print = [heading, *_HEADING.findall(cell.source)][-1], False
    return [_Section(given), *sections] if given else sections


def _printed(cell: NotebookCell, answer: NotebookCell) -> Iterator[Markup]:
    labels = set(cell.tags)
    if "pause" in labels:
        yield _PARTS.pause()
    elif not cell.is_code:
        if labels & {"rappel", "enonce", "fiche"}:
            # What comes before a cell's first heading closes the previous section.
            first = _HEADING.search(cell.source) if "fiche" in labels else None
            text = cell.source[first.start() :] if first else re.sub(r"\A# .*", "", cell.source)
            yield _markdown(text, cell.attachments)
    elif cell.is_exercise:
        yield _box(cell.source, answer.source)
    elif labels & {"fiche", "fiche-figure"}:
        pictures = [*_pictures(answer)] if "fiche-figure" in labels else []
        if "fiche" in labels or not pictures:
            yield _PARTS.listing(_RITUAL.sub("", cell.source).strip())
        yield from map(_PARTS.figure, pictures)


def _markdown(source: str, attachments: object = None) -> Markup:
    renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)  # type: ignore[arg-type]
    return Markup(MarkdownWithMath(renderer=renderer).render(_LINK.sub(r"\1", source)))


def _box(starter: str, solution: str) -> Any:
    """The start of the function, and a little more room than the corrigé takes."""
    starter = _RITUAL.sub("", starter).replace(f"    {FILL}\n", "").rstrip()
    if not starter.endswith(STUB):  # it has gaps to fill, or else code to mend or to carry on
        return _PARTS.box_with_gaps(starter, 0 if "..." in starter else _FEWEST_CODE_LINES)
    length = sum(bool(line.strip()) for line in solution.split("\n")) - 1
    room = min(max(length, _FEWEST_CODE_LINES), _MOST_CODE_LINES)
    return _PARTS.box(starter.removesuffix(STUB).rstrip(), room)


def _pictures(cell: NotebookCell) -> Iterator[str]:
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            yield f"data:image/png;base64,{data['image/png'].strip()}"
        else:
            yield from re.findall(r"data:image/png;base64,[\w+/=]+", data.get("text/html", ""))[:1]


def _given(course: Course, notebook: Notebook) -> Iterator[tuple[str, str | None]]:
    """The code and docstring of the loans, and of what the exercises use but no text explains."""
    named, told = set(), ""
    for cell in notebook.cells:
        if "enonce" in cell.tags:
            named |= quoted(cell.source)
        if cell.is_exercise:
            named.update(re.findall(r"\w+", cell.source))
        if "rappel" in cell.tags and not cell.is_code:
            told += cell.source
    for cell in notebook.cells:
        for one in cell.code.statements if cell.is_given else ():
            match node := one.node:
                case ast.Assign(value=ast.Call(ast.Name("au_besoin"), [ast.Constant(str(name))])):
                    if (lent := course.find(name)) and f"`{name}(" not in told:
                        yield lent.heading, getdoc(lent.reference)
                case ast.FunctionDef() if node.name in named and f"`{node.name}(" not in told:
                    yield f"{node.name}({ast.unparse(node.args)})", ast.get_docstring(node)
                case ast.Assign() if one.binds & named or "rappel" in cell.tags:
                    yield ast.get_source_segment(one.source, node) or "", None
