"""The pupils' sheet of paper: what must be known, and each statement with room to answer.

Of a notebook it keeps the title, the « Rappel », the exercises and the cells tagged `fiche`. A code
cell tagged `fiche-figure` gives its picture. Nothing else of the corrigé is printed.
"""

import ast
import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from inspect import getdoc

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from ...common.message import prose
from ...tutor.course import Course
from ...tutor.notebook.document import Notebook, NotebookCell
from ...tutor.notebook.stubs import STUB
from ..page import page
from .lesson import FILL
from .recall import quoted

_NAME = '<p class="who"><span>Nom et prénom</span><span>Classe</span><span>Date</span></p>'
_HEADING = re.compile(r"(?m)^## .*")
_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\([^)]*\)")
_RITUAL = re.compile(r"(?m)^(verifier|\w+ = au_besoin)\(.*")
_BESIDE = "Les cellules à exécuter et les laboratoires sont dans le notebook de la leçon."
_ANSWER_LINES, _CODE_LINES = 3, (4, 13)


def worksheet(course: Course, pupils: Notebook, solved: Notebook, title: str) -> str:
    cells = pupils.cells
    blocks = [_NAME, f"<h1>{escape(title)}</h1>"]
    if lead := re.match(r"# .*\n+(\*\*.*\?\*\*)$", cells[0].source, re.MULTILINE):
        blocks.append(f'<div class="lead">{_markdown(lead[1])}</div>')
        blocks.append(f'<p class="aside">{_BESIDE}</p>')
    opening = len(blocks)
    heading, given, previous = "", "".join(_given(course, pupils)), ""
    for cell, answer in zip(cells, solved.cells, strict=True):
        labels, is_text = set(cell.tags), cell.kind == "markdown"
        if is_text and _HEADING.match(cell.source):
            heading = ""
        if html := "".join(_printed(cell, answer, bool(previous))):
            if "rappel" in labels:
                html, given = html + given, ""
            # A statement stays on one page with the room for its answer, or with its picture.
            if previous and not is_text:  # and the code that a question is about precedes that room
                stem = blocks[-1].removesuffix(_lines(_ANSWER_LINES))
                blocks[-1] = stem + html + blocks[-1][len(stem) :]
            else:
                blocks.append(_markdown(heading) + html)
            heading = ""
        elif is_text:
            heading = [heading, *_HEADING.findall(cell.source)][-1]
        previous = html if is_text or html else previous
    blocks.insert(opening, given)  # if there was no « Rappel » to follow
    style = files(__package__).joinpath("worksheet.css").read_text(encoding="utf-8")
    return page(title, "\n".join(f"<section>{b}</section>" for b in blocks if b), style)


def _printed(cell: NotebookCell, answer: NotebookCell, follows_print: bool) -> Iterator[str]:
    labels = set(cell.tags)
    if cell.is_answer:
        holds_code = "```" in answer.source
        yield _lines(_CODE_LINES[1] if holds_code else _ANSWER_LINES) * follows_print
    elif "pause" in labels:
        yield '<p class="pause">Point d\'arrêt</p>'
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
            yield f'<pre class="listing">{escape(_RITUAL.sub("", cell.source).strip())}</pre>'
        yield from (f'<p class="figure"><img alt="" src="{one}"></p>' for one in pictures)


def _markdown(source: str, attachments: object = None) -> str:
    renderer = IPythonRenderer(escape=False, attachments=attachments, exclude_anchor_links=True)  # type: ignore[arg-type]
    return str(MarkdownWithMath(renderer=renderer).render(_LINK.sub(r"\1", source)))


def _lines(count: int) -> str:
    return '<div class="line"></div>' * count


def _box(starter: str, solution: str) -> str:
    """The start of the function, and a little more room than the corrigé takes."""
    starter = _RITUAL.sub("", starter).replace(f"    {FILL}\n", "").rstrip()
    if starter.endswith(STUB):
        fewest, most = _CODE_LINES
        length = sum(bool(line.strip()) for line in solution.split("\n")) - 3
        code, room = escape(starter.removesuffix(STUB).rstrip()), length + 2
        return f'<div class="box"><pre>{code}</pre>{_lines(min(max(room, fewest), most))}</div>'
    code = "".join(map(_row, starter.split("\n")))
    room = 0 if "..." in starter else _CODE_LINES[0]  # to mend or to carry on
    return f'<div class="box"><pre class="spaced">{code}</pre>{_lines(room)}</div>'


def _row(line: str) -> str:
    """Its comment stays beside it, however little room the gaps leave."""
    code, sign, comment = escape(line, quote=False).partition("# ")
    code = code.replace("...", '<span class="gap"></span>')
    return f'<span class="row"><span>{code}</span><small>{sign}{comment}</small></span>'


def _pictures(cell: NotebookCell) -> Iterator[str]:
    for output in cell.outputs:
        data = output.get("data", {})
        if "image/png" in data:
            yield f"data:image/png;base64,{escape(data['image/png'].strip())}"
        else:
            yield from re.findall(r"data:image/png;base64,[\w+/=]+", data.get("text/html", ""))[:1]


def _given(course: Course, notebook: Notebook) -> Iterator[str]:
    """The loans, and the constants and functions that a statement names but does not explain."""
    cells = notebook.cells
    named = quoted("\n".join(cell.source for cell in cells if "enonce" in cell.tags))
    named |= {word for c in cells if c.is_exercise for word in re.findall(r"\w+", c.source)}
    told = "".join(cell.source for cell in cells if not cell.is_code and "rappel" in cell.tags)
    items = []
    for cell in cells:
        for one in cell.code.statements if cell.is_given else ():
            match node := one.node:
                case ast.Assign(value=ast.Call(ast.Name("au_besoin"), [ast.Constant(str(name))])):
                    if (lent := course.find(name)) and f"`{name}(" not in told:
                        items.append(_entry(lent.heading, getdoc(lent.reference)))
                case ast.FunctionDef() if node.name in named and f"`{node.name}(" not in told:
                    heading = f"{node.name}({ast.unparse(node.args)})"
                    items.append(_entry(heading, ast.get_docstring(node)))
                case ast.Assign() if one.binds & named or "rappel" in cell.tags:
                    items.append(_entry(ast.get_source_segment(one.source, node) or "", ""))
    if items:
        yield f'<ul class="given">{"".join(items)}</ul>'


def _entry(code: str, summary: str | None) -> str:
    sentence = (summary or "").partition("\n")[0]
    return f"<li><code>{escape(code)}</code> {prose(sentence[:1].lower() + sentence[1:])}</li>"
