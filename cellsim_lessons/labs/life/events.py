"""What a user can do to a world of Life, and what each of those things makes of it."""

from typing import NamedTuple

from ...common.cells import Cell
from ...common.french import number
from ...life import Rule
from ..curves import History
from .worlds import Border, World, placed


class Drawing(NamedTuple):
    cells: list[Cell]  # in the plane, not in the view
    state: int


Change = Drawing | Rule | Border
_NAMES = {Drawing: "dessin", Rule: "changement de règle", Border: "changement de bords"}


class Event(NamedTuple):
    generation: int
    change: Change

    def __str__(self) -> str:
        return f"{_NAMES[type(self.change)]} de la génération {number(self.generation)}"


class Moment(NamedTuple):
    """All that a start and its events lead to, at one generation."""

    world: World
    rule: Rule
    border: Border
    curve: History
    generation: int = 0
    done: int = 0  # how many of the events have happened
    since: int = 0  # the generation at which the cells last changed

    def changed(self, change: Change) -> "Moment":
        later = self._replace(done=self.done + 1)
        if isinstance(change, Rule):
            return later._replace(rule=change)
        if isinstance(change, Drawing):
            return later._replace(world=self.world.drawn(*change), since=self.generation)
        self.world.forget()
        world = placed(self.world.cells, self.world.middle, change)
        return later._replace(world=world, border=change, since=self.generation)
