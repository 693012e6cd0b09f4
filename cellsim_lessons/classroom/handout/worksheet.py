"""The pupils' sheet of paper: what must be known, and each statement with room to answer.

Of a notebook it keeps the title, the « Rappel », the exercises with their tests, the questions, the
cells tagged `fiche` and the « À retenir ». A code cell tagged `fiche-figure` gives its picture.
Nothing else of the corrigé is printed.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from inspect import getdoc
from typing import Any

from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer

from ...tutor.course import Course
from ...tutor.notebook.document import Notebook, NotebookCell
from ...tutor.notebook.stubs import STUB
from .. import sheets
from ..markdown import markdown
from ..page import TEMPLATES, render
from .lesson import FILL, Handout
from .recall import quoted
from .room import room_at_each_stub, room_to_carry_on
from .terms import terms

_PARTS: Any = TEMPLATES.get_template("worksheet_parts.html").module
_PRINTED = {"rappel", "enonce", "fiche"}
_HEADING = re.compile(r"(?m)^## .*")
_SUMMARY = re.compile(r"(?im)^(#+) +(?:[\W\d]|[IVX]+\.)*?[ÀA]\sretenir\b")
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\((?:https?:|#|[^)]*\.ipynb)[^)]*\)")  # not `t[i](x)`
_WAY_ON = re.compile(r"\n\n\w.*\.ipynb[^)\n]*\).*\Z")  # a last paragraph, to another lesson
_RITUAL = re.compile(r"(?m)^(verifier|\w+ = au_besoin)\(.*|^bilan_des_tests\(.*(\n[ )].*)*")
_STUB_LINE = re.compile(rf"(?m)^[ \t]*{re.escape(STUB)}[ \t]*$")
_BLANK = "…" * 8
_ANSWER_LINES, _PROGRAM_LINES = 3, 13


@dataclass
class _Section:
    """A statement with its code, its pictures and the room to answer, kept on one page."""

    html: Markup
    answer_lines: int = 0


def worksheet(course: Course, handout: Handout, solved: Notebook) -> str:
    """`solved` is the corrigé, cell for cell, with its outputs if it was run."""
    first, *others = handout.pupils.cells
    # The head of the page gives the title and the terms.
    opening = re.sub(r"\A# .*", "", first.source).replace(terms(handout), "")
    cells = _with_questions(course, [replace(first, source=opening), *others])
    entries = [*_given(course, handout.pupils)]
    given = _PARTS.given(entries) if entries else Markup()
    sections = _sections([*_with_summary(cells)], solved, given)
    found = re.match(r"\n+(\*\*.*\?\*\*)$", opening, re.MULTILINE)
    return render(
        "worksheet.html",
        title=handout.corrige.heading.lstrip("# "),
        terms=_markdown(terms(handout, _BLANK)),
        lead=_markdown(found[1]) if found else "",
        sections=sections,
    )


def _with_questions(course: Course, cells: Sequence[NotebookCell]) -> list[NotebookCell]:
    """The last text before an answer goes on paper, unless the course leaves it to the screen."""
    on_screen = {
        cell.source
        for lesson in sheets.lessons(course)
        for cell in sheets.pupils_notebook(course, lesson).cells
        if cell.question and _PRINTED.isdisjoint(cell.tags)
    }
    chosen = [replace(cell) for cell in cells]
    unprinted = None
    for cell in chosen:
        if cell.is_answer and unprinted:
            if unprinted.source in on_screen:
                cell.tags = ()
            else:
                unprinted.tags += ("enonce",)
        if cell.is_answer or cell.is_exercise or _PRINTED & set(cell.tags):
            unprinted = None
        elif cell.kind == "markdown":
            unprinted = cell
    return chosen


def _with_summary(cells: Sequence[NotebookCell]) -> Iterator[NotebookCell]:
    """The « À retenir » goes on paper, as far as the next code or heading of its level."""
    level = 0
    for cell in cells:
        opening = re.match(r"#+", cell.source)
        if cell.kind != "markdown" or (opening and len(opening[0]) <= level):
            level = 0
        source = cell.source
        if cell.kind == "markdown" and (heading := _SUMMARY.search(source)):
            level = len(heading[1])
            if _PRINTED.isdisjoint(cell.tags):
                source = source[heading.start() :]
        if level:
            cell = replace(cell, source=_WAY_ON.sub("", source), tags=(*cell.tags, "enonce"))
        yield cell


def _sections(cells: Sequence[NotebookCell], solved: Notebook, given: Markup) -> list[_Section]:
    """`given` follows the « Rappel », or comes first if there is none."""
    sections: list[_Section] = []
    heading, follows_print = "", False  # a heading waits until something under it is printed
    for cell, answer in zip(cells, solved.cells, strict=True):
        is_text = cell.kind == "markdown"
        if is_text and _HEADING.match(cell.source):
            heading = ""
        if cell.is_answer and not cell.is_code:
            if not follows_print:
                sections.append(_Section(Markup()))
            holds_code = "```" in answer.source
            sections[-1].answer_lines += _PROGRAM_LINES if holds_code else _ANSWER_LINES
        elif html := Markup().join(_printed(cell, answer)):
            if "rappel" in cell.tags:
                html, given = html + given, Markup()
            if follows_print and sections[-1].answer_lines and _is_to_write(cell):
                follows_print = False  # its box must not part a question from its lines
            if follows_print and not is_text:
                sections[-1].html += html
            else:
                sections.append(_Section(_markdown(heading) + html))
            heading, follows_print = "", True
        elif is_text:
            heading, follows_print = [heading, *_HEADING.findall(cell.source)][-1], False
    return [_Section(given), *sections] if given else sections


def _is_to_write(cell: NotebookCell) -> bool:
    return cell.is_exercise or cell.is_answer


def _printed(cell: NotebookCell, answer: NotebookCell) -> Iterator[Markup]:
    labels = set(cell.tags)
    if "pause" in labels:
        yield _PARTS.pause()
    elif not cell.is_code:
        if labels & _PRINTED:
            # What comes before a cell's first heading closes the previous section.
            first = _HEADING.search(cell.source) if "fiche" in labels else None
            text = cell.source[first.start() :] if first else cell.source
            yield _markdown(text, cell.attachments)
    elif _is_to_write(cell):
        yield _box(_on_paper(cell.source), _on_paper(answer.source))
    elif labels & {"fiche", "fiche-figure", "tests"}:
        pictures = [*_pictures(answer)] if "fiche-figure" in labels else []
        code = _on_paper(cell.source)
        if code and (labels & {"fiche", "tests"} or not pictures):
            yield _PARTS.listing(code)
        yield from map(_PARTS.figure, pictures)


def _markdown(source: str, attachments: dict[str, Any] | None = None) -> Markup:
    if not source.strip():
        return Markup()
    renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    return markdown(_LINK.sub(r"\1", source), renderer)


def _on_paper(code: str) -> str:
    """Without the lines that only serve in a notebook, nor two blank lines in a row."""
    code = _RITUAL.sub("", code).replace(f"    {FILL}\n", "")
    return re.sub(r"\n{3,}", "\n\n", code).strip()


def _box(starter: str, solution: str) -> Any:
    """The starter code with room to write. Only the length of the solution shows."""
    pieces = [piece.strip("\n") for piece in _STUB_LINE.split(starter)]
    if len(pieces) > 1:
        rooms = [*room_at_each_stub(starter, solution), 0]
        return _PARTS.box(zip(pieces, rooms, strict=True))
    if "..." in starter:
        return _PARTS.box_with_gaps(starter, 0)
    return _PARTS.box_with_gaps(starter, room_to_carry_on(starter, solution))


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
