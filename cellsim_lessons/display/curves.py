"""`tracer`: a French line plot in one call, and the pieces that other plots share with it."""

import math
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from numbers import Real
from typing import TYPE_CHECKING, Any

from ..common.errors import plain_errors
from ..common.french import NBSP, brief, number, plural
from .picture import Picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

MAX_POINTS = 1_000_000
MAX_SERIES = 30
# Each colour comes with a marker and dashes of its own, for colour-blind readers.
COLOURS = ("#1f5fa8", "#d9730d", "#2a8c6a", "#8246af", "#c2302a", "#50555b")
_MARKERS = "osD^v"
_DASHES = ("-", (0, (5, 1)), "-.", (0, (1, 1)))
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
Series = tuple[str, list[float], list[float]]  # a curve's name, its x values and its y values


@plain_errors
def tracer(
    series: Any,
    x: Any = None,
    *,
    titre: str = "",
    axe_x: str = "",
    axe_y: str = "",
    pourcent: bool = False,
    log: str = "",
    reperes: Mapping[str, float] | None = None,
) -> Picture:
    """Trace une liste de nombres, ou plusieurs : {"nom de la courbe": liste, ...}.

    x : les abscisses (par défaut 0, 1, 2…).
    axe_x, axe_y : les noms des axes.
    pourcent : True pour lire 0.75 comme 75 % sur l'axe vertical.
    log : "x", "y" ou "xy" pour une échelle logarithmique.
    reperes : des lignes horizontales, comme {"hasard": 0.5}.
    """
    from matplotlib.figure import Figure

    if log not in ("", "x", "y", "xy"):
        raise ValueError(f'log= vaut "x", "y" ou "xy", pas {brief(log)}.')
    if reperes is not None and not isinstance(reperes, Mapping):
        raise ValueError(f'reperes= s\'écrit comme {{"hasard": 0.5}}, pas {brief(reperes)}.')
    curves = _curves(series, x, log)
    levels = _numbers(reperes.values(), "La liste des repères", "y" in log) if reperes else []
    figure = Figure(figsize=(6.6, 3.5))
    axes = figure.add_subplot()
    _draw_lines(axes, curves, levels)
    if "x" in log:
        axes.set_xscale("log")
    if "y" in log:
        axes.set_yscale("log")
    dress(axes, titre, axe_x, axe_y, percent=pourcent)
    names, xs, ys = zip(*curves, strict=True)
    _whole_ticks(axes.xaxis, chain(*xs))
    if not pourcent:
        _whole_ticks(axes.yaxis, chain(*ys))
    _draw_legend(axes, [*names, *map(str, reperes or ())])
    return Picture(figure, f"Graphique de {plural(len(curves), 'courbe')}").show()


def _draw_lines(axes: "Axes", curves: list[Series], levels: list[float]) -> None:
    """A short curve is told from the others by its markers, and a long one by its dashes."""
    for k, (_, xs, ys) in enumerate(curves):
        dotted = len(xs) <= 40
        axes.plot(
            xs,
            ys,
            color=COLOURS[k % len(COLOURS)],
            marker=_MARKERS[k % len(_MARKERS)] if dotted else "",
            markersize=4,
            linestyle="-" if dotted else _DASHES[k % len(_DASHES)],
        )
    for k, level in enumerate(levels):
        axes.axhline(level, color="#6b7280", linewidth=1, linestyle=("--", ":", "-.")[k % 3])


def _draw_legend(axes: "Axes", names: list[str]) -> None:
    """Lists the lines that have a name beside the plot, where the legend hides no point."""
    named = [(line, name) for line, name in zip(axes.lines, names, strict=True) if name]
    if not named:
        return
    lines, labels = zip(*named, strict=True)
    box = axes.legend(
        lines, [""] * len(lines), loc="upper left", bbox_to_anchor=(1, 1), frameon=False
    )
    # The names are set afterwards, since matplotlib leaves out any that starts with "_".
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set(text=label, parse_math=False, fontsize=9)


