"""What a lab measures as it runs."""

from collections.abc import Sequence
from typing import NamedTuple

from ..common.french import number

_POINTS = 240


class Curve(NamedTuple):
    name: str
    value: str  # the latest measure, as text
    points: str  # for an SVG polyline, in a 1000×1000 box
    style: str  # CSS classes
    colour: str = ""  # if given, it replaces the style's colour


class History:
    """A few measures over a run of any length, in a bounded number of evenly spread points."""

    def __init__(self) -> None:
        # This list is replaced and never altered, so a shallow copy is enough for « Annuler ».
        self.points: list[tuple[int, Sequence[float]]] = []
        self._gap = 1

    def add(self, time: int, *values: float) -> None:
        points = self.points
        crowded = len(points) > 1 and points[-1][0] - points[-2][0] < self._gap
        # At time 0, a drawing replaces the first point, so that the curve starts with no jump.
        if crowded or not time:
            points = points[:-1]
        self.points = points = [*points, (time, values)]
        if len(points) > _POINTS:
            self.points = [*points[:-1:2], points[-1]]
            self._gap = max(1, (time - points[0][0]) // (_POINTS // 2))

    def polyline(self, index: int, end: int, top: float) -> str:
        end = max(end, 1)
        pairs = [
            (1000 * time // end, int(1000 - 1000 * (v[index] / top))) for time, v in self.points
        ]
        return " ".join(
            f"{x},{y}" for x, y in [pairs[0], *pairs]
        )  # doubled, so that one point shows

    def count_axis(self) -> tuple[int, str, str]:
        """A top for the y axis (10, 20, 40, 60, 80, 100, 200...), its label, and its half's."""
        highest = max(max(values) for _, values in self.points)
        power = 10 ** len(str(int(max(highest, 2) - 1)))
        top = next(top for n in (2, 4, 6, 8, 10) if (top := max(10, power * n // 10)) >= highest)
        return top, number(top), number(top // 2)
