"""A matplotlib figure as the output of a notebook's cell."""

import io
from typing import TYPE_CHECKING

from ..common.notebook import Shown

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Picture(Shown):
    """Shows a figure as a PNG. It is made without pyplot, so it needs no closing."""

    def __init__(self, figure: "Figure", description: str) -> None:
        self.figure, self._description = figure, description

    def __repr__(self) -> str:
        return f"<{self._description}>"

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.figure.savefig(png, format="png", dpi=100, facecolor="white", bbox_inches="tight")
        return png.getvalue()
