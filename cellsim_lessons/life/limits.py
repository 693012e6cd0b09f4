"""What the engines and readers refuse, so that a typing slip never takes the machine down."""

import math
import time
from numbers import Real
from typing import Any

from ..common.arguments import whole
from ..common.french import brief, number

MAX_CELLS = 5_000_000
# The tree gains a level per doubling, and Python stops recursing at a thousand calls.
MAX_DIGITS = 100
SECONDS = 25.0


class BudgetError(ValueError):
    """A computation ran out of time. `reached` is the universe or grid at `generation`."""

    def __init__(self, generation: int, wanted: int, seconds: float, reached: Any = None) -> None:
        super().__init__(generation, wanted, seconds)
        self.generation = generation
        self.reached = reached

    def __str__(self) -> str:
        generation, wanted, seconds = self.args
        return (
            f"Calcul arrêté au bout de {number(seconds)} s, à la génération {number(generation)} "
            f"sur {number(wanted)} : ce motif change trop pour aller plus loin dans ce temps. "
            "Demandez une génération plus proche, ou augmentez le budget de temps."
        )


class LineError(ValueError):
    """A mistake on one line of a file. Its message starts with the number of that line."""

    def __init__(self, line: int, problem: object) -> None:
        super().__init__(line, str(problem))

    def __str__(self) -> str:
        line, problem = self.args
        return f"ligne {line} : {problem[0].lower()}{problem[1:]}"


def deadline_after(seconds: float | None) -> float:
    """The reading of `time.monotonic` at which a budget ends. None is no budget."""
    if seconds is None:
        return math.inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise ValueError(f"Le budget de temps est un nombre de secondes, pas {brief(seconds)}.")
    return time.monotonic() + seconds


def generation_count(value: object) -> int:
    count = whole(value, "Le nombre de générations")
    if count > 10**MAX_DIGITS:
        raise ValueError(f"Le nombre de générations ne peut pas dépasser 10**{MAX_DIGITS}.")
    return count


def check_population(count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(
            f"Trop de cellules vivantes : la limite est de {number(MAX_CELLS)} pour un motif ou "
            "une liste de cellules."
        )
