"""Grids side by side, in one matplotlib figure."""

import textwrap
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..common.cells import Cell
from ..common.french import number
from ..common.grids import Grid
from .arrays import Window
from .palette import GRID_LINE, HIGHLIGHT, PUZZLE, WHITE, Palette, Swatch, ink, legend, with_crosses
from .tiles import SHAPES_FROM, atlas, laid_out

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_DPI = 100  # all lengths below are pixels
_PAGE, _TALLEST, _GAP = 900, 400, 48
_LINES_FROM = 7  # the side of a cell from which there is room for grid lines
_MARKERS = {"": "s", "disc": "o", "square": "s", "diamond": "D"}
_MUTED = "#5f6670"


class LabelledGrid(NamedTuple):
    """One grid of a figure, with all that is laid over it."""

    values: Grid
    numbers: Any  # each cell's value, plus the number of colours where it bears a cross
    window: Window | None
    title: str
    marks: list[Cell]  # (row, column)
    texts: list[list[str]]


def side_by_side(grids: list[LabelledGrid], palette: Palette, cross: str, frame: str) -> "Figure":
    """The figure. `cross` and `frame` are the legend's words for a crossed and a framed cell."""
    from matplotlib.figure import Figure

    rows, columns = np.max([grid.values.shape for grid in grids], axis=0).tolist()
    most_across = 6 if len(grids) == 6 and columns <= 6 else 5
    lines = -(-len(grids) // most_across)
    across = -(-len(grids) // lines)
    room = min((_PAGE / across - _GAP) / columns, (_TALLEST if lines == 1 else 220) / rows)
    side = _cell_side(grids, max(rows, columns), room)
    width, titles, head = _headings(grids, round(columns * side))
    step_x, step_y = width + _GAP, round(rows * side) + head
    page_x, page_y = across * step_x, lines * step_y
    figure = Figure(figsize=(page_x / _DPI, page_y / _DPI), dpi=_DPI)
    for k, grid in enumerate(grids):
        tall, wide = (max(1, round(cells * side)) for cells in grid.values.shape)
        left = k % across * step_x + (step_x - wide) // 2
        bottom = page_y - k // across * step_y - head - tall
        axes = figure.add_axes((left / page_x, bottom / page_y, wide / page_x, tall / page_y))
        _draw_cells(axes, grid, palette, bool(cross), side)
        _draw_texts(axes, grid, palette, side)
        _draw_frames(axes, grid.marks, side)
        _draw_indices(axes, grid, side)
        axes.set_title(titles[k], fontsize=10, parse_math=False)
    if palette is not PUZZLE:
        shaped = side >= SHAPES_FROM and not all(grid.texts for grid in grids)
        _draw_legend(figure, grids, palette, cross, frame, shaped)
    return figure


def _cell_side(grids: list[LabelledGrid], cells: int, room: float) -> float:
    """A side that suits grids `cells` wide and their texts: whole pixels, unless under one."""
    comfortable = min(40, max(24, 280 / cells))
    side = min(room, max(comfortable, 10 * max(map(_longest_text, grids)) + 6))
    return int(side) if side >= 1 else side


def _longest_text(grid: LabelledGrid) -> int:
    return max((len(text) for row in grid.texts for text in row), default=0)


def _headings(grids: list[LabelledGrid], width: int) -> tuple[int, list[str], int]:
    """The width that the titles need, the titles wrapped to it, and the height above a grid."""
    if any(grid.title for grid in grids):
        width = max(width, 110)
    titles = [
        "\n".join(textwrap.fill(line, (width + _GAP) // 8) for line in grid.title.split("\n"))
        for grid in grids
    ]
    lines = max((title.count("\n") + 1 for title in titles if title), default=0)
    return width, titles, 44 + 17 * lines


def _draw_cells(
    axes: "Axes", grid: LabelledGrid, palette: Palette, crossed: bool, side: float
) -> None:
    from PIL import Image

    shaped = side >= SHAPES_FROM
    if grid.texts and palette is not PUZZLE:  # a text would spill out of a disc
        shaped = False
    if crossed:
        palette = with_crosses(palette)
    tiles = atlas(palette, max(1, int(side)), shaped=shaped, lined=side >= _LINES_FROM)
    if grid.texts:  # `_draw_texts` puts the crosses in a corner, clear of the text
        pixels = laid_out(tiles, grid.values)
    else:
        pixels = laid_out(tiles, grid.numbers)
        if grid.marks and 0.55 * side >= SHAPES_FROM:
            _shrink_marked(pixels, grid, palette, int(side))
    rows, columns = grid.values.shape
    if side < 0.5:  # matplotlib would shrink the picture in floats, at 32 bytes a cell
        pixels = np.asarray(Image.fromarray(pixels).reduce(int(1 / side)))
    axes.imshow(
        pixels,
        extent=(-0.5, columns - 0.5, rows - 0.5, -0.5),
        aspect="auto",
        interpolation="nearest" if side >= 1 else "antialiased",
    )


def _shrink_marked(pixels: Any, grid: LabelledGrid, palette: Palette, side: int) -> None:
    """Redraws the framed shapes smaller, since a frame would make a full disc look square."""
    margin = int(0.2 * side)
    small = atlas(palette, side - 1 - 2 * margin, shaped=True, lined=False)
    for i, j in grid.marks:
        if palette[grid.values[i, j]].shape:
            cell = pixels[i * side : (i + 1) * side - 1, j * side : (j + 1) * side - 1]
            cell[:] = 255
            cell[margin:-margin, margin:-margin] = small[grid.numbers[i, j]]


def _draw_texts(axes: "Axes", grid: LabelledGrid, palette: Palette, side: float) -> None:
    size = min(11, 0.42 * side, 1.05 * side / max(_longest_text(grid), 1))
    for i, row in enumerate(grid.texts):
        for j, text in enumerate(row):
            colour = ink(palette[grid.values[i, j]].colour)
            style: dict[str, Any] = {"color": colour, "ha": "center", "va": "center_baseline"}
            axes.text(j, i, text, fontsize=size, parse_math=False, **style)
            if grid.numbers[i, j] >= len(palette):
                axes.text(j + 0.33, i - 0.35, "×", fontsize=0.3 * side, **style)


def _draw_frames(axes: "Axes", marks: list[Cell], side: float) -> None:
    """Each frame stays inside its cell, or eight neighbours would seem to frame the centre."""
    from matplotlib.collections import PolyCollection

    thickness = max(2, round(side / 16))
    shape = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    reach = max(0.37 * side, 4.5) / side
    squares = [reach * shape + np.array((j, i)) - 0.5 / side for i, j in marks]
    for colour, pixels_wide in (("black", thickness + 2), (HIGHLIGHT, thickness)):
        frames = PolyCollection(squares, facecolors="none", edgecolors=colour, clip_on=False)
        frames.set(linewidth=pixels_wide * 72 / _DPI, joinstyle="round", snap=False, zorder=3)
        axes.add_collection(frames, autolim=False)


def _draw_indices(axes: "Axes", grid: LabelledGrid, side: float) -> None:
    window = grid.window
    starts = (window.top, window.left) if window else (0, 0)
    for axis, count, start in zip((axes.yaxis, axes.xaxis), grid.values.shape, starts, strict=True):
        needed = _label_width(start, start + count - 1) if axis is axes.xaxis else 15
        if needed > side:  # some indices are skipped, so the others can stand further apart
            needed = max(needed + 10, 30)
        every = next(m * 10**p for p in range(9) for m in (1, 2, 5) if m * 10**p * side >= needed)
        ticks = range(-start % every, count, every) or range(1)
        axis.set_ticks(list(ticks), [number(start + tick).replace("-", "−") for tick in ticks])
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0 if side >= SHAPES_FROM else 2, pad=3, labelsize=8, colors=_MUTED)
    style: dict[str, Any] = {"fontsize": 9, "color": _MUTED, "style": "italic"}
    axes.set_xlabel("x" if window else "j", labelpad=3, **style)
    axes.set_ylabel("y" if window else "i", labelpad=5, rotation=0, va="center", **style)
    for spine in axes.spines.values():
        spine.set(color="#aab0b8", position=("outward", 0.5))  # clear of the outer cells


def _label_width(first: int, last: int) -> int:
    """The room for one index, with a gap wider than the space inside « 1 392 »."""
    digits = max(len(number(first)), len(number(last)))
    return 7 * digits + (5 if digits < 3 else 16)


def _draw_legend(
    figure: "Figure",
    grids: list[LabelledGrid],
    palette: Palette,
    cross: str,
    frame: str,
    shaped: bool,
) -> None:
    from matplotlib.lines import Line2D

    def sample(swatch: Swatch) -> Line2D:
        edge = "#aab0b8" if swatch.colour in (WHITE, GRID_LINE) else swatch.colour
        return Line2D([], [], ls="", marker=_MARKERS[swatch.shape], mfc=swatch.colour, mec=edge)

    highest = max(int(grid.values.max()) for grid in grids)
    entries = legend(palette, highest, shaped, numbered=not all(grid.window for grid in grids))
    handles, labels = [sample(swatch) for _, swatch in entries], [label for label, _ in entries]
    if cross:
        handles.append(Line2D([], [], ls="", marker="x", color="black"))
        labels.append(cross)
    if any(grid.marks for grid in grids):
        handles.append(Line2D([], [], ls="", marker="s", mfc="none", mec=HIGHLIGHT, mew=2))
        labels.append(frame)
    box = figure.legend(
        handles,
        labels,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        ncol=min(len(labels), 6),
        frameon=False,
        fontsize=9,
        markerscale=1.3,
        handletextpad=0.1,
        columnspacing=0.9,
        borderaxespad=0.3,
    )
    for text in box.get_texts():
        text.set_parse_math(False)
