"""The pupil's `pas`, inside a lab."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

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
        self._called = self._moved = False

    def __call__(self, grid: Grid, **settings: object) -> Grid:
        """The grid that follows `grid`. A call that fails leaves no trace."""
        with self.chance():
            after = self._step.checked(self._step(self.handed(grid), **settings), grid.shape)
        self._called, self._moved = True, self._moved or not np.array_equal(after, grid)
        return after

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
        """What the pupil should know: `pas` changes nothing, prints, or cannot see a setting."""
        words = []
        if self._called and not self._moved:
            words.append("Votre fonction n'a encore rien changé à la grille.")
            if not self._step.has_returned:
                words.append("Si elle en construit une autre, il lui faut un `return`.")
        named = self._step.parameters
        if printed := " ⏎ ".join(self._step.guarded.printed.strip().splitlines()):
            words.append(f"Votre fonction a affiché : {printed[:150]}")
        elif missing := " ni ".join(f"`{name}`" for name in settings if name not in named):
            words.append(f"Votre fonction n'a pas de paramètre {missing} : ce réglage lui échappe.")
        return " ".join(words)
