"""Schelling's lab without its widgets: one city, or two from the same start."""

from time import monotonic
from typing import Any, NamedTuple

import numpy as np

from ...common.arguments import checked_seed, share, whole
from ...common.french import number, percent, plural
from ...common.grids import Grid, as_grid
from ...display.palette import PALETTES
from ...schelling import MAX_CITY_SIDE, City, Ending, head_counts, unhappy_mask
from ...vocabulary.step import Step
from ..model import (
    FRAME_SECONDS,
    MARKED,
    Curve,
    Frame,
    History,
    Model,
    PupilRun,
    any_seed,
    exact_percent,
    starting_speed,
)

SPEEDS: list[int] = [digit * 10**power for power in range(5) for digit in (1, 2, 5)]


def natural_speed(size: int) -> int:
    """At which a city of this size settles in a few seconds."""
    return min(SPEEDS, key=lambda speed: abs(16 * speed - size * size))


class Town:
    """One city, moved by the engine or by a pupil's `pas`, and its curves."""

    def __init__(self, grid: Grid, threshold: float, seed: int, step: Step | None) -> None:
        self.grid, self.steps, self.history = grid, 0, History()
        self.pupil = PupilRun(step, seed) if step else None
        self._seed = seed
        self._city = City(grid, threshold, seed)
        self._limit = self._city.move_limit
        self.record()

    @property
    def threshold(self) -> float:
        return self._city.threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        self._city.threshold = value
        self._limit = self.steps + self._city.move_limit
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
                self._city, self.grid = City(after, self.threshold), after
            self.steps += 1
            return
        before = self._city.moves
        try:
            self._city.run(min(steps, self._limit - self.steps))
        except KeyboardInterrupt:  # perhaps with an agent between two homes
            self._city = City(self.grid, self.threshold, self._seed)
            raise
        self.grid, self.steps = self._city.grid, self.steps + self._city.moves - before

    def record(self) -> None:
        self.history.add(self.steps, self._city.mean_likeness, self._city.unhappy_share)

    def verdict(self, unhappy: Grid, briefly: bool) -> str:
        """The ending in words. `unhappy` holds the colours of those who are."""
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
            who += f", tous {PALETTES['ville'][unhappy[0]].name}s"
        them = "leur" if len(unhappy) > 1 else "lui"
        why = f"aucune case vide ne {them} offre {exact_percent(self.threshold)} de semblables"
        if self.grid.all():
            why = "il n'y a aucune case vide"
        elif self._city.unhappy_share > 0.3 and not briefly:
            why += ", car la ville est trop mélangée"
        return f"La ville est bloquée. Il reste {who} : {why}."


class Settings(NamedTuple):
    """The lab's arguments as given, which a scene may replace."""

    pas: Any
    seuil: Any
    vide: Any
    rouge: Any
    bleu: Any
    taille: Any
    graine: Any
    vitesse: Any
    autre_seuil: Any
    grille: Any


class Cities(Model):
    palette = "ville"

    def __init__(self, settings: Settings) -> None:
        self.thresholds = [share(settings.seuil, "Le seuil")]
        if settings.autre_seuil is not None:
            self.thresholds.append(share(settings.autre_seuil, "L'autre seuil"))
        head_counts(settings.taille, settings.vide, settings.rouge, settings.bleu)
        self.size = whole(settings.taille, "La taille")
        self.empty, self.red, self.blue = map(float, (settings.vide, settings.rouge, settings.bleu))
        self.given = None
        if settings.grille is not None:
            self.given = as_grid(settings.grille, 4, MAX_CITY_SIDE)
            self.size = max(self.given.shape)
        seed = checked_seed(settings.graine)
        self.seed = any_seed() if seed is None else seed
        self.step = None if settings.pas is None else Step(settings.pas, 4)
        self.speed = starting_speed(settings.vitesse, natural_speed(self.size))
        self.restart()

    def restart(self) -> None:
        grid = self.given
        if grid is None:
            grid = City.random(self.size, self.empty, self.red, self.blue, seed=self.seed).grid
        self.towns = [Town(grid, each, self.seed, self.step) for each in self.thresholds]
        self.legend = [1, 2, 3][: 3 if (grid == 3).any() else 2]

    def shuffle(self) -> None:
        self.seed = any_seed()
        self.restart()

    def set_threshold(self, town: int, value: float) -> None:
        self.thresholds[town] = self.towns[town].threshold = value

    def advance(self, steps: int) -> None:
        deadline, stride = monotonic() + FRAME_SECONDS, 1 if self.step else 250
        for done in range(0, steps, stride):
            for town in self.towns:
                town.advance(min(stride, steps - done))
            if monotonic() > deadline or all(town.ending for town in self.towns):
                break
        for town in self.towns:
            town.record()

    def frame(self) -> Frame:
        two = len(self.towns) > 1
        end = max(town.steps for town in self.towns)
        unit = "Appels de votre fonction" if self.step else "Déménagements"
        frame = Frame([], [], (percent(1), percent(0.5), f"{unit} : {number(end)}"))
        verdicts = []
        for town, letter in zip(self.towns, "AB", strict=False):
            mask = unhappy_mask(town.grid, town.threshold)
            caption = "{}×{} cases".format(*town.grid.shape) + f", graine {self.seed}"
            if two:
                caption = f"Ville {letter} : seuil de {exact_percent(town.threshold)}"
            frame.boards.append((town.grid + mask.view(np.uint8) * np.uint8(MARKED), caption))
            for index, name in enumerate(("Ressemblance", "Mécontents")):
                frame.curves.append(
                    Curve(
                        f"{name} {letter}" if two else name,
                        percent(town.history.points[-1][1][index], 1),
                        town.history.polyline(index, end, 1),
                        ("first", "second")[index] + (" dashed" if letter == "B" else ""),
                    )
                )
            if town.ending:
                verdict = town.verdict(town.grid[mask], briefly=two)
                verdicts.append(f"{letter} — {verdict}" if two else verdict)
        endings = {town.ending for town in self.towns}
        frame.over = None not in endings
        if verdicts:
            frame.tone = "good" if endings <= {Ending.HAPPY, None} else "warning"
        if pupil := self.towns[0].pupil:
            verdicts.append(pupil.remark("seuil"))
        frame.message = "\n".join(verdicts).strip()
        return frame

    def animation(self) -> list[object]:
        from ...vocabulary.animation import animer

        shown: list[object] = []
        for town in self.towns:
            if self.step:
                pas, calls = self.step.guarded.function, max(1, self.speed // 10)
                shown.append(animer(pas, town.grid.tolist(), 100, calls, seuil=town.threshold))
            else:
                shown.append(_engine_animation(town.grid, town.threshold, self.seed))
        return shown


def _engine_animation(grid: Grid, threshold: float, seed: int) -> object:
    from ...vocabulary.animation import animer

    rehearsal, city = City(grid, threshold, seed), City(grid, threshold, seed)
    rehearsal.run()

    def pas(grille: object) -> Grid:
        city.run(rehearsal.moves // 49 + 1)
        return city.grid

    return animer(pas, grid, 50)
