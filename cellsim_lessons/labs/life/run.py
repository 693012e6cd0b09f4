"""One run of Life: a start, and the one list of what happened at which generation."""

from collections.abc import Iterator
from copy import copy
from time import monotonic

from ...common.arguments import whole
from ...common.french import number
from ...life import BudgetError
from ..model import FRAME_SECONDS
from ..pupil import PupilRun
from .events import Change, Event, Moment
from .worlds import FiniteWorld, World

MAX_GENERATION = 10**18
JUMP_SECONDS = 20.0
CHECKPOINT_SECONDS = 0.5  # of computing, between two checkpoints


def checked_goal(generation: object) -> int:
    return whole(generation, "La génération du saut", 0, MAX_GENERATION)


class Run:
    """`now` always equals a replay of `events`, which are in order and may lie ahead of it.

    Attributes are replaced and never altered, so a shallow copy is enough for « Annuler ».
    """

    def __init__(self, start: Moment) -> None:
        self.events: tuple[Event, ...] = ()
        # Checkpoints only shorten replays. The start has the key 0, which no other one takes.
        self._checkpoints, self._count, self._seconds = {0: start}, 0, 0.0
        self.rewind(0)

    @property
    def ahead(self) -> Event | None:
        """The next event, when the user has gone back before it."""
        return self.events[self.now.done] if self.now.done < len(self.events) else None

    def record(self, change: Change) -> None:
        """Makes `change` happen now. The events that lie ahead stay at their generations."""
        now, events = self.now, self.events
        later = now.changed(change)  # first, so that an interruption leaves the list as it was
        self.events = (*events[: now.done], Event(now.generation, change), *events[now.done :])
        self._arrive(later)

    def rewind(self, generation: int) -> None:
        """Goes back to the last checkpoint that is not after `generation`."""
        kept = {key: old for key, old in self._checkpoints.items() if old.generation <= generation}
        self._checkpoints = kept
        moment = max(kept.values(), key=lambda old: old.generation)
        self._arrive(moment._replace(world=copy(moment.world)))  # the user may move its view

    def restart(self) -> None:
        """Goes back to generation 0, and drops the events that came later."""
        self.rewind(0)
        self.events = self.events[: self.now.done]

    def leap(self, generations: int = 1, pupil: PupilRun | None = None) -> None:
        """Advances by `generations` at most: never past an event, nor past the run's ending."""
        now, started = self.now, monotonic()
        if self.ahead:
            generations = min(generations, self.ahead.generation - now.generation)
        world = self._after(generations, pupil)
        # A leap that lands on a world at rest may have passed the generation where it stopped.
        while generations > 1 and world is not now.world and world.rests(now.rule):
            generations //= 2
            world = self._after(generations, pupil)
        moved, later = world is not now.world, now.generation + generations
        if moved:
            self._arrive(now._replace(world=world, generation=later, since=later))
        elif self.ahead:
            self._arrive(now._replace(generation=later))
        self._checkpoint(monotonic() - started)
        if self.ahead or self.now.done > now.done:
            return
        if not world.population and (not moved or 0 not in now.rule.birth):
            self.ending = f"Plus aucune cellule vivante à la génération {number(self.now.since)}."
        elif not moved:
            self.ending = f"La grille ne change plus depuis la génération {number(now.since)}."

    def jump(self, goal: int) -> Iterator[bool]:
        """Leaps towards `goal`, and yields whenever a frame is due."""
        stride, spent, shown = 1, 0.0, 0.0
        while self.now.generation < goal:
            before, started = self.now, monotonic()
            # HashLife is at its best on powers of two.
            self.leap(min(stride, 1 << (goal - before.generation).bit_length() - 1))
            if self.ending or self.now.generation == goal:
                return
            took = monotonic() - started
            spent += took
            if spent > JUMP_SECONDS:
                raise self._too_heavy()
            # Leaps grow while they are quick and shrink when slow, so that the lab keeps answering.
            if self.now.done > before.done:  # an event may have made the world far slower
                stride = 1
            elif took < 0.15:
                stride *= 2
            elif took > 0.4:
                stride = max(1, stride // 2)
            # A replay is hurried through, but new ground is shown leap by leap.
            if not self.ahead or spent > shown + FRAME_SECONDS:
                shown = spent
                yield True

    def _too_heavy(self) -> ValueError:
        return ValueError(
            f"Calcul arrêté à la génération {number(self.now.generation)} : ce motif grandit ou "
            "change trop pour aller plus loin en peu de temps."
        )

    def _after(self, generations: int, pupil: PupilRun | None) -> World:
        world, rule = self.now.world, self.now.rule
        if pupil and isinstance(world, FiniteWorld):
            birth, death = rule.birth_death()
            return world.holding(pupil(world.cells, birth=birth, death=death))
        try:
            return world.after(rule, generations)
        except BudgetError:
            raise self._too_heavy() from None

    def _arrive(self, moment: Moment) -> None:
        """Makes `moment` the present, once the events of its generation have happened."""
        for generation, change in self.events[moment.done :]:
            if generation > moment.generation:
                break
            moment = moment.changed(change)
        curve = copy(moment.curve)
        curve.add(moment.generation, moment.world.population)
        self.now, self.ending = moment._replace(curve=curve), ""

    def _checkpoint(self, seconds: float) -> None:
        self._seconds += seconds
        if self._seconds >= CHECKPOINT_SECONDS:
            self._count, self._seconds = self._count + 1, 0.0
            # One is kept for each power of two: the recent past is dense, and a day takes 18.
            self._checkpoints = self._checkpoints | {self._count & -self._count: self.now}
