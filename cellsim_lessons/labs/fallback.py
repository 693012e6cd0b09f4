"""A lab where there are no widgets: a film of its first seconds, its curves and its verdict."""

from html import escape
from time import monotonic
from typing import NamedTuple

from ..common.errors import PupilError, fail_under_test
from ..common.message import NEUTRAL, Block, Message, prose
from ..common.progress import progress
from ..display.animation.film import Film
from ..display.palette import WHITE, Swatch
from .model import Frame, Model
from .still import Reel, images

IMAGES, PER_SECOND = 150, 10
_MAX_BYTES = 5_000_000
_INKS = {"first": "#1f6fc4", "second": "#c26400"}


def replace_lab(model: Model, seconds: float) -> None:
    """Shows what the lab would: a film made in `seconds` at most, then the last measures."""
    stride, frame, error = max(1, model.speed // PER_SECOND), model.frame(), None
    reel = Reel(model, frame.boards[0].cells)
    reel.add(frame.boards)
    deadline, note = monotonic() + seconds, ""
    try:
        for _ in progress(range(IMAGES), "Calcul de l'animation", after=1):
            in_time = _advance(model, stride, deadline)
            frame = model.frame()
            reel.add(frame.boards)
            if frame.over or frame.halt:
                break
            if not in_time or reel.apng.size > _MAX_BYTES:
                note = "L'animation est coupée ici. Une grille plus petite irait plus loin."
                break
        else:
            note = f"L'animation s'arrête ici. Pour aller plus loin : `vitesse={5 * model.speed}`."
    except PupilError as failure:
        fail_under_test(failure)
        error = failure.with_traceback(None)
    except ValueError as failure:
        note = str(failure)
    Film(
        reel.apng.encoded(1000 // min(model.speed, PER_SECOND)),
        len(reel.apng),
        "pas",
        stride,
        *_legend_and_caption(model, frame),
        note,
        erreur=error,
    ).show()
    _reading(frame, _Chart(frame)).show()
    if not error and model.leap_ahead(seconds / 2):
        _reading(model.frame(), _View(model.frame(), images(model))).show()


def _advance(model: Model, steps: int, deadline: float) -> bool:
    """Makes `steps` steps, or stops at the deadline and returns False."""
    for _ in range(steps):
        model.advance(1)
        if monotonic() > deadline:
            return False
    return True


def _legend_and_caption(model: Model, frame: Frame) -> tuple[list[tuple[str, Swatch]], str]:
    """A film's legend has samples for plain states only, so its caption explains the crosses."""
    states = [model.palette[value] for value in frame.legend if value < model.states]
    listed = [model.palette[value] for value in frame.legend]
    crosses = [f"× {swatch.name}" for swatch in listed if swatch.cross]
    caption = " ; ".join([*crosses, *(board.caption for board in frame.boards)])
    return [(swatch.name, swatch) for swatch in states], caption


def _reading(frame: Frame, block: Block) -> Message:
    """The lab's measures as a headline, over `block` and the lab's own message."""
    values = [frame.axes[2], *(f"{curve.name} : {curve.value}" for curve in frame.curves)]
    return Message(NEUTRAL, " ; ".join(values), [block, *filter(None, [frame.message])])


class _View(NamedTuple):
    """A block of a `Message`: the boards as they stand after a long jump."""

    frame: Frame
    images: str

    def as_html(self) -> str:
        return f"{self.images}<div>{prose(self.as_text())}</div>"

    def as_text(self) -> str:
        return self.frame.boards[0].caption


class _Chart(NamedTuple):
    """A block of a `Message`: the lab's curves, as an SVG chart."""

    frame: Frame

    def as_html(self) -> str:
        top, middle, _ = map(escape, self.frame.axes)
        lines, key = "", ""
        for curve in self.frame.curves:
            ink = curve.colour or _INKS[curve.style.split()[0]]
            if ink == WHITE:  # it would not show on the page
                ink = "#8a9099"
            dashes, sample = ("5 3", "╍╍") if "dashed" in curve.style else ("", "━━")
            lines += (
                f'<polyline points="{curve.points}" stroke="{ink}" stroke-width="2" fill="none" '
                f'stroke-dasharray="{dashes}" vector-effect="non-scaling-stroke"/>'
            )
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
