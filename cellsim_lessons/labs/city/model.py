"""Schelling's lab without its widgets: one city, or two from the same start."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...common.arguments import share, whole
from ...common.cells import refuse_pairs
from ...common.french import number, percent
from ...common.grids import as_grid
from ...schelling import MAX_CITY_SIDE, City, Ending, head_counts, unhappy_mask
from ..curves import Curve
from ..model import (
    Board,
    Frame,
    Model,
    exact_percent,
    in_time,
    shown_controls,
    starting_seed,
    starting_speed,
)
from ..stepper import Stepper
from .hand import MARKED, PALETTE, UNHAPPY, Hand
from .town import Town

SPEEDS: list[int] = [digit * 10**power for power in range(5) for digit in (1, 2, 5)]
CONTROLS = ("seuil", "vide", "rouge", "bleu", "taille", "vitesse")
_LETTERS = "AB"
_MEASURES = (("Ressemblance", "first"), ("Mécontents", "second"))  # names, and CSS classes


def natural_speed(size: int) -> int:
    """The speed at which a city of this size settles in a few seconds."""
    return min(SPEEDS, key=lambda speed: abs(16 * speed - size * size))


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
    commandes: Any


class Cities(Model):
    palette, states = PALETTE, MARKED
    hint = "En pause, pointez un agent, ou faites-le glisser."
    kept = ("thresholds", "size", "empty", "red", "blue", "seed")

    def __init__(self, settings: Settings) -> None:
        self.thresholds = [share(settings.seuil, "Le seuil")]
        if settings.autre_seuil is not None:
            self.thresholds.append(share(settings.autre_seuil, "L'autre seuil"))
        head_counts(settings.taille, settings.vide, settings.rouge, settings.bleu)
        self.size = whole(settings.taille, "La taille")
        self.empty, self.red, self.blue = map(float, (settings.vide, settings.rouge, settings.bleu))
        self.given = None
        if settings.grille is not None:
            refuse_pairs(settings.grille)
            self.given = as_grid(settings.grille, 4, MAX_CITY_SIDE)
            self.size = max(self.given.shape)
        self.seed = starting_seed(settings.graine)
        self.shown = shown_controls(settings.commandes, CONTROLS)
        self.pas = None if settings.pas is None else Stepper(settings.pas, 4)
        self._chosen_speed = starting_speed(settings.vitesse, 0)
        self.restart()

    @property
    def speed(self) -> int:
        """Until the user chooses one, it follows the size, and so comes back with « Annuler »."""
        return self._chosen_speed or natural_speed(self.size)

    @speed.setter
    def speed(self, value: int) -> None:
        self._chosen_speed = value

    def restart(self) -> None:
        grid = self.given
        if grid is None:
            grid = City.random(self.size, self.empty, self.red, self.blue, seed=self.seed).grid
        self.towns = [Town(grid, each, self.seed, self.pas) for each in self.thresholds]
        self.hand = Hand()

    def snapshot(self) -> dict[str, Any]:
        towns = [town.snapshot() for town in self.towns]
        return super().snapshot() | {"towns": towns, "hand": Hand()}

    def set_threshold(self, town: int, value: float) -> None:
        self.thresholds[town], self.hand = value, Hand(self.hand.held)
        self.towns[town].set_threshold(value)

    def redraw(self, setting: str, value: float) -> None:
        """A new city, with another size or share."""
        other = {"red": "blue", "blue": "red"}.get(setting)
        if other and getattr(self, other) + value > 1 + 1e-9:  # the two shares cannot exceed 1
            setattr(self, other, round(1 - value, 9))
        setattr(self, setting, value)
        self.restart()

    def advance(self, steps: int) -> None:
        self.hand = Hand()
        for batch in in_time(steps, 1 if self.pas else 250):
            for town in self.towns:
                town.advance(batch)
            if all(town.ending for town in self.towns):
                break
        for town in self.towns:
            town.record()

    def step(self) -> None:
        before = [town.grid for town in self.towns]
        self.advance(1)
        for board, town in enumerate(self.towns):
            self.hand.trace(board, before[board], town)

    def frame(self) -> Frame:
        end = max(town.steps for town in self.towns)
        unit = "Appels de votre fonction" if self.pas else "Déménagements"
        frame = Frame([], [], (percent(1), percent(0.5), f"{unit} : {number(end)}"))
        frame.legend = [*sorted({*self.towns[0].census, *self.towns[-1].census}), UNHAPPY, MARKED]
        frame.pointer = {"tool": "agent"}
        verdicts = []
        for board, town in enumerate(self.towns):
            unhappy = unhappy_mask(town.grid, town.threshold)
            lit, overlay, why = self.hand.explain(board, town, self.pointed_in(board, town.grid))
            marks = (unhappy if lit is None else unhappy | lit).view(np.uint8) * np.uint8(MARKED)
            frame.boards.append(Board(town.grid + marks, self._caption(board), overlay))
            frame.why = why or frame.why
            frame.curves += self._curves(board, end)
            if verdict := self._verdict(board, unhappy):
                verdicts.append(verdict)
        if pupil := self.towns[0].pupil:
            verdicts.append(pupil.remark("seuil"))
        frame.message, frame.tone = "\n".join(verdicts).strip(), self._tone()
        frame.over, frame.fresh = all(town.ending for town in self.towns), not end
        return frame

    @property
    def _is_pair(self) -> bool:
        return len(self.towns) > 1

    def _caption(self, board: int) -> str:
        town = self.towns[board]
        if self._is_pair:
            return f"Ville {_LETTERS[board]} : seuil de {exact_percent(town.threshold)}"
        return "{}×{} cases".format(*town.grid.shape) + f", graine {self.seed}"

    def _curves(self, board: int, end: int) -> Iterator[Curve]:
        history = self.towns[board].history
        for index, (name, style) in enumerate(_MEASURES):
            yield Curve(
                f"{name} {_LETTERS[board]}" if self._is_pair else name,
                percent(history.points[-1][1][index], 1),
                history.polyline(index, end, 1),
                f"{style} dashed" if board else style,
            )

    def _verdict(self, board: int, unhappy: NDArray[np.bool_]) -> str:
        """How a town ended, or else what has just happened in it. A refused move comes first."""
        town, verdict = self.towns[board], self.hand.said.get(board, "")
        if town.ending and board not in self.hand.refused:
            verdict = town.verdict(town.grid[unhappy], briefly=self._is_pair)
        verdict = f"{verdict} {town.miscount()}".strip()
        if verdict and self._is_pair:
            return f"{_LETTERS[board]} — {verdict}"
        return verdict

    def _tone(self) -> str:
        endings = {town.ending for town in self.towns} - {None}
        if self.hand.refused or endings - {Ending.HAPPY} or any(map(Town.miscount, self.towns)):
            return "warning"
        return "good" if endings else ""

    def arguments(self) -> str:
        return (
            "`seuil=0.5` pour un seuil de 50 %, et de même `vide`, `rouge` et `bleu` ; "
            "`taille=30` ; `vitesse=500` ; `graine=2` pour un autre tirage."
        )
