"""The pupil's `pas`, inside a lab."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..common.grids import Grid
from .stepper import Stepper


class PupilRun:
    """One run of a pupil's `pas`, with its own state of `random` so that a seed repeats it."""

    def __init__(
        self,
        step: Stepper,
        seed: int,
        handed: Callable[[Grid], object] = lambda grid: grid.tolist(),
    ) -> None:
        self._step, self.handed = step, handed
        self._chance = random.Random(seed).getstate()

    def __call__(self, grid: Grid, **settings: object) -> Grid:
        """The grid that follows `grid`. A call that fails leaves no trace."""
        with self.chance():
            return self._step.checked(self._step(self.handed(grid), **settings), grid.shape)

    @contextmanager
    def chance(self) -> Iterator[None]:
        """Swaps this run's state of `random` in. It moves on only if the block succeeds."""
        outside = random.getstate()
        random.setstate(self._chance)
        try:
            yield
            self._chance = random.getstate()
        finally:
            random.setstate(outside)

    def remark(self, *settings: str) -> str:
        """What the pupil should know: what `pas` printed, or the settings that it cannot see."""
        if printed := " ⏎ ".join(self._step.guarded.printed.strip().splitlines()):
            return f"Votre fonction a affiché : {printed[:150]}"
        named = self._step.parameters
        missing = " ni ".join(f"`{name}`" for name in settings if name not in named)
        if missing:
            return f"Votre fonction n'a pas de paramètre {missing} : ce réglage lui échappe."
        return ""