def dress(axes: "Axes", title: str, x_name: str, y_name: str, percent: bool = False) -> None:
    """Gives a plot its title, the names of its axes, a light grid and French numbers."""
    from matplotlib.ticker import LogLocator, NullFormatter

    axes.set_title(str(title), fontsize=11, parse_math=False)
    axes.set_xlabel(str(x_name), parse_math=False)
    axes.set_ylabel(str(y_name), parse_math=False)
    axes.grid(color="#e4e7eb")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=9)
    for axis in (axes.xaxis, axes.yaxis):
        as_percent = percent and axis is axes.yaxis
        axis.set_major_formatter(_percent_tick if as_percent else _tick)
        axis.set_minor_formatter(NullFormatter())
        if axis.get_scale() == "log":
            low, high = axis.get_view_interval()
            if high < 300 * low:  # powers of ten alone would be too few
                axis.set_major_locator(LogLocator(subs=(1, 2, 5)))


def _tick(value: float, position: object = None) -> str:
    if value and not 1e-4 <= abs(value) < 1e7:
        digits, exponent = f"{value:.6e}".split("e")
        power = "10" + str(int(exponent)).translate(_SUPERSCRIPTS)
        text = power if float(digits) == 1 else f"{number(float(digits))} × {power}"
    else:
        text = number(value + 0.0)
    return text.replace("-", "−")


def _percent_tick(value: float, position: object = None) -> str:
    return f"{_tick(100 * value)}{NBSP}%"


def _whole_ticks(axis: "Axis", values: Iterable[float]) -> None:
    """Keeps the ticks on whole numbers when all the values are whole."""
    from matplotlib.ticker import MaxNLocator

    if axis.get_scale() == "linear" and all(v.is_integer() or math.isnan(v) for v in values):
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))


def _curves(series: Any, x: Any, log: str) -> list[Series]:
    if _maps_x_to_y(series):
        if x is not None:
            raise ValueError("Chaque courbe est une liste de nombres, pas un nombre seul.")
        series, x = series.values(), series.keys()
    named = series if isinstance(series, Mapping) else {"": series}
    if not 1 <= len(named) <= MAX_SERIES:
        raise ValueError(f"tracer dessine de 1 à {MAX_SERIES} courbes, pas {len(named)}.")
    shared = None if x is None else _numbers(x, "La liste x", "x" in log)
    first = 1 if "x" in log else 0  # a logarithmic axis has no zero
    curves = []
    for name, values in named.items():
        what = f"La courbe « {name} »" if name != "" else "La courbe"
        ys = _numbers(values, what, "y" in log)
        xs = shared or [float(first + k) for k in range(len(ys))]
        if len(xs) != len(ys):
            raise ValueError(
                f"{what} a {plural(len(ys), 'valeur')}, et x en a {number(len(xs))} : "
                "il en faut autant."
            )
        curves.append((number(float(name)) if isinstance(name, Real) else str(name), xs, ys))
    return curves


def _maps_x_to_y(series: Any) -> bool:
    """Whether `series` is one curve given as {x: y}, which is how a pupil gathers results."""
    if not isinstance(series, Mapping) or not series:
        return False
    return all(isinstance(y, Real) for y in series.values())


def _numbers(values: object, what: str, positive: bool) -> list[float]:
    if values is None:
        raise ValueError(
            f"{what} vaut None. Si elle vient d'une de vos fonctions, celle-ci n'est pas encore "
            "écrite, ou il lui manque un return."
        )
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise ValueError(f"{what} doit être une liste de nombres, pas {brief(values)}.")
    found = [_plotted(value, what) for value in islice(values, MAX_POINTS + 1)]
    if not found:
        raise ValueError(f"{what} est vide.")
    if len(found) > MAX_POINTS:
        raise ValueError(f"{what} dépasse {number(MAX_POINTS)} valeurs.")
    if positive and not any(value > 0 for value in found):
        raise ValueError(f"{what} n'a aucune valeur positive : pas d'échelle logarithmique.")
    # A logarithmic axis has no place for zero: the line breaks there.
    return [value if value > 0 or not positive else math.nan for value in found]


def _plotted(value: Any, what: str) -> float:
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        raise ValueError(
            f"{what} contient des listes. Pour plusieurs courbes, nommez-les : "
            'tracer({"première": liste_1, "seconde": liste_2}).'
        )
    if not hasattr(value, "__float__") or isinstance(value, str) or abs(value) > 1e300:
        raise ValueError(f"{what} contient {brief(value)}, qui n'est pas un nombre à tracer.")
    return float(value)
