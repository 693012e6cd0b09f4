"""From `curseurs={"p": (0, 1)}` to the values that a pupil's function receives."""

import math
from collections.abc import Mapping
from inspect import signature
from numbers import Integral, Real
from typing import Any

from ...common.french import brief, number, suggestion
from ..stepper import Stepper

MAX_SLIDERS, MAX_STOPS = 8, 1000
_FINEST = 1e-6  # the smallest gap that a slider's readout can show
_OWN_ARGUMENTS = ("palette", "curseurs", "graine", "vitesse", "grand")


def sliders_for(
    step: Stepper, ranges: object, given: dict[str, Any]
) -> tuple[dict[str, list[float]], dict[str, Any]]:
    """The stops of each slider, and the starting value of each argument that `pas` is given."""
    ranges = {} if ranges is None else ranges
    if not isinstance(ranges, Mapping):
        raise ValueError(
            f'curseurs est un dictionnaire, tel que {{"p": (0, 1)}}, pas {brief(ranges)}.'
        )
    if len(ranges) > MAX_SLIDERS:
        raise ValueError(f"Un laboratoire a au plus {MAX_SLIDERS} curseurs, pas {len(ranges)}.")
    for name in ranges.keys() - step.parameters:
        raise ValueError(
            f"Le curseur « {name} » ne règle rien : votre fonction n'a pas de paramètre de ce nom "
            f"après la grille.{suggestion(str(name), step.parameters)}"
        )
    for name in given.keys() - step.parameters:
        raise ValueError(
            f"« {name} » n'est ni un réglage de labo, ni un paramètre de votre fonction."
            + suggestion(name, [*_OWN_ARGUMENTS, *step.parameters])
        )
    for name in step.required:
        if name not in ranges and name not in given:
            raise ValueError(
                f"Votre fonction attend aussi « {name} » : donnez-lui un curseur, avec "
                f'curseurs={{"{name}": (0, 1)}}, ou une valeur, avec {name}=...'
            )
    sliders, values = {name: _stops(name, ranges[name]) for name in ranges}, dict(given)
    for name, stops in sliders.items():
        default = signature(step.guarded.function).parameters[name].default
        middle = stops[(len(stops) - 1) // 2]
        value = given.get(name, default if _within(default, stops) else middle)
        if not _within(value, stops):
            raise ValueError(
                f"« {name} » doit être un nombre entre {number(stops[0])} et "
                f"{number(stops[-1])}, les bornes de son curseur, pas {brief(value)}."
            )
        values[name] = value
    return sliders, values


def _is_number(value: Any) -> bool:
    real = isinstance(value, Real) and not isinstance(value, bool)
    return bool(real and abs(value) < 1e15)


def _within(value: Any, stops: list[float]) -> bool:
    return _is_number(value) and bool(stops[0] <= value <= stops[-1])


def _stops(name: str, bounds: Any) -> list[float]:
    listed = isinstance(bounds, tuple | list) and len(bounds) in (2, 3)
    if not listed or not all(map(_is_number, bounds)) or bounds[1] - bounds[0] < _FINEST:
        raise ValueError(
            f"Le curseur « {name} » se donne par (minimum, maximum) ou (minimum, maximum, écart), "
            f"comme (0, 1) ou (0, 0.5, 0.05), pas {brief(bounds)}."
        )
    low, high, *rest = bounds
    # Whole bounds give whole stops, as for a count (0, 8), except for a probability (0, 1).
    whole = all(isinstance(n, Integral) for n in bounds) and (bool(rest) or high - low > 1)
    if rest:
        gap = rest[0]
        _check_gap(name, low, high, gap)
    else:
        gap = max(1 if whole else _FINEST, 10 ** math.floor(math.log10((high - low) / 20)))
    inner = (low + gap * n for n in range(math.ceil(round((high - low) / gap, 6))))
    return [int(stop) if whole else round(float(stop), 9) for stop in (*inner, high)]


def _check_gap(name: str, low: float, high: float, gap: float) -> None:
    count = (high - low) / gap if gap >= _FINEST else 0
    if not 1 <= round(count) <= MAX_STOPS or not math.isclose(count, round(count)):
        raise ValueError(
            f"Le curseur « {name} » ne peut pas aller de {number(low)} à {number(high)} par écarts "
            f"de {brief(gap)}, en {number(MAX_STOPS)} crans au plus. Le troisième nombre est "
            f"l'écart entre deux positions ; la valeur de départ se donne avec {name}=..."
        )
