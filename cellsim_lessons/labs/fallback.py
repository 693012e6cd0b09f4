"""A lab where there are no widgets: a film of its first seconds, its curves and its verdict."""

from html import escape
from time import monotonic
from typing import NamedTuple

import numpy as np

from ..common.errors import PupilError, fail_under_test
from ..common.grids import Grid
from ..common.message import NEUTRAL, Block, Message, prose
from ..common.progress import progress
from ..display.animation.apng import Apng
from ..display.animation.film import Film
from ..display.palette import Swatch
from .model import Frame, Model
from .still import colours, images, pixels

IMAGES, PER_SECOND = 150, 10
_MAX_BYTES = 5_000_000
_INKS = {"first": "#1f6fc4", "second": "#c26400"}


def replace_lab(model: Model, seconds: float) -> None:
    stride, frame, error = max(1, model.speed // PER_SECOND), model.frame(), None
    film = Apng(colours(frame.boards[0].cells, model.tiles))
    film.add(_side_by_side(frame, model))
    deadline, note = monotonic() + seconds, ""
    try:
        for _ in progress(range(IMAGES), "Calcul de l'animation", after=1):
            for _ in range(stride):
                model.advance(1)
                if late := monotonic() > deadline:
                    break
            frame = model.frame()
            film.add(_side_by_side(frame, model))
            if frame.over or frame.halt:
                break
            if late or film.size > _MAX_BYTES:
                note = "L'animation est coupée ici. Une grille plus petite irait plus loin."
                break
        else:
            note = f"L'animation s'arrête ici. Pour aller plus loin : `vitesse={5 * model.speed}`."
    except PupilError as failure:
        fail_under_test(failure)
        error = failure.with_traceback(None)
    except ValueError as failure:
        note = str(failure)
    tiles = [model.tiles[value] for value in frame.legend if value < model.states]
    crosses = [f"× {model.tiles[value].name}" for value in frame.legend if model.tiles[value].cross]
    Film(
        film.encoded(1000 // min(model.speed, PER_SECOND)),
        len(film),
        "pas",
        stride,
        [(tile.name, Swatch(tile.name, tile.colour, tile.shape)) for tile in tiles],
        " ; ".join([*crosses, *(board.caption for board in frame.boards)]),
        note,
        erreur=error,
    ).show()
    _reading(frame, _Chart(frame)).show()
    if not error and model.leap_ahead(seconds / 2):
        _reading(model.frame(), _View(model.frame(), images(model))).show()


def _side_by_side(frame: Frame, model: Model) -> Grid:
    boards = [pixels(board.cells, model) for board in frame.boards]
    gap = np.ones((len(boards[0]), 12), np.uint8)
    return np.hstack([part for board in boards for part in (gap, board)][1:])


def _reading(frame: Frame, picture: Block) -> Message:
    values = [frame.axes[2], *(f"{curve.name} : {curve.value}" for curve in frame.curves)]
    return Message(NEUTRAL, " ; ".join(values), [picture, *filter(None, [frame.message])])


class _View(NamedTuple):
    frame: Frame
    images: str

    def as_html(self) -> str:
        return f"{self.images}<div>{prose(self.as_text())}</div>"

    def as_text(self) -> str:
        return self.frame.boards[0].caption


class _Chart(NamedTuple):
    frame: Frame

    def as_html(self) -> str:
        top, middle, _ = map(escape, self.frame.axes)
        lines, key = "", ""
        for curve in self.frame.curves:
            ink = curve.colour or _INKS[curve.style.split()[0]]
            ink, dashed = "#8a9099" if ink == "#ffffff" else ink, "dashed" in curve.style
            lines += (
                f'<polyline points="{curve.points}" stroke="{ink}" stroke-width="2" fill="none" '
                f'stroke-dasharray="{"5 3" * dashed}" vector-effect="non-scaling-stroke"/>'
            )
            sample = "╍╍" if dashed else "━━"
            key += f'<b style="color:{ink}">{sample}</b> {prose(curve.name)} &ensp;'
        labels = "".join(
            f'<text x="52" y="{y}" text-anchor="end">{text}</text>'
            for y, text in ((14, top), (84, middle), (154, "0"))
        )
        return (
            '<svg role="img" aria-label="Courbes" viewBox="0 0 420 160" width="420" font-size="12" '
            f'fill="currentColor" style="max-width:100%">{labels}<g transform="translate(58 10) '
            'scale(.35 .14)"><path d="M0 0V1000H1000M0 500H1000M0 0H1000" stroke="#aab0b8" '
            f'fill="none" vector-effect="non-scaling-stroke"/>{lines}</g></svg><div>{key}</div>'
        )

    def as_text(self) -> str:
        return ""
