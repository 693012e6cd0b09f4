"""Repeat Schelling's experiment over the values of one parameter."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from ..common.arguments import checked_seed, share, whole
from ..common.french import brief, number
from .city import City, Ending, head_counts

DEFAULTS = {"size": 40, "empty": 0.1, "red": 0.5, "blue": 0.0, "threshold": 0.3}
MAX_RUNS = 100_000
Job = tuple[int, int]  # the rank of a value, and a seed


class Point(NamedTuple):
    """What the runs at one value gave. A spread is a standard deviation."""

    value: float
    likeness: float
    likeness_spread: float
    unhappy: float
    unhappy_spread: float
    baseline: float  # the likeness of the random start
    stuck: float  # the share of runs that ended stuck
    moves: float
    cut: float  # the share of runs that the move limit stopped


class _Run(NamedTuple):
    baseline: float
    likeness: float
    unhappy: float
    ending: Ending
    moves: int


def sweep(
    parameter: str,
    values: Iterable[float],
    repeats: int = 10,
    seed: int | None = None,
    watch: Callable[[Sequence[Job]], Iterable[Job]] = iter,
    **fixed: float,
) -> list[Point]:
    """Run `repeats` cities to their end at each value. `watch` wraps the loop, to show progress.

    Every value meets the same seeds, so that a point does not depend on which others were asked.
    """
    repeats = whole(repeats, "Le nombre de répétitions", 1)
    settings = _settings(parameter, values, fixed)
    if len(settings) * repeats > MAX_RUNS:
        raise ValueError(
            f"Ce balayage est trop long : la limite est de {number(MAX_RUNS)} simulations "
            "(nombre de valeurs × répétitions)."
        )
    random = Random(checked_seed(seed))
    seeds = [random.getrandbits(64) for _ in range(repeats)]
    runs: list[list[_Run]] = [[] for _ in settings]
    for rank, city_seed in watch([(rank, s) for rank in range(len(settings)) for s in seeds]):
        city = City.random(**settings[rank], seed=city_seed)
        baseline = city.mean_likeness
        ending = city.run()
        runs[rank].append(
            _Run(baseline, city.mean_likeness, city.unhappy_share, ending, city.moves)
        )
    return [_point(s[parameter], group) for s, group in zip(settings, runs, strict=True)]


def _settings(
    parameter: str, values: Iterable[float], fixed: dict[str, float]
) -> list[dict[str, Any]]:
    """The arguments of each city, all checked before the first one runs."""
    for name in (parameter, *fixed):
        if name not in DEFAULTS:
            raise ValueError(
                f"Paramètre inconnu : {brief(name)}. Au choix : {', '.join(DEFAULTS)}."
            )
    if parameter in fixed:
        raise ValueError("Le paramètre balayé ne peut pas recevoir aussi une valeur fixe.")
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(
            f"Les valeurs à essayer forment une liste, comme [0.3, 0.5], pas {brief(values)}."
        )
    settings: list[dict[str, Any]] = [
        DEFAULTS | fixed | {parameter: value} for value in islice(values, MAX_RUNS + 1)
    ]
    if not settings:
        raise ValueError("La liste des valeurs à essayer est vide : il en faut au moins une.")
    for setting in settings:
        head_counts(setting["size"], setting["empty"], setting["red"], setting["blue"])
        share(setting["threshold"], "Le seuil")
    return settings


def _point(value: float, runs: list[_Run]) -> Point:
    baseline, likeness, unhappy, endings, moves = zip(*runs, strict=True)
    return Point(
        round(float(value), 12),  # 0.3, rather than the 0.30000000000000004 of 3 × 0.1
        fmean(likeness),
        stdev(likeness) if len(runs) > 1 else 0.0,
        fmean(unhappy),
        stdev(unhappy) if len(runs) > 1 else 0.0,
        fmean(baseline),
        endings.count(Ending.STUCK) / len(runs),
        fmean(moves),
        endings.count(Ending.LIMIT) / len(runs),
    )
