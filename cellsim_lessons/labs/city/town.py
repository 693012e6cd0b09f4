"""One city, moved by the engine, by a pupil's `pas` or by hand, and its curves."""

from copy import copy
from functools import cached_property

import numpy as np

from ...common.cells import Cell
from ...common.french import number, plural
from ...common.grids import Grid
from ...display.palette import PALETTES
from ...schelling import City, Ending
from ..curves import History
from ..drawing import painted
from ..model import exact_percent
from ..pupil import PupilRun
from ..stepper import Stepper

_AGENTS = PALETTES["ville"]


def _census(grid: Grid) -> dict[int, int]:
    """How many agents have each of the colours that are there."""
    counts = {colour: int(np.count_nonzero(grid == colour)) for colour in range(1, len(_AGENTS))}
    return {colour: count for colour, count in counts.items() if count}


class Town:
    def __init__(self, grid: Grid, threshold: float, seed: int, step: Stepper | None) -> None:
        self.grid, self.steps, self.history = grid, 0, History()
        self.pupil = PupilRun(step, seed) if step else None
        self._seed, self.threshold = seed, threshold
        self.census = self._first_census = _census(grid)
        self._limit = self._city.move_limit
        self.record()

    @cached_property
    def _city(self) -> City:
        return City(self.grid, self.threshold, self._seed)

    def _settle(self, grid: Grid) -> None:
        """Takes a grid that the engine did not make. The engine is rebuilt when next needed."""
        self.grid = grid
        vars(self).pop("_city", None)

    def snapshot(self) -> "Town":
        """A copy for « Annuler », without the engine, which is twenty times the grid's size."""
        other = copy(self)
        other.history, other.pupil = copy(self.history), copy(self.pupil)
        other._settle(self.grid)
        return other

    def set_threshold(self, value: float) -> None:
        self.threshold = self._city.threshold = value
        self._limit = self.steps + self._city.move_limit
        self.record()

    def move(self, start: Cell, end: Cell) -> None:
        self._settle(painted(self.grid, {start: 0, end: self.grid[start[::-1]]}))
        self.steps += 1
        self.record()

    @property
    def ending(self) -> Ending | None:
        spent = self.steps >= self._limit and not self.pupil  # a pupil's step may move nobody
        return self._city.ending or (Ending.LIMIT if spent else None)

    def advance(self, steps: int) -> None:
        if self.ending:
            return
        if self.pupil:
            after = self.pupil(self.grid, seuil=self.threshold)
            if not np.array_equal(after, self.grid):
                self._settle(after)
                self.census = _census(after)
            self.steps += 1
            return
        before = self._city.moves
        try:
            self._city.run(min(steps, self._limit - self.steps))
        except KeyboardInterrupt:  # the engine may have stopped in mid-move, so it is dropped
            self._settle(self.grid)
            raise
        self.grid, self.steps = self._city.grid, self.steps + self._city.moves - before

    def record(self) -> None:
        self.history.add(self.steps, self._city.mean_likeness, self._city.unhappy_share)

    def verdict(self, unhappy: Grid, briefly: bool) -> str:
        """The ending in words. `unhappy` holds the colour of each unhappy agent."""
        if not self.grid.any():
            return "La ville est vide : il n'y a personne à déplacer."
        done = (
            plural(self.steps, "pas", "pas") if self.pupil else plural(self.steps, "déménagement")
        )
        if self.ending is Ending.HAPPY:
            return f"Tout le monde est heureux, après {done}."
        if self.ending is Ending.LIMIT:
            return (
                f"Arrêt après {done} : la limite est atteinte. Un agent isolé se compte "
                "lui-même comme voisin de la case d'à côté, et peut errer sans fin."
            )
        who = plural(len(unhappy), "mécontent")
        if len(unhappy) > 1 and unhappy.min() == unhappy.max():
            who += f", tous {_AGENTS[unhappy[0]].name}s"
        them = "leur" if len(unhappy) > 1 else "lui"
        why = f"aucune case vide ne {them} offre {exact_percent(self.threshold)} de semblables"
        if self.grid.all():
            why = "il n'y a aucune case vide"
        elif self._city.unhappy_share > 0.3 and self._is_mixed() and not briefly:
            why += ", car la ville est trop mélangée"
        return f"La ville est bloquée. Il reste {who} : {why}."

    def _is_mixed(self) -> bool:
        """Whether likeness is low, and still near that of the same agents placed at random."""
        counts = self.census.values()
        chance = sum(count**2 for count in counts) / sum(counts) ** 2
        return self._city.mean_likeness < min(2 / 3, chance + (1 - chance) / 3)

    def miscount(self) -> str:
        """What to say of a pupil's `pas` that removes, adds or recolours agents."""
        changes = []
        for colour, agent in enumerate(_AGENTS):
            before, now = self._first_census.get(colour, 0), self.census.get(colour, 0)
            if now != before:
                changes.append(f"{plural(now, agent.name)} au lieu de {number(before)}")
        if not changes:
            return ""
        return (
            f"Votre fonction a changé les effectifs : {', '.join(changes)}. Un déménagement vide "
            "une case, et en remplit une qui était vide."
        )
