"""Values drawn for feedback, as HTML tables and as text. Marking does it without matplotlib."""

from collections.abc import Iterable, Mapping, Sequence, Set
from html import escape
from typing import Any, NamedTuple

from ...common.cells import Cell
from ...common.message import Code
from ...display.palette import GRID_LINE, HIGHLIGHT, PALETTES, PUZZLE, ink

MAX_DRAWN_SIDE = 26
_MAX_TEXT = 600
_NO_THEME = "text-align:center;vertical-align:middle;line-height:1;padding:0 3px;"


class Drawing(NamedTuple):
    rows: Sequence[Sequence[Any]]
    palette: str | None = None
    marks: Set[Cell] = frozenset()  # outlined, as (row, column)
    origin: Cell = (0, 0)  # the numbers of the first row and column
    axes: str = "i\\j"


class Exhibit(NamedTuple):
    """A titled value: a drawing, a text, or both."""

    title: str
    drawing: Drawing | None = None
    text: str = ""
    series: Sequence[Drawing] = ()  # side by side, in place of one drawing

    def as_html(self) -> str:
        body = _table(self.drawing) if self.drawing else ""
        for drawing in self.series:
            body += f'<div style="display:inline-block;margin-right:10px">{_table(drawing)}</div>'
        body = f"<div>{body}</div>" if self.series else body
        if self.text:
            body += Code(self.text).as_html()
        return (
            '<div style="display:inline-block;vertical-align:top;margin:8px 28px 0 0;'
            f'max-width:100%"><b>{escape(self.title)}</b>{body}</div>'
        )

    def as_text(self) -> str:
        lines = _lines(self.drawing) if self.drawing else []
        lines += ["  |  ".join(row) for row in zip(*map(_lines, self.series), strict=False)]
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
    """(x, y) cells, or a value for each, in a window that holds `frame`. None if too large."""
    xs, ys = zip(*(list(frame) or [(0, 0)]), strict=True)
    columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    if max(columns.stop - columns.start, rows.stop - rows.start) > MAX_DRAWN_SIDE:
        return None
    values, blank = (alive, "") if isinstance(alive, Mapping) else (dict.fromkeys(alive, 1), 0)
    grid = [[values.get((x, y), blank) for x in columns] for y in rows]
    palette = None if isinstance(alive, Mapping) else "vie"
    outlined = {(y - rows.start, x - columns.start) for x, y in marks}
    return Drawing(grid, palette, outlined, (rows.start, columns.start), "y\\x")


def label(cell: Any) -> str:
    return f"{cell:.3g}" if isinstance(cell, float) else str(cell)[:12]


def _table(drawing: Drawing) -> str:
    swatches = {**PALETTES, "taquin": PUZZLE}.get(drawing.palette or "", ())
    side = 24 if max(len(drawing.rows), len(drawing.rows[0])) <= 10 else 14
    index = f'<td style="{_NO_THEME}border:none;font-size:11px;opacity:0.7">{{}}</td>'
    top, left = drawing.origin
    lines = [[index.format(n) for n in (drawing.axes, *range(left, left + len(drawing.rows[0])))]]
    for i, row in enumerate(drawing.rows):
        lines.append([index.format(top + i)])
        for j, cell in enumerate(row):
            colour = swatches[int(cell)].colour if cell in range(len(swatches)) else "#ffffff"
            border = HIGHLIGHT if (i, j) in drawing.marks else colour
            lines[-1].append(
                f'<td style="{_NO_THEME}min-width:{side - 6}px;height:{side}px;'
                f"border:{side // 6}px solid {border};outline:1px solid {GRID_LINE};"
                f'box-sizing:content-box;font-size:13px;background:{colour};color:{ink(colour)}">'
                f"{escape(label(cell))}</td>"
            )
    body = "".join(f'<tr style="background:none">{"".join(line)}</tr>' for line in lines)
    return (
        '<table style="border-collapse:separate;border-spacing:1px;table-layout:auto;width:auto;'
        f'margin:2px 0;print-color-adjust:exact">{body}</table>'
    )


def _lines(drawing: Drawing) -> list[str]:
    width = max(len(label(cell)) for row in drawing.rows for cell in row)
    lines = [
        "".join(
            ("[{}]" if (i, j) in drawing.marks else " {} ").format(label(cell).rjust(width))
            for j, cell in enumerate(row)
        ).rstrip()
        for i, row in enumerate(drawing.rows)
    ]
    top, left = drawing.origin
    return lines + ([f"(en haut à gauche : x = {left}, y = {top})"] if top or left else [])
