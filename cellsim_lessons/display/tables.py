"""A small grid with its values written out, as an HTML table or as text.

Checks and marking draw with this module, so it imports no NumPy, matplotlib or Pillow.
"""

from collections.abc import Sequence, Set
from html import escape
from typing import Any, NamedTuple

from ..common.cells import Cell
from .palette import GRID_LINE, HIGHLIGHT, WHITE, Coordinates, Palette, ink

_NO_THEME = "text-align:center;vertical-align:middle;line-height:1;padding:0 3px;"
_INDEX = f'<td style="{_NO_THEME}border:none;font-size:11px;opacity:0.7">{{}}</td>'


def label(value: Any) -> str:
    """What a cell shows of its value, kept short so that the columns stay narrow."""
    return f"{value:.3g}" if isinstance(value, float) else str(value)[:12]


class Drawing(NamedTuple):
    """Rows of values. Marked cells are (row, column), counted from the first one drawn."""

    rows: Sequence[Sequence[Any]]
    palette: Palette = ()  # a value that it has no colour for stays white
    marks: Set[Cell] = frozenset()  # outlined in HTML, and between [ ] in text
    written: Set[Cell] = frozenset()  # cells that a step has just written: between < > in text
    origin: Cell = (0, 0)  # the numbers of the first row and column
    coordinates: Coordinates = Coordinates.IJ
    is_excerpt: bool = False  # the rows are only a window on something larger

    def as_html(self) -> str:
        """A table with inline styles, since an untrusted notebook drops style sheets."""
        side = 24 if max(len(self.rows), len(self.rows[0])) <= 10 else 14
        lines = [[_INDEX.format(n) for n in (self.coordinates.value, *self._column_numbers())]]
        for i, row in enumerate(self.rows):
            cells = [self._html_cell(i, j, side) for j in range(len(row))]
            lines.append([_INDEX.format(self.origin[0] + i), *cells])
        body = "".join(f'<tr style="background:none">{"".join(line)}</tr>' for line in lines)
        return (
            '<table style="border-collapse:separate;border-spacing:1px;table-layout:auto;'
            f'width:auto;margin:2px 0;print-color-adjust:exact">{body}</table>'
        )

    def lines(self) -> list[str]:
        """The rows as text, then a note of where they start, unless that is at (0, 0)."""
        lines = self._text_rows(self._label_width())
        top, left = self.origin
        if top or left:
            corner = f"x = {left}, y = {top}"
            if self.coordinates is Coordinates.IJ:
                corner = f"i = {top}, j = {left}"
            lines.append(f"(en haut à gauche : {corner})")
        return lines

    def numbered_lines(self) -> list[str]:
        """The rows as text, each after its number, under the numbers of the columns."""
        corner, columns = self.coordinates.value, self._column_numbers()
        numbers = [str(self.origin[0] + i) for i in range(len(self.rows))]
        width = max(self._label_width(), *map(len, columns))
        margin = max(map(len, (corner, *numbers)))
        heading = corner.rjust(margin) + " " + "".join(f" {j:>{width}} " for j in columns)
        rows = zip(numbers, self._text_rows(width), strict=True)
        return [heading.rstrip(), *(f"{number:>{margin}}|{row}" for number, row in rows)]

    def _column_numbers(self) -> list[str]:
        return [str(self.origin[1] + j) for j in range(len(self.rows[0]))]

    def _label_width(self) -> int:
        return max(len(label(value)) for row in self.rows for value in row)

    def _text_rows(self, width: int) -> list[str]:
        return [
            "".join(self._text_cell(i, j, width) for j in range(len(row))).rstrip()
            for i, row in enumerate(self.rows)
        ]

    def _text_cell(self, i: int, j: int, width: int) -> str:
        text = label(self.rows[i][j]).rjust(width)
        if (i, j) in self.written:
            return f"<{text}>"
        if (i, j) in self.marks:
            return f"[{text}]"
        return f" {text} "

    def _html_cell(self, i: int, j: int, side: int) -> str:
        value = self.rows[i][j]
        colour = self.palette[int(value)].colour if value in range(len(self.palette)) else WHITE
        border = HIGHLIGHT if (i, j) in self.marks else colour
        return (
            f'<td style="{_NO_THEME}min-width:{side - 6}px;height:{side}px;'
            f"border:{side // 6}px solid {border};outline:1px solid {GRID_LINE};"
            f'box-sizing:content-box;font-size:13px;background:{colour};color:{ink(colour)}">'
            f"{escape(label(value))}</td>"
        )
