"""One run of Life: a start, what was drawn along the way, and the way to any generation."""

from time import monotonic

from ...common.arguments import whole
from ...common.cells import Cell
from ...common.french import number
from ...life import BudgetError, Rule
from ..curves import History
from .worlds import Plane, World

MAX_GENERATION = 10**18
JUMP_SECONDS = 20.0

Edits = dict[int, dict[Cell, int]]  # by generation


def checked_goal(generation: object) -> int:
    return whole(generation, "La génération du saut", 0, MAX_GENERATION)


def _next_stride(stride: int, seconds: float) -> int:
    """Leaps grow while they are quick and shrink when slow, so that the lab keeps answering."""
    if seconds < 0.15:
        return 2 * stride
    if seconds < 0.4:
        return stride
    return max(1, stride // 2)


class Run:
    """A world as it evolves. `edits` are redone at their generation, so going back loses none."""

    def __init__(self, world: World, edits: Edits) -> None:
        self.world, self.edits = world, edits
        self.generation, self.history = 0, History()
        self.changed()

    def changed(self) -> None:
        """Forgets any ending or jump, after the user has changed the cells or the rule."""
        self.ending, self.stride = "", 0
        self.history.add(self.generation, self.world.population)

    def edit(self, changes: dict[Cell, int]) -> None:
        self.world.edit(changes)
        if now := self.generation:
            self.edits = self.edits | {now: self.edits.get(now, {}) | changes}
        self.changed()

    def next_edit(self) -> int | None:
        return min((when for when in self.edits if when > self.generation), default=None)

    def leap(self, rule: Rule, generations: int = 1) -> bool:
        """Advances, never past the next edit. Returns False once there is nothing more to see."""
        world, edit = self.world, self.next_edit()
        if edit:
            generations = min(generations, edit - self.generation)
        try:
            moved = world.step(rule, generations) if isinstance(world, Plane) else world.step(rule)
        except BudgetError:
            raise self._too_heavy() from None
        self.ending = ""
        if moved or edit:
            self.generation += generations
            if self.generation == edit:
                world.edit(self.edits[edit])
            self.history.add(self.generation, world.population)
        if edit:
            return True
        if not world.population and (not moved or 0 not in rule.birth):
            self.ending = f"Plus aucune cellule vivante à la génération {number(self.generation)}."
        elif not moved:
            self.ending = (
                f"La grille ne change plus depuis la génération {number(self.generation)}."
            )
        return not self.ending

    def set_off(self) -> None:
        """Starts a jump, which `work` carries out one leap a frame."""
        self.stride, self._seconds_left = 1, JUMP_SECONDS

    def work(self, rule: Rule, goal: int, least_span: int) -> None:
        stride, self.stride = self.stride, 0  # an error ends the jump
        if not stride or self.generation >= goal or not isinstance(self.world, Plane):
            return
        started = monotonic()
        # HashLife is at its best on powers of two.
        going_on = self.leap(rule, min(stride, 1 << (goal - self.generation).bit_length() - 1))
        self.world.look_at_all(least_span)
        if going_on and self.generation < goal:
            took = monotonic() - started
            self._seconds_left -= took
            if self._seconds_left < 0:
                raise self._too_heavy()
            self.stride = _next_stride(stride, took)

    def _too_heavy(self) -> ValueError:
        return ValueError(
            f"Calcul arrêté à la génération {number(self.generation)} : ce motif grandit ou "
            "change trop pour aller plus loin en peu de temps."
        )
