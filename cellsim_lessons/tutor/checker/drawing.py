"""The titled values that a verdict shows, each as a drawn grid or as Python would write it."""

from collections.abc import Iterable, Mapping, Sequence, Set
from html import escape
from typing import Any, NamedTuple

from ...common.cells import Cell
from ...common.message import Code
from ...display.palette import SET_PALETTE, Coordinates
from ...display.tables import Drawing

MAX_DRAWN_SIDE = 26
_MAX_TEXT = 600


class Exhibit(NamedTuple):
    """A titled value: a drawing, a text, or both."""

    title: str
    drawing: Drawing | None = None
    text: str = ""
    series: Sequence[Drawing] = ()  # side by side, in place of one drawing

    def as_html(self) -> str:
        body = self.drawing.as_html() if self.drawing else ""
        for drawing in self.series:
            body += f'<div style="display:inline-block;margin-right:10px">{drawing.as_html()}</div>'
        if self.series:
            body = f"<div>{body}</div>"
        if self.text:
            body += Code(self.text).as_html()
        return (
            '<div style="display:inline-block;vertical-align:top;margin:8px 28px 0 0;'
            f'max-width:100%"><b>{escape(self.title)}</b>{body}</div>'
        )

    def as_text(self) -> str:
        lines = self.drawing.lines() if self.drawing else []
        lines += ["  |  ".join(row) for row in zip(*map(Drawing.lines, self.series), strict=False)]
        lines += self.text.splitlines()
        if len(lines) == 1 and not self.drawing:
            return f"{self.title} : {lines[0]}"
        return "\n    ".join([f"{self.title} :", *lines])


def literal(value: Any) -> str:
    """A plain value as Python writes it, with sets in order and texts on their own lines."""
    if isinstance(value, str) and "\n" in value.strip():
        return shortened(f'"""{value}"""')
    if isinstance(value, set) and value:
        try:
            return shortened("{" + ", ".join(map(repr, sorted(value))) + "}")
        except TypeError:
            pass
    return shortened(repr(value))


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_TEXT else text[:_MAX_TEXT] + "…"


def plane(
    alive: Set[Cell] | Mapping[Cell, Any], frame: Iterable[Cell], marks: Iterable[Cell] = ()
) -> Drawing | None:
    """Draws (x, y) cells, or a value for each, in a window around `frame`. None if too large."""
    xs, ys = zip(*(list(frame) or [(0, 0)]), strict=True)
    columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    if max(columns.stop - columns.start, rows.stop - rows.start) > MAX_DRAWN_SIDE:
        return None
    if isinstance(alive, Mapping):
        drawing = Drawing([[alive.get((x, y), "") for x in columns] for y in rows])
    else:
        drawing = Drawing([[int((x, y) in alive) for x in columns] for y in rows], SET_PALETTE)
    outlined = {(y - rows.start, x - columns.start) for x, y in marks}
    origin = rows.start, columns.start
    return drawing._replace(marks=outlined, origin=origin, coordinates=Coordinates.XY)
