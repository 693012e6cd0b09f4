"""The frames of a matplotlib FuncAnimation, with the pupil's functions under guard.

matplotlib has no public way to stand between an animation and its functions, hence the private
attributes, which are the same from 3.5 on, but for the number of frames.
"""

import io
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...common import limits
from ...common.errors import UNDRAWABLE, PupilError
from ...tutor.guard import Guarded
from ...tutor.guard.explain import explained

_MAX_PIXELS = 900
_END = object()


def is_func_animation(value: object) -> bool:
    module = sys.modules.get("matplotlib.animation")
    return module is not None and isinstance(value, module.FuncAnimation)


class FuncFrames:
    def __init__(self, animation: Any) -> None:
        self.length: int | None = getattr(animation, "_save_count", None)
        if not hasattr(animation, "_save_count") and animation.save_count != 100:
            self.length = animation.save_count  # in 3.5, where 100 stands for "unknown"
        self.milliseconds = max(20, min(int(animation._interval), 10_000))
        self.printed = ""
        self._animation, self._figure = animation, animation._fig
        # Left alone, the animation would start unguarded when its figure is first drawn, and
        # would warn when it is deleted that it never ran.
        self._figure.canvas.mpl_disconnect(animation._first_draw_id)
        animation._draw_was_started = True
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close(self._figure)  # or the notebook would add a still copy

    def __iter__(self) -> Iterator[NDArray[np.uint8]]:
        animation, seconds = self._animation, limits.SECONDS_PER_ANIMATED_CALL
        if animation._init_func:
            Guarded(animation._init_func, seconds)()
        (values,) = Guarded(partial(_boxed, animation._iter_gen), seconds)()
        following = Guarded(partial(next, values, _END), seconds)
        update = Guarded(animation._func, seconds)
        while (value := following()) is not _END:
            try:
                update(value, *animation._args)
            finally:
                self.printed += update.printed
            yield self._pixels()

    def _pixels(self) -> NDArray[np.uint8]:
        from matplotlib import rc_context

        figure, raw = self._figure, io.BytesIO()
        dpi = min(figure.dpi, 100, _MAX_PIXELS / max(figure.get_size_inches()))
        try:
            with rc_context({"savefig.bbox": None}):
                figure.savefig(raw, format="rgba", dpi=dpi, facecolor="white")
        except Exception as error:
            cause = explained(error).explanation
            raise PupilError(
                UNDRAWABLE, f"matplotlib n'a pas pu dessiner la figure. {cause}"
            ) from None
        pixels = np.frombuffer(raw.getvalue(), np.uint8)
        width = int(figure.get_figwidth() * dpi + 1e-8)
        if pixels.size % (4 * width):  # versions differ on a width such as 459.99999
            width -= 1
        return pixels.reshape(-1, width, 4)


def _boxed(source: Callable[[], Any]) -> tuple[Iterator[Any]]:
    """An iterator over `source()`, inside a tuple: the guard would read a bare one to its end."""
    return (iter(source()),)
