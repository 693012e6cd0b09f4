"""The box in which a verdict, a hint, a notice or an error is read, as HTML and as text."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple, Protocol, Self

from .errors import PupilError
from .french import NBSP
from .notebook import Shown, in_notebook

RIGHT, WRONG, NEUTRAL, HELP = "#2e8540", "#d1352b", "#8a94a0", "#2b7bd1"


def prose(text: str) -> str:
    """Plain text as HTML, with French unbreakable spaces and `code` between backquotes."""
    parts = escape(text, quote=False).split("`")
    if len(parts) % 2 == 0:
        parts[-2:] = ["`".join(parts[-2:])]
    parts[::2] = [re.sub(r" (?=[:;?!»%])|(?<=«) ", NBSP, part) for part in parts[::2]]
    parts[1::2] = [f"<code>{part}</code>" for part in parts[1::2]]
    return "".join(parts).replace("\n", "<br>")


class Part(Protocol):
    def as_html(self) -> str: ...

    def as_text(self) -> str: ...


Block = str | Part


class Code(NamedTuple):
    text: str

    def as_html(self) -> str:
        return (
            '<pre style="margin:4px 0;padding:0;background:none;white-space:pre-wrap;'
            f'overflow-wrap:anywhere">{escape(self.text)}</pre>'
        )

    def as_text(self) -> str:
        return "    " + self.text.replace("\n", "\n    ")


class Aside(NamedTuple):
    text: str

    def as_html(self) -> str:
        return f'<div style="margin-top:8px;opacity:0.75">{prose(self.text)}</div>'

    def as_text(self) -> str:
        return _text(self.text)


class Folded(NamedTuple):
    """Opens on a click, with no script. Plain text cannot fold, so it has `in_text` instead."""

    summary: str
    blocks: Sequence[Block]
    in_text: Sequence[Block] = ()

    def as_html(self) -> str:
        return (
            '<details style="margin-top:2px"><summary style="cursor:pointer;font-weight:bold;'
            f'color:{HELP}">{prose(self.summary)}</summary>'
            f"{''.join(map(_html, self.blocks))}</details>"
        )

    def as_text(self) -> str:
        return "\n".join(map(_text, self.in_text))


class Message(Shown):
    """A headline and its blocks. Prose may hold `code` between backquotes."""

    def __init__(self, colour: str, headline: str, blocks: Sequence[Block] = ()) -> None:
        self._colour, self._headline, self._blocks = colour, headline, blocks

    def add(self, *blocks: Block) -> None:
        self._blocks = [*self._blocks, *blocks]

    def show(self) -> Self:
        if not in_notebook():  # a script, or an editor's console
            print(self)
        return super().show()

    def __repr__(self) -> str:
        return "\n".join(filter(None, map(_text, [self._headline, *self._blocks])))

    def _repr_html_(self) -> str:
        weight = "bold" if self._colour != NEUTRAL else "normal"
        # The classes keep MathJax away from the dollar signs of a pupil's text.
        return (
            f'<div class="cellsim-message tex2jax_ignore mathjax_ignore" style="border-left:5px '
            f'solid {self._colour};background:{self._colour}14;padding:6px 12px;line-height:1.5">'
            f'<div style="font-weight:{weight}">{prose(self._headline)}</div>'
            f"{''.join(map(_html, self._blocks))}</div>"
        )


def error_blocks(error: PupilError, explanation: str = "", place: str = "") -> Iterator[Block]:
    yield explanation or error.explanation
    if error.source:
        yield Code(f"{place or error.place} :  {error.source}")
    if error.values:
        yield f"À ce moment, {error.values}"


def _html(block: Block) -> str:
    if isinstance(block, str):
        return f'<div style="margin-top:4px;max-width:60em">{prose(block)}</div>'
    return block.as_html()


def _text(block: Block) -> str:
    return block.replace("`", "") if isinstance(block, str) else block.as_text()
