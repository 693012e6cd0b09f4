"""A recorded call as the pupil sees it: a player, or a plain list where scripts are dropped."""

import json
import linecache
from collections.abc import Container, Iterator, Sequence
from html import escape
from importlib.resources import files
from textwrap import dedent
from types import CodeType
from typing import Any, NamedTuple

from ...common.message import prose
from ...display.palette import SET_PALETTE, Palette, ink
from ...display.tables import Drawing
from .camera import Camera, Variable
from .recorder import Step

_WINDOW, _SMALL_WINDOW = (12, 14), (5, 7)
_KEY = "[ ] entoure une case lue, et < > une case écrite."


class Look(NamedTuple):
    """How the variables of one call are drawn."""

    palette: Palette = ()
    coloured: Container[str] | None = None  # the grids that take the palette, if not all
    plane_is_xy: bool = True


class Steps(NamedTuple):
    """The recorded steps, as a block of a `Message`."""

    steps: Sequence[Step]
    look: Look

    def as_text(self) -> str:
        lines = []
        for rank, (step, variables) in enumerate(self._with_variables(), 1):
            lines.append(f"Étape {rank}, {_place(step)} : {_source(step)}")
            said = " ".join(step.sentences()).replace("`", "")
            lines += [f"    {line}" for line in "\n".join([said, *variables]).splitlines() if line]
        return "\n".join([*lines, _KEY])

    def as_html(self) -> str:
        script = files(__package__).joinpath("player.js").read_text(encoding="utf-8")
        lines = (line.strip() for line in script.splitlines())
        script = "\n".join(line for line in lines if line and not line.startswith("//"))
        data = json.dumps(self._data(), ensure_ascii=False, separators=(",", ":"))
        data = data.replace("<", "\\u003c")  # or a pupil's "</script>" would end it
        return (
            f'<div class="cellsim-steps">{self._plain_list()}'
            f'<script type="application/json">{data}</script></div><script>{script}</script>'
        )

    def _camera(self, size: tuple[int, int]) -> Camera:
        variables = (variable for step in self.steps for variable in step.variables)
        return Camera(variables, size, self.look.plane_is_xy)

    def _with_variables(self) -> Iterator[tuple[Step, list[str]]]:
        """Each step, with the variables that it touched as text, or all at a call's two ends."""
        camera = self._camera(_SMALL_WINDOW)
        for rank, step in enumerate(self.steps):
            starts = step.lines[0] == step.code.co_firstlineno
            whole, shown = starts or rank in (0, len(self.steps) - 1), []
            for one in step.variables:
                if whole or one.read or one.written:
                    shown.append(_as_text(one, camera.drawing(one)))
            yield step, shown

    def _plain_list(self) -> str:
        """The steps in HTML with no script or style sheet, which an untrusted notebook drops."""
        rows = []
        for rank, (step, variables) in enumerate(self._with_variables(), 1):
            drawn = "\n".join(escape(text, quote=False) for text in variables)
            rows.append(
                f"<p><b>Étape {rank}</b>, {escape(_place(step))}&nbsp;: "
                f"<code>{escape(_source(step))}</code><br>{prose(' '.join(step.sentences()))}</p>"
                + (f"<pre>{drawn}\n </pre>" if drawn else "")
            )
        advice = f"Faites défiler les étapes, ou exécutez la cellule pour avoir les boutons. {_KEY}"
        return (
            f'<div><div style="margin:4px 0;opacity:0.75">{prose(advice)}</div>'
            f'<div style="max-height:26em;overflow:auto">{"".join(rows)}</div></div>'
        )

    def _data(self) -> dict[str, Any]:
        """What player.js shows. Repeated items are stored once, and go by their rank in `pool`."""
        pool: dict[Any, int] = {}

        def pooled(item: Any) -> int:
            return pool.setdefault(item, len(pool))

        camera, steps = self._camera(_WINDOW), []
        for step in self.steps:
            variables = []
            for one in step.variables:
                shown: Any = one.text
                if drawing := camera.drawing(one):
                    shown = (
                        pooled(tuple(map(pooled, drawing.rows))),
                        *drawing.origin,
                        drawing.coordinates.value,
                        tuple(sorted(drawing.marks)),
                        tuple(sorted(drawing.written)),
                        drawing.is_excerpt,
                        pooled(self._colours(one.name, one.value)),
                    )
                variables.append(pooled((one.name, one.changed, one.is_global, shown)))
            notes = [pooled(prose(note)) for note in step.sentences(before_faults="\n")]
            where = pooled(_listing(step.code)), pooled(_callers(step)), *step.lines
            steps.append([*where, notes, variables])
        return {"pool": list(pool), "steps": steps}

    def _colours(self, name: str, value: object) -> tuple[tuple[str, str], ...]:
        palette, coloured, _ = self.look
        if isinstance(value, set):
            palette = SET_PALETTE
        elif isinstance(value, dict) or (coloured is not None and name not in coloured):
            palette = ()
        return tuple((swatch.colour, ink(swatch.colour)) for swatch in palette[:25])


def _listing(code: CodeType) -> tuple[int, str]:
    """The number of a function's first line, and its source."""
    first = code.co_firstlineno
    last = max(end or first for _, end, _, _ in code.co_positions())
    return first, dedent("".join(linecache.getlines(code.co_filename)[first - 1 : last])).rstrip()


def _source(step: Step) -> str:
    first, last = step.lines
    lines = linecache.getlines(step.code.co_filename)[first - 1 : last]
    text = " ".join(line.strip() for line in lines)
    return text if len(text) <= 120 else text[:119] + "…"


def _place(step: Step) -> str:
    place = f"ligne {step.lines[0]}"
    if step.callers:
        place += f" de {step.code.co_name}, appel de niveau {len(step.callers) + 1}"
    return place


def _callers(step: Step) -> str:
    calls = [f"{name}, ligne {line}" for name, line in step.callers]
    if len(calls) > 3:
        calls[1:-1] = [f"{len(calls) - 2} autres appels"]
    return " › ".join([*calls, step.code.co_name]) if calls else ""


def _as_text(variable: Variable, drawing: Drawing | None) -> str:
    if drawing is None:
        return f"{variable.name} = {variable.text}"
    rows = [["·" if cell is None else cell for cell in row] for row in drawing.rows]
    title = f"{variable.name} (extrait)" if drawing.is_excerpt else variable.name
    return "\n".join([f"{title} :", *drawing._replace(rows=rows).numbered_lines()])
