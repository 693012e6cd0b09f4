"""From an edit to the pieces of the pupil's lines that it touches."""

import ast
import linecache
import re
from itertools import accumulate
from typing import Any, NamedTuple

from ..edits import Edit
from ..edits.tree import Change, node_at
from ..finding import Span, Suspect
from ..source import Source

# Parentheses are left out, since Python does not write them back where the pupil put them.
_TOKEN = re.compile(r"""#.*|"[^"]*"|'[^']*'|[\w.]*\d\.\d*|\w+|[-+*/%<>=!&|^]*=|//|\*\*|[^\s()]""")
_SHORT = 3  # a value of so few tokens is underlined whole, when something is added inside it
_SMALL_EDIT = 5  # tokens removed or added, at each place
_MOVES = {"indentation", "place", "early return", "too soon", "else"}
_RENAMES = {"hides", "reuses"}
_OF_KEYWORD = {"if or while", "elif"}


class Mark(NamedTuple):
    line: int
    spans: list[Span]
    size: int  # how many tokens change
    note: str = ""


class _Token(NamedTuple):
    text: str
    line: int
    start: int
    end: int


def is_small(edit: Edit, tree: ast.FunctionDef, source: Source) -> bool:
    found = marks(edit, tree, source)
    return len(found) <= 4 and all(mark.size <= _SMALL_EDIT for mark in found)


def marks(edit: Edit, tree: ast.FunctionDef, source: Source) -> list[Mark]:
    """`tree` is what `edit` was made for: the source's own, or what earlier edits made of it."""
    line = edit.lines[0]
    if all(isinstance(change.new, str) for change in edit.changes):
        found = [_difference(node_at(tree, c.path), str(c.new), source) for c in edit.changes]
        # A name that is given twice is wrong where it is set, and not at each of its uses.
        return [mark for mark in found if mark.line == line or edit.kind not in _RENAMES]
    if edit.kind in _MOVES:
        return [Mark(line, [], 1, "moved")]
    match edit.changes:
        case [Change(_, [str(new)], 0)]:
            return [Mark(line, [], len(_words(new)), "missing")]
        case [Change(path, [str(new)], 1)]:
            return [_difference(node_at(tree, path), new, source)]
        case [Change((*block, rank), [str(first), str(second)], 2)]:  # two values are exchanged
            above, below = node_at(tree, tuple(block))[rank : rank + 2]
            return [_difference(above, first, source), _difference(below, second, source)]
    tokens = [token for token in _tokens(source.tree, source) if token.line == line]
    if edit.kind in _OF_KEYWORD:
        tokens = tokens[:1]
    return [_over(tokens, len(tokens), source)] if tokens else []


def suspect(source: Source, found: list[Mark]) -> Suspect:
    """The marks of one line, together."""
    spans = [span for mark in found for span in mark.spans]
    return source.suspect(found[0].line, spans, max(mark.note for mark in found))


def _difference(node: Any, new_text: str, source: Source) -> Mark:
    """What is left of `node` once the start and the end that `new_text` keeps are set aside."""
    tokens = _tokens(node, source)
    old, new = [token.text for token in tokens], _words(new_text)
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    size = max(len(old), len(new)) - start - end
    changed = tokens[start : len(tokens) - end]
    if changed and _is_a_piece(mark := _over(changed, size, source), source):
        return mark
    if not changed and start and end and len(old) > _SHORT:
        before = tokens[start - 1]
        return Mark(before.line, [(before.end, before.end)], size)
    line, column, text = next(source.pieces(node))
    return Mark(line, [(column, column + len(text))], size)


def _is_a_piece(mark: Mark, source: Source) -> bool:
    """False for what cuts across brackets or items, such as `i][j` or `di,`."""
    shown = source.suspect(mark.line, mark.spans)
    text = "".join(shown.source[start:end] for start, end in shown.spans)
    depths = [0, *accumulate((sign in "([{") - (sign in ")]}") for sign in text)]
    return min(depths) == depths[-1] == 0 and text == text.strip(",")


def _over(tokens: list[_Token], size: int, source: Source) -> Mark:
    """From the first token to the last of its line, with the parentheses that they open."""
    first = tokens[0]
    end = [token for token in tokens if token.line == first.line][-1].end
    text = linecache.getline(source.filename, first.line)
    while text.count("(", first.start, end) > text.count(")", first.start, end):
        if text[end : end + 1] != ")":
            break
        end += 1
    return Mark(first.line, [(first.start, end)], size)


def _tokens(node: Any, source: Source) -> list[_Token]:
    return [
        _Token(_plain(found[0]), line, column + found.start(), column + found.end())
        for line, column, text in source.pieces(node)
        for found in _TOKEN.finditer(text)
        if found[0][0] != "#"
    ]


def _words(text: str) -> list[str]:
    # An edit ends each tuple with a comma, which pupils do not.
    return [_plain(word) for word in _TOKEN.findall(text.replace(",)", ")"))]


def _plain(token: str) -> str:
    return token.replace('"', "'")


def _shared(a: list[str], b: list[str]) -> int:
    """How many words both lists start with."""
    differing = (k for k, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differing, min(len(a), len(b)))
