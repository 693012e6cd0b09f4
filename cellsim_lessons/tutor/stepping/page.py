"""A recorded call as the pupil sees it: a player, over a table for when scripts are dropped."""

import json
import linecache
from collections.abc import Container, Iterator, Sequence
from html import escape
from importlib.resources import files
from textwrap import dedent
from types import CodeType
from typing import Any, NamedTuple

from ...common.message import prose
from ...display.palette import PALETTES, Palette, ink
from .boards import Board, Camera
from .recorder import Step

_WINDOW, _SMALL_WINDOW = (12, 14), (5, 7)
_MARKS = {"read": ("[", "]"), "written": ("<", ">"), "": (" ", " ")}
_KEY = "[ ] entoure une case lue, et < > une case écrite."


class Look(NamedTuple):
    palette: Palette = ()
    coloured: Container[str] | None = None  # the grids that take the palette, if not all
    plane_is_xy: bool = True


class Steps(NamedTuple):
    """A block of a `Message`."""

    steps: Sequence[Step]
    look: Look

    def as_text(self) -> str:
        lines = []
        for rank, (step, boards) in enumerate(self._with_small_boards(), 1):
            lines.append(f"Étape {rank}, {_place(step)} : {_source(step)}")
            said = " ".join(step.notes).replace("`", "")
            lines += [f"    {line}" for line in "\n".join([said, *boards]).splitlines() if line]
        return "\n".join([*lines, _KEY])

    def as_html(self) -> str:
        script = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
        lines = (line.strip() for line in script.splitlines())
        script = "\n".join(line for line in lines if line and not line.startswith("//"))
        data = json.dumps(self._data(), ensure_ascii=False, separators=(",", ":"))
        data = data.replace("<", "\\u003c")  # or a pupil's "</script>" would end it
        return (
            f'<div class="cellsim-steps">{self._table()}'
            f'<script type="application/json">{data}</script></div><script>{script}</script>'
        )

    def _camera(self, size: tuple[int, int]) -> Camera:
        variables = (variable for step in self.steps for variable in step.variables)
        return Camera(variables, size, self.look.plane_is_xy)

    def _with_small_boards(self) -> Iterator[tuple[Step, list[str]]]:
        """Without a player, all the variables show as a call starts, and else those touched."""
        camera = self._camera(_SMALL_WINDOW)
        for rank, step in enumerate(self.steps):
            starts = step.lines[0] == step.code.co_firstlineno
            whole, shown = starts or rank in (0, len(self.steps) - 1), []
            for one in step.variables:
                if whole or one.read or one.written:
                    board = camera.board(one)
                    shown.append(_lines(one.name, board) if board else f"{one.name} = {one.text}")
            yield step, shown

    def _table(self) -> str:
        """Only what JupyterLab keeps in an untrusted notebook: no script, no style sheet."""
        rows = []
        for rank, (step, boards) in enumerate(self._with_small_boards(), 1):
            drawn = "\n".join(escape(board, quote=False) for board in boards)
            rows.append(
                f"<p><b>Étape {rank}</b>, {escape(_place(step))}&nbsp;: "
                f"<code>{escape(_source(step))}</code><br>{prose(' '.join(step.notes))}</p>"
                + (f"<pre>{drawn}\n </pre>" if drawn else "")
            )
        advice = f"Faites défiler les étapes, ou exécutez la cellule pour avoir les boutons. {_KEY}"
        return (
            f'<div><div style="margin:4px 0;opacity:0.75">{prose(advice)}</div>'
            f'<div style="max-height:26em;overflow:auto">{"".join(rows)}</div></div>'
        )

    def _data(self) -> dict[str, Any]:
        """For player.js. Whatever comes twice is stored once, and goes by its rank in `pool`."""
        pool: dict[Any, int] = {}

        def pooled(item: Any) -> int:
            return pool.setdefault(item, len(pool))

        camera, steps = self._camera(_WINDOW), []
        for step in self.steps:
            variables = []
            for one in step.variables:
                shown: Any = one.text
                if board := camera.board(one):
                    rows = pooled(tuple(map(pooled, board.rows)))
                    shown = rows, *board[1:], pooled(self._colours(one.name, one.value))
                variables.append(pooled((one.name, one.changed, one.is_global, shown)))
            notes = [pooled(prose(note)) for note in step.notes]
            where = pooled(_listing(step.code)), pooled(_callers(step)), *step.lines
            steps.append([*where, notes, variables])
        return {"pool": list(pool), "steps": steps}

    def _colours(self, name: str, value: object) -> tuple[tuple[str, str], ...]:
        palette, coloured, _ = self.look
        if isinstance(value, set):
            palette = PALETTES["vie"]
        elif isinstance(value, dict) or (coloured is not None and name not in coloured):
            palette = ()
        return tuple((swatch.colour, ink(swatch.colour)) for swatch in palette[:25])


def _listing(code: CodeType) -> tuple[int, str]:
    first = code.co_firstlineno
    last = max(end or first for _, end, _, _ in code.co_positions())
    return first, dedent("".join(linecache.getlines(code.co_filename)[first - 1 : last])).rstrip()


def _source(step: Step) -> str:
    first, last = step.lines
    lines = linecache.getlines(step.code.co_filename)[first - 1 : last]
    text = " ".join(line.strip() for line in lines)
    return text if len(text) <= 120 else text[:119] + "…"


def _place(step: Step) -> str:
    inside = f" de {step.code.co_name}, appel de niveau {len(step.callers) + 1}"
    return f"ligne {step.lines[0]}{inside if step.callers else ''}"


def _callers(step: Step) -> str:
    calls = [f"{name}, ligne {line}" for name, line in step.callers]
    if len(calls) > 3:
        calls[1:-1] = [f"{len(calls) - 2} autres appels"]
    return " › ".join([*calls, step.code.co_name]) if calls else ""


def _lines(name: str, board: Board) -> str:
    labels = [["·" if cell is None else cell for cell in row] for row in board.rows]
    columns = [str(board.left + j) for j in range(len(labels[0]))]
    numbers = [str(board.top + i) for i in range(len(labels))]
    width = max(len(text) for row in (columns, *labels) for text in row)
    margin = max(map(len, (board.axes, *numbers)))
    lines = [board.axes.rjust(margin) + " " + "".join(f" {j:>{width}} " for j in columns)]
    for i, row in enumerate(labels):
        lines.append(f"{numbers[i]:>{margin}}|")
        for j, cell in enumerate(row):
            kind = "written" if (i, j) in board.written else "read" * ((i, j) in board.read)
            lines[-1] += cell.rjust(width).join(_MARKS[kind])
    return "\n".join([f"{name}{' (extrait)' * board.partial} :", *map(str.rstrip, lines)])
