"""Grids side by side, in one matplotlib figure."""

import textwrap
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..common.cells import Cell
from ..common.french import number
from ..common.grids import Grid
from .arrays import Window
from .palette import GRID_LINE, HIGHLIGHT, PUZZLE, Palette, Swatch, ink, legend
from .tiles import SHAPES_FROM, atlas, laid_out

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_DPI = 100  # all lengths below are pixels
_PAGE, _TALLEST, _GAP = 900, 400, 48
_MARKERS = {"": "s", "disc": "o", "square": "s", "diamond": "D"}
_MUTED = "#5f6670"


class Panel(NamedTuple):
    grid: Grid
    numbers: Any  # each cell's value, plus the number of colours where it bears a cross
    window: Window | None
    title: str
    marks: list[Cell]  # (row, column)
    texts: list[list[str]]


def side_by_side(panels: list[Panel], palette: Palette, cross: str, frame: str) -> "Figure":
    """`cross` and `frame` say what those marks mean, if cells may bear them."""
    from matplotlib.figure import Figure

    rows, columns = np.max([panel.grid.shape for panel in panels], axis=0).tolist()
    lines = -(-len(panels) // (5 if len(panels) != 6 or columns > 6 else 6))
    across = -(-len(panels) // lines)
    longest = max((len(t) for panel in panels for row in panel.texts for t in row), default=0)
    room = min((_PAGE / across - _GAP) / columns, (_TALLEST if lines == 1 else 220) / rows)
    side = min(room, max(min(40, max(24, 280 / max(rows, columns))), 10 * longest + 6))
    side = int(side) if side >= 1 else side
    width = max(round(columns * side), 110 if any(panel.title for panel in panels) else 0)
    titles = [
        "\n".join(textwrap.fill(line, (width + _GAP) // 8) for line in panel.title.split("\n"))
        for panel in panels
    ]
    head = 44 + 17 * max(title.count("\n") + bool(title) for title in titles)
    step_x, step_y = width + _GAP, round(rows * side) + head
    page_x, page_y = across * step_x, lines * step_y
    figure = Figure(figsize=(page_x / _DPI, page_y / _DPI), dpi=_DPI)
    for k, panel in enumerate(panels):
        tall, wide = (max(1, round(cells * side)) for cells in panel.grid.shape)
        left = k % across * step_x + (step_x - wide) // 2
        bottom = page_y - k // across * step_y - head - tall
        axes = figure.add_axes((left / page_x, bottom / page_y, wide / page_x, tall / page_y))
        _draw_cells(axes, panel, palette, bool(cross), side)
        _draw_indices(axes, panel, side)
        axes.set_title(titles[k], fontsize=10, parse_math=False)
    if palette is not PUZZLE:
        shaped = side >= SHAPES_FROM and not all(panel.texts for panel in panels)
        _draw_legend(figure, panels, palette, cross, frame, shaped)
    return figure


def _draw_cells(axes: "Axes", panel: Panel, palette: Palette, crossed: bool, side: float) -> None:
    from matplotlib.collections import PolyCollection
    from PIL import Image

    numbers = panel.numbers
    if panel.texts and palette is not PUZZLE:  # a text would spill out of a disc
        palette = tuple(swatch._replace(shape="") for swatch in palette)
    tiles = atlas(palette, max(1, int(side)), crossed=crossed and not panel.texts)
    pixels = laid_out(tiles, panel.grid if panel.texts else numbers)
    if (
        panel.marks and 0.55 * side >= SHAPES_FROM and not panel.texts
    ):  # or a frame would square a disc
        _shrink_marked(pixels, numbers, panel.marks, palette, int(side), crossed)
    rows, columns = panel.grid.shape
    if side < 0.5:  # matplotlib would do it in floats, at 32 bytes a cell
        pixels = np.asarray(Image.fromarray(pixels).reduce(int(1 / side)))
    axes.imshow(
        pixels,
        extent=(-0.5, columns - 0.5, rows - 0.5, -0.5),
        aspect="auto",
        interpolation="nearest" if side >= 1 else "antialiased",
    )
    longest = max((len(text) for row in panel.texts for text in row), default=1)
    size = min(11, 0.42 * side, 1.05 * side / max(longest, 1))
    for i, row in enumerate(panel.texts):
        for j, text in enumerate(row):
            colour = ink(palette[panel.grid[i, j]].colour)
            style: dict[str, Any] = {"color": colour, "ha": "center", "va": "center_baseline"}
            axes.text(j, i, text, fontsize=size, parse_math=False, **style)
            if numbers[i, j] >= len(palette):
                axes.text(j + 0.33, i - 0.35, "×", fontsize=0.3 * side, **style)
    # Each frame stays inside its cell: eight neighbours must not seem to frame the centre.
    thickness = max(2, round(side / 16))
    shape = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    reach = max(0.37 * side, 4.5) / side
    squares = [reach * shape + np.array((j, i)) - 0.5 / side for i, j in panel.marks]
    for colour, pixels_wide in (("black", thickness + 2), (HIGHLIGHT, thickness)):
        frames = PolyCollection(squares, facecolors="none", edgecolors=colour, clip_on=False)
        frames.set(linewidth=pixels_wide * 72 / _DPI, joinstyle="round", snap=False, zorder=3)
        axes.add_collection(frames, autolim=False)


def _shrink_marked(
    pixels: Any, numbers: Any, marks: list[Cell], palette: Palette, side: int, crossed: bool
) -> None:
    margin = int(0.2 * side)
    inner = side - 1 - 2 * margin
    small = atlas(palette, inner, crossed, lined=False)
    for i, j in marks:
        if palette[int(numbers[i, j]) % len(palette)].shape:
            cell = pixels[i * side : (i + 1) * side - 1, j * side : (j + 1) * side - 1]
            cell[:] = 255
            cell[margin:-margin, margin:-margin] = small[numbers[i, j]]


def _draw_indices(axes: "Axes", panel: Panel, side: float) -> None:
    window = panel.window
    starts = (window.top, window.left) if window else (0, 0)
    for axis, count, start in zip((axes.yaxis, axes.xaxis), panel.grid.shape, starts, strict=True):
        digits = max(len(number(start)), len(number(start + count - 1)))
        # The gap between two labels must be wider than the space inside « 1 392 ».
        needed = 7 * digits + (5 if digits < 3 else 16) if axis is axes.xaxis else 15
        needed = needed if needed <= side else max(needed + 10, 30)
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


def _draw_legend(
    figure: "Figure", panels: list[Panel], palette: Palette, cross: str, frame: str, shaped: bool
) -> None:
    from matplotlib.lines import Line2D

    def sample(swatch: Swatch) -> Line2D:
        edge = "#aab0b8" if swatch.colour in ("#ffffff", GRID_LINE) else swatch.colour
        return Line2D([], [], ls="", marker=_MARKERS[swatch.shape], mfc=swatch.colour, mec=edge)

    highest = max(int(panel.grid.max()) for panel in panels)
    entries = legend(palette, highest, shaped, numbered=not all(panel.window for panel in panels))
    handles, labels = [sample(swatch) for _, swatch in entries], [label for label, _ in entries]
    if cross:
        handles.append(Line2D([], [], ls="", marker="x", color="black"))
        labels.append(cross)
    if any(panel.marks for panel in panels):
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
