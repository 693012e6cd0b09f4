"""Markdown as HTML, for every page. Formulas become MathML, which a browser typesets by itself."""

import re
from html import escape, unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup
from mistune import (
    BlockParser,
    BlockState,
    HTMLRenderer,
    InlineParser,
    InlineState,
    create_markdown,
)

_PLUGINS = ["strikethrough", "table", "url", "task_lists", "def_list"]
_IN_A_PARAGRAPH = r"(?:(?!\n\n)[^`])+?"
_DISPLAYED = (
    rf"\$\${_IN_A_PARAGRAPH}\$\$"
    rf"|\\begin\{{(?P<environment>\w+\*?)\}}{_IN_A_PARAGRAPH}\\end\{{(?P=environment)\}}"
)
_PRICE = r"(?:(?<=\d)|(?<=\d\s))\$(?![\w\\^(])"  # as in « 5 $ », but not in « 1$^{er}$ »
_INLINE = rf"(?!{_PRICE})\$(?:\\.|[^$\\`])+\$(?!\d)"
# A question may come from a pupil's copy: it gets no link, no style and no endless macro.
_REFUSED = re.compile(r"\\(href|style|class|def|(re)?new(command|environment))\b")
# The library mistypes each of these, and types its equivalent well.
_EQUIVALENTS = {"{aligned}": "{align*}", "{,}": r"\text{,}", "qslant": "q"}


def markdown(text: str, renderer: HTMLRenderer | None = None) -> Markup:
    """Any HTML in the text stays text, unless `renderer` lets it through."""
    renderer = renderer or HTMLRenderer(escape=True)
    renderer.register("formula", lambda _, source: _typeset(source))
    parser = create_markdown(renderer=renderer, plugins=_PLUGINS)
    parser.block.register("formula", rf"^ {{0,3}}(?:{_DISPLAYED})", _keep_whole, before="list")
    parser.inline.register("formula", f"{_DISPLAYED}|{_INLINE}", _read_formula, before="escape")
    return Markup(parser(text))


def _keep_whole(parser: BlockParser, found: re.Match[str], state: BlockState) -> int:
    """A line of a formula may start with `+`, which would open a list."""
    state.add_paragraph(found[0])
    return found.end()


def _read_formula(parser: InlineParser, found: re.Match[str], state: InlineState) -> int:
    state.append_token({"type": "formula", "raw": found[0]})
    return found.end()


def _typeset(source: str) -> str:
    """The formula as MathML, or as it was typed if it cannot be read."""
    braces = re.findall(r"\\.|([{}])", source)  # the library would guess where one is missing
    if _REFUSED.search(source) or braces.count("{") != braces.count("}"):
        return escape(source)
    tex = re.sub(r"\A\$\$?|(?<!\\)\$\$?\Z", "", source)
    for written, equivalent in _EQUIVALENTS.items():
        tex = tex.replace(written, equivalent)
    display = "block" if source.startswith(("$$", "\\")) else "inline"
    try:
        formula = convert_to_element(tex, display=display)
    except Exception:  # the library's errors have no class in common
        return escape(source)
    del formula.attrib["xmlns"]  # nbconvert would prefix each tag of a heading
    for part in formula.iter():
        # The library's own `convert` unescapes the whole result, so that text could make a tag.
        part.text = unescape(part.text or "")
        is_unknown = part.tag == "mi" and re.match(r"\\[a-zA-Z]|&", part.text)
        if is_unknown or (part.tag == "mfrac" and len(part) != 2):
            return escape(source)
        if part.tag == "mi" and len(part.text) > 1 and part.text.isalpha():
            part.set("class", "function")  # or « n log n » would read « nlogn »
    return tostring(formula, encoding="unicode")
