"""A sweep's results, as a plot, a table and a CSV file."""

import csv
import io
import os
from base64 import b64encode
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...common.errors import plain_errors
from ...common.files import save_new
from ...common.french import NBSP, number, percent, plural
from ...common.message import prose
from ...common.notebook import Shown
from ...display.curves import COLOURS, dress
from ...display.picture import Picture
from ...schelling.sweep import Point

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Parameter(NamedTuple):
    french: str
    axis: str


PARAMETERS = {
    "threshold": Parameter("seuil", "seuil"),
    "size": Parameter("taille", "taille de la ville (cases de côté)"),
    "empty": Parameter("vide", "part de cases vides"),
    "red": Parameter("rouge", "part de rouges"),
    "blue": Parameter("bleu", "part de bleus"),
}
_CSV_COLUMNS = (
    "ressemblance",
    "écart type de la ressemblance",
    "mécontents",
    "écart type des mécontents",
    "ressemblance initiale",
    "villes bloquées",
    "déménagements",
    "villes arrêtées à la limite",
)
_UNFOLDED_ROWS = 12


class Balayage(Shown):
    """Les moyennes d'un balayage. Chaque attribut est une liste, dans l'ordre de `.valeurs`."""

    def __init__(
        self,
        parameter: str,
        points: list[Point],
        repeats: int,
        fixed: dict[str, float],
        seed: int | None,
    ) -> None:
        self._parameter, self._points, self._repeats = PARAMETERS[parameter], points, repeats
        self._fixed = {PARAMETERS[name].french: fixed[name] for name in PARAMETERS if name in fixed}
        self._seed = seed
        self.valeurs = [point.value for point in points]
        self.ressemblance = [point.likeness for point in points]
        self.ecart_ressemblance = [point.likeness_spread for point in points]
        self.mecontents = [point.unhappy for point in points]
        self.ecart_mecontents = [point.unhappy_spread for point in points]
        self.ressemblance_initiale = [point.baseline for point in points]
        self.bloquees = [point.stuck for point in points]
        self.demenagements = [point.moves for point in points]

    @plain_errors
    def enregistrer(self, fichier: str | os.PathLike[str]) -> None:
        """Enregistre le tableau dans un nouveau fichier CSV, pour un tableur français."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";")
        writer.writerow(
            [self._parameter.french, *_CSV_COLUMNS, "répétitions", *self._fixed, "graine"]
        )
        for point in self._points:
            values = (*point, self._repeats, *self._fixed.values())
            writer.writerow([*(number(value).replace(NBSP, "") for value in values), self._seed])
        # Excel needs the byte order mark to read UTF-8.
        path = save_new(fichier, text.getvalue().encode("utf-8-sig"))
        print(f"Tableau enregistré dans « {path} ».")

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["   ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join([*lines, self._conditions()])

    def _repr_html_(self) -> str:
        png = b64encode(Picture(self._figure(), "")._repr_png_()).decode()
        head, *rows = self._rows()
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        return (
            '<img alt="Ressemblance et mécontents à la fin des simulations" style="max-width:100%" '
            f'src="data:image/png;base64,{png}"><div>{prose(self._conditions())}</div>'
            f"<details{' open' if len(rows) <= _UNFOLDED_ROWS else ''}>"
            '<summary>Tableau des résultats</summary><table style="margin-left:0">'
            f"<thead><tr><th>{'</th><th>'.join(head)}</th></tr></thead><tbody>{body}</tbody>"
            "</table></details>"
        )

    def _conditions(self) -> str:
        fixed = " ; ".join(f"{name} {number(value)}" for name, value in self._fixed.items())
        spread = ", moyenne ± écart type" if self._repeats > 1 else ""
        text = f"{plural(self._repeats, 'ville')} par valeur{spread} ({fixed})."
        if cut := round(sum(point.cut for point in self._points) * self._repeats):
            text += (
                f" {plural(cut, 'ville a', 'villes ont')} atteint la limite de déménagements : "
                "des habitants isolés peuvent errer sans fin."
            )
        return text

    def _rows(self) -> list[list[str]]:
        def spread(mean: float, deviation: float) -> str:
            if self._repeats == 1:
                return percent(mean, 1)
            return f"{number(100 * mean, 1)} ± {percent(deviation, 1)}"

        head = ["ressemblance", "au départ", "mécontents", "villes bloquées", "déménagements"]
        return [[self._parameter.french, *head]] + [
            [
                number(point.value),
                spread(point.likeness, point.likeness_spread),
                percent(point.baseline, 1),
                spread(point.unhappy, point.unhappy_spread),
                f"{round(point.stuck * self._repeats)} sur {self._repeats}",
                number(point.moves, 0),
            ]
            for point in self._points
        ]

    def _figure(self) -> "Figure":
        from matplotlib.figure import Figure

        x, likeness, likeness_spread, unhappy, unhappy_spread, baseline, *_ = np.array(
            sorted(self._points)
        ).T
        figure = Figure(figsize=(6.6, 3.7))
        axes = figure.add_subplot()
        axes.plot(x, baseline, "--_", color="#6b7280", lw=1, label="ressemblance au hasard")
        for mean, spread, colour, marker, label in (
            (likeness, likeness_spread, COLOURS[0], "o", "ressemblance finale"),
            (unhappy, unhappy_spread, COLOURS[1], "s", "mécontents à la fin"),
        ):
            axes.fill_between(x, mean - spread, mean + spread, color=colour, alpha=0.2, lw=0)
            axes.errorbar(x, mean, spread, color=colour, marker=marker, markersize=4, label=label)
        axes.set_ylim(-0.03, 1.03)
        dress(axes, "", self._parameter.axis, "moyenne des villes", percent=True)
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncol=3, frameon=False, fontsize=9)
        return figure
